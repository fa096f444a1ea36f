import { type Amounts, amountOf, mapValues, mask, parseAmounts, sum, times } from '../amounts.js';
import { chargesIn, costIn } from '../cost/cost.js';
import type { Lease } from '../ledger.js';
import type { Quota } from '../quota.js';
import type { Replica, Workload } from '../workload.js';

/** One workload's part in one quota, in that quota's keys. */
export interface Share {
  workload: Workload;
  lease: Lease | undefined;
  /** One new replica. */
  cost: Amounts;
  current: readonly Amounts[];
  outdated: readonly Amounts[];
  /** All its replicas now, and those of them that are not terminating. */
  held: Amounts;
  live: Amounts;
  /** Once its rollout is over. */
  end: Amounts;
}

export function shareOf(quota: Quota, workload: Workload, lease: Lease | undefined): Share {
  const charged = (replicas: readonly Replica[]) => replicas.map(({ cost }) => costIn(quota, cost));
  const cost = nextReplicaCost(quota, workload, lease);
  const current = charged(workload.current);
  const outdated = charged(workload.outdated);
  const staying = current.slice(0, workload.replicas);
  return {
    workload,
    lease,
    cost,
    current,
    outdated,
    held: sum([...current, ...outdated]),
    live: sum([...current, ...outdated.filter((_, index) => !workload.outdated[index]?.terminating)]),
    end: sum([...staying, times(cost, workload.replicas - staying.length)]),
  };
}

/** The quota's keys that a container of the next replica leaves out. */
export function unspecifiedIn(quota: Quota, { replicaCost }: Workload): string[] {
  const missing = chargesIn(quota, replicaCost).flatMap((charge) => charge.unspecified ?? []);
  return missing.filter((key) => Object.hasOwn(quota.limits, key));
}

/** The best source wins: an admitted replica, else a denial, else what the lease remembers of one, else the estimate. */
function nextReplicaCost(quota: Quota, workload: Workload, lease: Lease | undefined): Amounts {
  const { replicaCost, measured, denial, ref } = workload;
  const estimate = costIn(quota, replicaCost);
  if (measured || chargesIn(quota, replicaCost).length === 0) return estimate;
  const remembered = lease?.workload.revision === ref.revision ? parseAmounts(lease.replicaCost) : {};
  const denied = denial?.type === 'exceeded' ? denial.requested : {};
  return mask({ ...estimate, ...remembered, ...denied }, quota.limits);
}

/**
 * The most that the rollout can hold as it creates a replica, with at most `replicas + surge` of them at once.
 * Three replicas with a surge of one peak at 3 old + 1 new if they shrink, and at 1 old + 3 new if they grow.
 */
export function peakOf({ workload, cost, current, outdated, end }: Share, surge: number): Amounts {
  const fewestNew = Math.min(workload.replicas, current.length + 1);
  const mostOld = workload.replicas + surge - fewestNew;
  return mapValues(cost, (each, key) => {
    const dearestFirst = outdated.map((amounts) => amountOf(amounts, key)).sort((a, b) => Number(b - a));
    let holding = amountOf(end, key);
    let peak = holding;
    for (const [index, old] of dearestFirst.slice(0, mostOld).entries()) {
      // Each old replica beyond the surge stands in the place of a new one.
      holding += index < surge ? old : old - each;
      if (holding > peak) peak = holding;
    }
    return peak;
  });
}
