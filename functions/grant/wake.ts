import { type Amounts, areEqual, parseAmounts, subtractNonNegative } from '../../shared/domain/amounts.js';
import type { Wake } from '../../shared/domain/commands.js';
import { pickWakesThatFit } from '../../shared/domain/decide/wakes.js';
import { type QuotaRef, quotaKey } from '../../shared/domain/quota.js';
import { allOrThrow } from '../../shared/errors.js';
import { finishWrite } from '../../shared/handling/writing.js';
import type { Services } from '../../shared/services.js';

type Needs = Pick<Services, 'clusters' | 'clock'>;

/** Admission reads `status.hard`, which follows a write after about 50 ms. If it is slower, a recheck does the wake. */
const ENFORCEMENT_WAITS_MS = [10, 20, 40, 80, 150, 300, 600, 800];

/** A controller that was denied does not notice a raised quota. It waits for its back-off, up to 1,000 s. */
export async function wake(services: Needs, wakes: readonly Wake[]): Promise<void> {
  const quotas = new Map(wakes.flatMap(({ needs }) => needs.map(({ quota }) => [quotaKey(quota), quota])));
  const room = await Promise.all(
    [...quotas].map(async ([key, ref]) => [key, await readFreeRoom(services, ref)] as const),
  );
  await allOrThrow(pickWakesThatFit(wakes, new Map(room)).map(({ target }) => services.clusters.wake(target)));
}

async function readFreeRoom({ clusters, clock }: Needs, ref: QuotaRef): Promise<Amounts> {
  let quota = await clusters.readQuota(ref);
  // For a status lease, a mismatch is a reset, and waiting would not end it.
  if (quota?.record?.way === 'status') quota = await finishWrite({ clusters }, quota);
  for (const ms of ENFORCEMENT_WAITS_MS) {
    if (!quota || quota.record?.way === 'status' || areEqual(quota.enforced, parseAmounts(quota.limits))) break;
    await clock.sleep(ms);
    quota = await clusters.readQuota(ref);
  }
  return quota ? subtractNonNegative(quota.enforced, quota.used) : {};
}
