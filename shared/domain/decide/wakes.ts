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
export function planWakes(
  granted: readonly Verdict[],
  changes: readonly QuotaChange[],
  mayGrant: boolean,
): { now: Wake[]; soon: Wake[] } {
  const neighbours = mayGrant ? findNeighbours(changes) : [];
  const waiters = [...granted, ...neighbours].flatMap(
    ({ workload: { waiting, wake, admitted = [], outdated }, requests }) => {
      if (!waiting || !wake) return [];
      const needs = requests.map(({ quota, replicaCost }) => ({
        quota: quota.ref,
        amounts: formatAmounts(subtractNonNegative(replicaCost, costIn(quota, admitted))),
      }));
      return { wake: { target: wake, needs }, expectsRoom: outdated.some(({ terminating }) => terminating) };
    },
  );
  const room = new Map(
    changes.map(({ quota, limits }) => [quotaKey(quota.ref), subtractNonNegative(parseAmounts(limits), quota.used)]),
  );
  const now = pickWakesThatFit(
    waiters.map(({ wake }) => wake),
    room,
  );
  return { now, soon: waiters.flatMap(({ wake, expectsRoom }) => (expectsRoom && !now.includes(wake) ? wake : [])) };
}

/** While a status lease is reset, it refuses workloads that never get a lease. The others get one that only wakes them. */
function findNeighbours(changes: readonly QuotaChange[]) {
  const held = changes.filter(({ way, ledger }) => way === 'status' && ledger.leases.length > 0);
  const workloads = new Set(held.flatMap(({ quota }) => [...quota.workloads.values()].map(({ workload }) => workload)));
  return [...workloads]
    .filter(({ state }) => state === 'nonSurging')
    .map((workload) => ({
      workload,
      requests: changes.flatMap(({ quota }) => {
        const usage = quota.workloads.get(workload.ref.uid);
        return usage ? { quota, replicaCost: usage.replicaCost } : [];
      }),
    }));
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
