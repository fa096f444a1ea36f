import { digest } from './domain/digest.js';

/** A message that has failed this often goes to the dead-letter queue. */
export const MAX_RECEIVE_COUNT = 5;

/** Queues are fair between groups, so one busy namespace delays no other. SQS allows 128 characters, hence the digest. */
export function toMessageGroup({ cluster, namespace }: { cluster: string; namespace?: string }): string {
  return digest(cluster, namespace);
}
