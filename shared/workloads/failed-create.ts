import { z } from 'zod';
import { filterKeys, getAmount, sum } from '../domain/amounts.js';
import type { Cost } from '../domain/cost/cost.js';
import { type Denial, parseDenial } from '../domain/denial.js';
import type { Reader } from '../kube/reader.js';
import { EVENTS } from '../kube/resources.js';

const eventSchema = z
  .object({ message: z.string().default(''), lastTimestamp: z.string().nullish() })
  .transform(({ message, lastTimestamp }) => ({ message, atMs: Date.parse(lastTimestamp ?? '') }));

/**
 * The latest denial of a pod, for controllers that report it only in an Event. Without it, a pod that a webhook denies
 * or that costs more than `estimate` would be retried until the lease expires. Tenants can forge Events, so only
 * figures above the estimate count. A forged one gains no more than a template of that size would.
 */
export async function lastFailedCreate(
  reader: Reader,
  { uid, sinceMs, estimate }: { uid: string; sinceMs: number; estimate: Cost },
): Promise<Denial | undefined> {
  const fieldSelector = `involvedObject.uid=${uid},reason=FailedCreate`;
  const events = await reader.list(EVENTS, eventSchema, { fieldSelector });
  // A later failure that is not a denial, such as a webhook's time-out, is skipped.
  const denial = events
    .filter(({ atMs }) => atMs >= sinceMs)
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ message }) => parseDenial(message))
    .findLast(Boolean);
  if (denial?.type !== 'exceeded') return denial;
  const estimated = sum(estimate.map(({ amounts }) => amounts));
  return { ...denial, requested: filterKeys(denial.requested, (key, amount) => amount > getAmount(estimated, key)) };
}
