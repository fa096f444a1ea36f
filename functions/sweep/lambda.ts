import { clusterServices } from '../../shared/aws/aws-cluster-clients.js';
import { sqsQueue } from '../../shared/aws/sqs-queue.js';
import { sweepHandler } from './handler.js';

export const handler = sweepHandler({
  ...clusterServices('read'),
  sweeps: sqsQueue('sweeps'),
  signals: sqsQueue('signals'),
  revocations: sqsQueue('revocations'),
});
