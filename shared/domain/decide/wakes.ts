import { type Amounts, fitsIn, formatAmounts, parseAmounts, subtractNonNegative } from '../amounts.js';
import type { Wake } from '../commands.js';
import { costIn } from '../cost/cost.js';
import { quotaKey } from '../quota.js';
import type { Change } from './next-ledger.js';
import type { Verdict } from './verdict.js';

/**
 * Leaseholders whose next replica fits `now`, and those for whom it may `soon`, since an old one is terminating.
 * A futile wake makes denials, which make signals, which make wakes.
 */
export function wakesOf(verdicts: readonly Verdict[], changes: readonly Change[]): { now: Wake[]; soon: Wake[] } {
  const waiters = verdicts.flatMap(({ outcome, workload: { waiting, wake, admitted = [], outdated }, claims }) => {
    if (outcome !== 'leased' || !waiting || !wake) return [];
    const needs = claims.map(({ tally, share }) => ({
      quota: tally.account.quota.ref,
      amounts: formatAmounts(subtractNonNegative(share.cost, costIn(tally.account.quota, admitted))),
    }));
    return { wake: { target: wake, needs }, isLosingOne: outdated.some(({ terminating }) => terminating) };
  });
  const room = changes.map(
    ({ account: { quota }, limits }) =>
      [quotaKey(quota.ref), subtractNonNegative(parseAmounts(limits), quota.used)] as const,
  );
  const now = thoseThatFit(
    waiters.map(({ wake }) => wake),
    new Map(room),
  );
  return { now, soon: waiters.flatMap(({ wake, isLosingOne }) => (isLosingOne && !now.includes(wake) ? wake : [])) };
}

/** Hands out the room of each quota, by its key, in the order of the wakes. */
export function thoseThatFit(wakes: readonly Wake[], room: ReadonlyMap<string, Amounts>): Wake[] {
  const left = new Map(room);
  return wakes.filter((wake) => {
    const needs = wake.needs.map(({ quota, amounts }) => ({ key: quotaKey(quota), amounts: parseAmounts(amounts) }));
    if (!needs.every(({ key, amounts }) => fitsIn(amounts, left.get(key) ?? {}))) return false;
    for (const { key, amounts } of needs) left.set(key, subtractNonNegative(left.get(key) ?? {}, amounts));
    return true;
  });
}
