import { formatAmounts, isZero, mask } from '../amounts.js';
import { spentMs } from '../budget.js';
import { digest } from '../digest.js';
import type { Lease } from '../ledger.js';
import type { Policy } from '../policy.js';
import { timestamp } from '../time.js';
import type { Account } from './account.js';
import { type Claim, wantsReplicas } from './claim.js';
import type { Verdict } from './verdict.js';

/** The name comes from a signal, which anyone on the bus can make as long as they like. */
const MAX_USER_LENGTH = 256;

/** The quota's open leases once the verdicts are carried out. */
export function nextLeases(account: Account, verdicts: readonly Verdict[], policy: Policy, nowMs: number): Lease[] {
  const leases = new Map(account.baseline.leases.map((lease) => [lease.workload.uid, lease]));
  for (const verdict of verdicts) {
    const claim = verdict.outcome === 'leased' && verdict.leasing.find(({ tally }) => tally.account === account);
    if (claim) leases.set(verdict.workload.ref.uid, leaseFor(claim, policy, nowMs));
  }
  return [...leases.values()];
}

function leaseFor(claim: Claim, policy: Policy, nowMs: number): Lease {
  const { share, added, tally } = claim;
  const lease = share.lease ?? newLease(claim, policy, nowMs);
  const budgetEndsMs = nowMs + policy.dailyBudgetMs - spentMs(tally.account.ledger.spent, nowMs);
  const startsRaising = !isZero(added) && Object.keys(lease.added).length === 0;
  return {
    ...lease,
    added: formatAmounts(added),
    // Denials can name one key at a time, so a lease may learn of a key after it has opened.
    bystanders: { ...formatAmounts(mask(tally.account.inferred, share.cost)), ...lease.bystanders },
    ...(startsRaising && { expiresAt: timestamp(Math.min(Date.parse(lease.expiresAt), budgetEndsMs)) }),
    ...(wantsReplicas(share.workload) && { replicaCost: formatAmounts(share.cost), replicas: share.workload.replicas }),
  };
}

function newLease({ share: { workload, cost }, tally: { account } }: Claim, policy: Policy, nowMs: number): Lease {
  return {
    id: digest(account.quota.uid, workload.ref.uid, workload.ref.revision, nowMs),
    workload: workload.ref,
    grantedAt: timestamp(nowMs),
    expiresAt: timestamp(nowMs + policy.ttlMs),
    added: {},
    replicaCost: formatAmounts(cost),
    replicas: workload.replicas,
    bystanders: {},
    progress: workload.progress,
    reverts: 0,
    startedBy: workload.startedBy?.slice(0, MAX_USER_LENGTH),
  };
}
