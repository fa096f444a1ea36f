import { type Amounts, areEqual, fitsIn, mask, max, min, parseAmounts, subtractNonNegative, sum } from '../amounts.js';
import { ceilingOf, type Policy } from '../policy.js';
import type { Account } from './account.js';
import { peakOf, type Share } from './share.js';

/** A quota's running totals while its rollouts are served in turn, so that free room is counted once. */
export interface Tally {
  account: Account;
  ceiling: Amounts;
  /** Usage with the rollouts served so far at their peaks, and the limit with what has been lent to them. */
  level: Amounts;
  limit: Amounts;
  leaseCount: number;
  ledgerLength: number;
  /** Set once a rollout must wait, so that no younger one passes it. */
  hasQueue: boolean;
}

/** What a rollout asks of one quota for a given surge. */
export interface Claim {
  tally: Tally;
  share: Share;
  peak: Amounts;
  /** By how much this raises the tally's level, and by how much that passes its limit. */
  rise: Amounts;
  shortfall: Amounts;
  /** What to lend on top of what the lease keeps, and the two together. */
  more: Amounts;
  added: Amounts;
}

export function tallyOf(account: Account, policy: Policy): Tally {
  const ceiling = ceilingOf(policy, account.allowed);
  const shares = [...account.shares.values()];
  const { leases } = account.baseline;
  const unread = leases
    .filter(({ workload }) => !account.shares.has(workload.uid))
    .map(({ added }) => parseAmounts(added));
  return {
    account,
    ceiling,
    level: sum([account.bystanders, ...unread, ...shares.map((share) => restingLevel({ account, ceiling }, share))]),
    limit: sum([account.allowed, ...unread, ...shares.map((share) => keptBy({ account, ceiling }, share))]),
    leaseCount: leases.length,
    ledgerLength: account.quota.ledgerText?.length ?? 0,
    hasQueue: false,
  };
}

export function claimOf(tally: Tally, share: Share, surge: number): Claim {
  const kept = keptBy(tally, share);
  const peak = peakOf(share, surge);
  const rise = subtractNonNegative(max(peak, share.live), restingLevel(tally, share));
  const shortfall = mask(subtractNonNegative(sum([tally.level, rise]), tally.limit), share.cost);
  // A lease never covers more than the rollout's own surge, whatever the neighbours hold.
  const more = wantsReplicas(share.workload) ? min(shortfall, subtractNonNegative(peak, sum([share.end, kept]))) : {};
  return { tally, share, peak, rise, shortfall, more, added: sum([kept, more]) };
}

export const isUnderCeiling = ({ tally, more }: Claim): boolean =>
  fitsIn(mask(sum([tally.limit, more]), more), tally.ceiling);

/** About what the claim adds to the ledger. A lease and its event repeat each name three times and each key ten. */
export function lengthInLedger({ share: { lease, workload, cost } }: Claim): number {
  const newKeys = Object.keys(cost).filter((key) => !lease || !Object.hasOwn(lease.replicaCost, key));
  const names = lease ? 0 : 800 + 3 * JSON.stringify(workload.ref).length;
  return newKeys.reduce((length, key) => length + 10 * (key.length + 12), names);
}

/** Whether the rollout is under way and has replicas left to create. */
export function wantsReplicas({ state, current, replicas }: Share['workload']): boolean {
  return state === 'rolling' && (current.length < replicas || current.some(({ incomplete }) => incomplete));
}

type Bounds = Pick<Tally, 'account' | 'ceiling'>;

/** A lease keeps its size, so that a limit does not move with every pod, unless what it was sized for has changed. */
function keptBy({ account, ceiling }: Bounds, share: Share): Amounts {
  const { lease, workload, cost } = share;
  if (!lease || !fitsIn(account.limit, ceiling)) return {};
  const isResized = lease.replicas !== workload.replicas || !areEqual(parseAmounts(lease.replicaCost), cost);
  return isResized && wantsReplicas(workload) ? {} : parseAmounts(lease.added);
}

/** What a workload is taken to occupy before its turn. */
function restingLevel(bounds: Bounds, share: Share): Amounts {
  return share.lease ? sum([share.end, keptBy(bounds, share)]) : max(share.end, share.live);
}
