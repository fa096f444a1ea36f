import { clusterServices } from '../../shared/aws/aws-cluster-clients.js';
import { holdHandler } from './handler.js';

export const handler = holdHandler(clusterServices('write'));
