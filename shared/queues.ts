import { digest } from './domain/digest.js';

/** A message that has failed this often goes to the dead-letter queue. */
export const MAX_RECEIVE_COUNT = 5;

/** SQS is fair between message groups, so a busy namespace delays no other. A group id has at most 128 characters. */
export function toMessageGroup({ cluster, namespace }: { cluster: string; namespace?: string }): string {
  return digest(cluster, namespace);
}
