import { describeAmounts, getAmount, isZero, mask, parseAmounts, sum } from '../amounts.js';
import { addedBy, deriveLimits, type Lease, MAX_REVERTS, OVERFULL_LEDGER_BYTES } from '../ledger.js';
import { type Explanation, REASONS, type Reason } from '../reasons.js';
import { actsFor, type Snapshot } from '../snapshot.js';
import { isObserved } from '../workload.js';
import type { Verdict } from './allocate.js';
import type { QuotaState } from './quota-state.js';

/** Why a lease ends, by the uid of its workload. A rollout's leases on several quotas end together. */
export type Endings = ReadonlyMap<string, Explanation>;

export function findEndings(
  quotas: readonly QuotaState[],
  verdicts: readonly Verdict[],
  snapshot: Snapshot,
  nowMs: number,
): Endings {
  const endings = new Map<string, Explanation>();
  for (const { workload, requests, refusal, keepsLease } of snapshot.isComplete ? verdicts : []) {
    if (refusal && !keepsLease && workload.state !== 'unreadable' && requests.some(({ lease }) => lease))
      endings.set(workload.ref.uid, { reason: refusal.reason, message: refusal.message });
  }
  for (const quota of quotas) {
    for (const lease of quota.leases.filter(({ workload }) => actsFor(snapshot, workload))) {
      const reason = findReasonToEnd(quota, lease, snapshot, nowMs);
      const message = reason === 'ObserveMode' ? 'The policy now only observes.' : reason && REASONS[reason];
      if (reason && message) endings.set(lease.workload.uid, { reason, message });
    }
  }
  return endings;
}

function findReasonToEnd(quota: QuotaState, lease: Lease, { isComplete }: Snapshot, nowMs: number): Reason | undefined {
  if (quota.isDeleted) return 'QuotaDeleted';
  if (quota.labels && !quota.policy) return 'OptedOut';
  if (quota.policy?.mode === 'observe') return 'ObserveMode';
  if (isComplete) {
    const workload = quota.workloads.get(lease.workload.uid)?.workload;
    if (!workload) return 'WorkloadDeleted';
    if (isObserved(workload)) {
      if (workload.ref.revision !== lease.workload.revision) return 'Superseded';
      if (workload.state === 'aborted') return 'RolloutAborted';
      if (workload.state === 'steady' && !isUsageLagging(quota, lease)) return 'RolloutComplete';
    }
    if (lease.reverts >= MAX_REVERTS) return 'OwnerReverts';
  }
  if (nowMs >= Date.parse(lease.expiresAt)) return 'Expired';
  // This keeps the ledger within the room that was reserved for it, so it cannot wait for a complete snapshot.
  return Buffer.byteLength(quota.ledgerText ?? '') > OVERFULL_LEDGER_BYTES ? 'LedgerFull' : undefined;
}

/** Whether the reported usage is above the baseline only because it still counts replicas that have gone. */
function isUsageLagging(quota: QuotaState, lease: Lease): boolean {
  const unownedAtStart = parseAmounts(lease.bystanders);
  const explained = sum([unownedAtStart, ...[...quota.workloads.values()].map(({ held }) => held)]);
  return Object.keys(mask(lease.added, unownedAtStart)).some((key) => {
    const used = getAmount(quota.used, key);
    return used > getAmount(explained, key) && used > getAmount(quota.baseline, key);
  });
}

/** What `quota-surge revoke` asks for. With `keep`, what the leases add becomes part of the baseline. */
export interface OperatorRevocation {
  workloadUids: ReadonlySet<string>;
  keep: boolean;
}

export function revokeByOperator(states: readonly QuotaState[], { workloadUids, keep }: OperatorRevocation) {
  const endings = new Map<string, Explanation>();
  const quotas = states.map((quota) => {
    const ending = quota.leases.filter(({ workload }) => workloadUids.has(workload.uid));
    const baselineTexts = deriveLimits(quota.baselineTexts, keep ? ending : []);
    const kept = keep ? mask(parseAmounts(baselineTexts), addedBy(ending)) : {};
    const note = isZero(kept) ? '' : ` With --keep, ${describeAmounts(kept)} is the new baseline.`;
    for (const { workload } of ending)
      endings.set(workload.uid, { reason: 'RevokedByOperator', message: REASONS.RevokedByOperator + note });
    return { ...quota, baselineTexts };
  });
  return { quotas, endings };
}
