import { clusterServices } from '../../shared/aws/aws-cluster-clients.js';
import { eventBridgeTrail } from '../../shared/aws/event-bridge-trail.js';
import { sqsQueue } from '../../shared/aws/sqs-queue.js';
import { revokeHandler } from './handler.js';

export const handler = revokeHandler({
  ...clusterServices('write'),
  signals: sqsQueue('signals'),
  trail: eventBridgeTrail(),
});
