import {
  type Amounts,
  amountOf,
  filterKeys,
  isZero,
  mapValues,
  parseAmounts,
  subtractNonNegative,
  sum,
} from '../amounts.js';
import { costIn } from '../cost/cost.js';
import { addedBy, EMPTY_LEDGER, type Lease, type Ledger, parseLedger } from '../ledger.js';
import type { Quota } from '../quota.js';
import type { Snapshot } from '../snapshot.js';
import { liveCount } from '../workload.js';
import { type Baseline, baselineOf } from './baseline.js';
import { type Share, shareOf, unspecifiedIn } from './share.js';

/** One quota with its books done: what its owner allows, who holds what, and where that ends. */
export interface Account {
  quota: Quota;
  /** Empty if it is not readable. */
  ledger: Ledger;
  readable: boolean;
  baseline: Baseline;
  /** The baseline by value, and the same with what the open leases add. */
  allowed: Amounts;
  limit: Amounts;
  /** By workload uid, for the workloads that this quota charges, would refuse or has a lease for. */
  shares: ReadonlyMap<string, Share>;
  bystanders: Amounts;
  /** The part of `bystanders` that is inferred from reported usage. */
  inferred: Amounts;
  /** All usage once every rollout is over. */
  end: Amounts;
  /** Usage that a lease has left above the limit, terminating replicas aside. */
  overdrawn: Amounts;
  /** Workloads that have fewer replicas than they want. */
  starved: readonly Share[];
}

export function accountOf(quota: Quota, snapshot: Snapshot): Account {
  const parsed = parseLedger(quota.ledgerText);
  const ledger = parsed ?? EMPTY_LEDGER;
  const baseline = baselineOf(quota, ledger);
  const allowed = parseAmounts(baseline.texts);
  const limit = sum([allowed, addedBy(baseline.leases)]);

  const leaseOf = (uid: string) => baseline.leases.find(({ workload }) => workload.uid === uid);
  const shares = snapshot.workloads
    .map((workload) => shareOf(quota, workload, leaseOf(workload.ref.uid)))
    .filter(
      ({ workload, lease, cost, held }) =>
        lease || !isZero(cost) || !isZero(held) || unspecifiedIn(quota, workload).length > 0,
    );
  const total = (part: 'held' | 'live' | 'end') => sum(shares.map((share) => share[part]));

  const { cost, keys } = snapshot.bystanders;
  const uncounted = filterKeys(quota.used, (key) => !keys.includes(key) && Object.hasOwn(allowed, key));
  const inferred = inferBystanders(uncounted, total('held'), baseline.leases);
  const bystanders = { ...costIn(quota, cost), ...inferred };
  const aboveLimit = subtractNonNegative(sum([bystanders, total('live')]), limit);

  return {
    quota,
    ledger,
    readable: parsed !== undefined,
    baseline,
    allowed,
    limit,
    shares: new Map(shares.map((share) => [share.workload.ref.uid, share])),
    bystanders,
    inferred,
    end: sum([bystanders, total('end')]),
    overdrawn: filterKeys(aboveLimit, (key) => ledger.overdraft?.keys.includes(key) ?? false),
    starved: shares.filter(
      ({ workload, end, live }) => liveCount(workload) < workload.replicas && !isZero(subtractNonNegative(end, live)),
    ),
  };
}

/** Reported usage still counts a replica that has just gone. So during a lease, bystanders never count as more than at its start. */
function inferBystanders(used: Amounts, held: Amounts, leases: readonly Lease[]): Amounts {
  const unexplained = subtractNonNegative(used, held);
  const atStarts = leases.map((lease) => parseAmounts(lease.bystanders));
  return mapValues(used, (_, key) =>
    atStarts
      .map((atStart) => atStart[key])
      .reduce<bigint>((least, then) => (then !== undefined && then < least ? then : least), amountOf(unexplained, key)),
  );
}
