import { clusterServices } from '../../shared/aws/aws-cluster-clients.js';
import { markHandler } from './handler.js';

export const handler = markHandler(clusterServices('mark'));
