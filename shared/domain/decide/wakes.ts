import { type Amounts, fitsIn, formatAmounts, parseAmounts, subtractNonNegative } from '../amounts.js';
import type { Wake } from '../commands.js';
import { costIn } from '../cost/cost.js';
import { quotaKey } from '../quota.js';
import type { Verdict } from './allocate.js';
import type { QuotaChange } from './quota-change.js';

/**
 * The controllers whose next replica fits `now`, and those whose replica may fit `soon` because an old one is
 * terminating. No other is woken: it would be denied again, and the denial would cause another signal and wake.
 */
export function planWakes(granted: readonly Verdict[], changes: readonly QuotaChange[]): { now: Wake[]; soon: Wake[] } {
  const waiters = granted.flatMap(({ workload: { waiting, wake, admitted = [], outdated }, requests }) => {
    if (!waiting || !wake) return [];
    const needs = requests.map(({ quota, replicaCost }) => ({
      quota: quota.ref,
      amounts: formatAmounts(subtractNonNegative(replicaCost, costIn(quota, admitted))),
    }));
    return { wake: { target: wake, needs }, expectsRoom: outdated.some(({ terminating }) => terminating) };
  });
  const room = new Map(
    changes.map(({ quota, limits }) => [quotaKey(quota.ref), subtractNonNegative(parseAmounts(limits), quota.used)]),
  );
  const now = pickWakesThatFit(
    waiters.map(({ wake }) => wake),
    room,
  );
  return { now, soon: waiters.flatMap(({ wake, expectsRoom }) => (expectsRoom && !now.includes(wake) ? wake : [])) };
}

/** Hands out each quota's free room in the order of the wakes. `room` is by `quotaKey`. */
export function pickWakesThatFit(wakes: readonly Wake[], room: ReadonlyMap<string, Amounts>): Wake[] {
  const left = new Map(room);
  return wakes.filter((wake) => {
    const needs = wake.needs.map(({ quota, amounts }) => ({ key: quotaKey(quota), amounts: parseAmounts(amounts) }));
    if (!needs.every(({ key, amounts }) => fitsIn(amounts, left.get(key) ?? {}))) return false;
    for (const { key, amounts } of needs) left.set(key, subtractNonNegative(left.get(key) ?? {}, amounts));
    return true;
  });
}
