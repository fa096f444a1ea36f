import { fitsIn, isZero, subtractNonNegative, sum } from '../amounts.js';
import { namespaceKey } from '../namespace-ref.js';
import { type Policy, policyFor } from '../policy.js';
import { covers } from '../quota.js';
import { actsFor, type Snapshot } from '../snapshot.js';
import { type Workload, wantsReplicas } from '../workload.js';
import type { QuotaState } from './quota-state.js';
import { findRefusal, type Refusal, refuseForObstacle, refuseForUnseenQuota } from './refusals.js';
import {
  type Allocation,
  estimateLedgerBytes,
  isUnderCeiling,
  requestSurge,
  type SurgeRequest,
  startAllocation,
} from './surge-request.js';

/** The decision about one workload. */
export interface Verdict {
  workload: Workload;
  /** `observed` is a lease that would be granted if the policy did not only observe. */
  outcome: 'noAction' | 'leased' | 'observed' | 'refused';
  /** Its figures in each quota that charges it, and those of them that get a lease, or would. */
  requests: readonly SurgeRequest[];
  leasing: readonly SurgeRequest[];
  refusal?: Refusal;
  /** Set if an open lease goes on despite the refusal, with no wakes. */
  keepsLease?: boolean;
}

/** Serves the workloads in turn: those that have a lease first, then the oldest rollout first. */
export function allocate(
  quotas: readonly QuotaState[],
  snapshot: Snapshot,
  policies: readonly Policy[],
  nowMs: number,
): Verdict[] {
  const allocations = quotas.map(startAllocation);
  const optedIn = new Set(snapshot.namespaces.filter(({ labels }) => policyFor(policies, labels)).map(namespaceKey));
  // A workload that no quota charges can still have a problem worth reporting, such as the cloud's own limit.
  const isServed = ({ ref }: Workload) => {
    const charging = quotas.filter(({ workloads }) => workloads.has(ref.uid));
    if (charging.length > 0) return charging.some(({ policy }) => policy);
    return optedIn.has(namespaceKey(ref)) || quotas.some((quota) => quota.policy && covers(quota, ref));
  };
  const rank = ({ ref }: Workload) => (quotas.some(({ workloads }) => workloads.get(ref.uid)?.lease) ? 0 : 1);
  return snapshot.workloads
    .filter((workload) => workload.state !== 'nonSurging' && actsFor(snapshot, workload.ref) && isServed(workload))
    .sort((a, b) => rank(a) - rank(b) || a.startedAtMs - b.startedAtMs || a.ref.name.localeCompare(b.ref.name, 'en'))
    .map((workload) => {
      const verdict = judge(workload, allocations, snapshot, nowMs);
      updateAllocations(verdict);
      return verdict;
    });
}

function judge(workload: Workload, allocations: readonly Allocation[], snapshot: Snapshot, nowMs: number): Verdict {
  const charging = allocations.flatMap((allocation) => {
    const usage = allocation.quota.workloads.get(workload.ref.uid);
    return usage ? { allocation, usage } : [];
  });
  const request = (surge: number) => charging.map(({ allocation, usage }) => requestSurge(allocation, usage, surge));

  // Surge beyond the number of old replicas is never used.
  const coversTerminating = charging.every(({ allocation }) => allocation.quota.policy?.coverTerminating ?? true);
  const allowedSurge = coversTerminating && workload.overlapsTerminating ? Infinity : workload.maxSurge;
  const fullSurge = Math.min(allowedSurge, workload.outdated.length);
  const full = request(fullSurge);
  if (!needsHelp(workload, full)) return { workload, outcome: 'noAction', requests: full, leasing: [] };

  const leastSurge = workload.needsFullSurge ? workload.maxSurge : Math.min(1, workload.maxSurge);
  const requests = findLargestUnderCeiling(request, Math.min(leastSurge, fullSurge), fullSurge);
  const leasing = pickQuotasToLease(workload, requests);
  const hasLease = requests.some(({ lease }) => lease);
  const [unseen, found] = [refuseForUnseenQuota(workload, requests), findRefusal(workload, requests, leasing, nowMs)];
  // With a lease open, a reason to end it comes first.
  const refusal = refuseForObstacle(workload, allocations) ?? (hasLease ? (found ?? unseen) : (unseen ?? found));
  // The surge of a neighbour that could not be parsed looks like growth. An open lease then stays as it is.
  const seemsGrowth = refusal?.reason === 'ExceedsQuota' || refusal?.reason === 'NeighbourStarved';
  if (seemsGrowth && snapshot.mayOverstateUsage && hasLease)
    return { workload, outcome: 'noAction', requests, leasing: [] };
  if (refusal) return { workload, outcome: 'refused', requests, leasing: [], refusal, keepsLease: refusal === unseen };
  if (leasing.length === 0) return { workload, outcome: 'noAction', requests, leasing };
  const onlyObserves = leasing.some(({ quota }) => quota.policy?.mode === 'observe');
  return { workload, outcome: onlyObserves ? 'observed' : 'leased', requests, leasing };
}

function needsHelp(workload: Workload, requests: readonly SurgeRequest[]): boolean {
  if (workload.obstacle || requests.some(({ lease }) => lease)) return true;
  if (workload.state !== 'rolling' && workload.state !== 'steady') return false;
  const willRunShort = wantsReplicas(workload) && requests.some(({ shortfall }) => !isZero(shortfall));
  return willRunShort || isBlocked(workload, requests);
}

function isBlocked({ waiting, denial }: Workload, requests: readonly SurgeRequest[]): boolean {
  const lacksRoom = ({ replicaCost, quota }: SurgeRequest) =>
    !fitsIn(replicaCost, subtractNonNegative(quota.leasedLimit, quota.used));
  return waiting && (denial ? denial.type !== 'other' : requests.some(lacksRoom));
}

/** A binary search for the largest surge that every ceiling allows. If none does, it returns the requests for `least`. */
function findLargestUnderCeiling(
  request: (surge: number) => SurgeRequest[],
  least: number,
  most: number,
): SurgeRequest[] {
  if (least >= most) return request(least);
  const middle = Math.ceil((least + most) / 2);
  return request(middle).every(isUnderCeiling)
    ? findLargestUnderCeiling(request, middle, most)
    : findLargestUnderCeiling(request, least, middle - 1);
}

/** A blocked rollout that needs no more quota still gets one lease. It adds nothing, but has the controller woken. */
function pickQuotasToLease(workload: Workload, requests: readonly SurgeRequest[]): SurgeRequest[] {
  const needed = requests.filter(({ lease, added }) => lease || !isZero(added));
  if (needed.length > 0 || !wantsReplicas(workload) || !isBlocked(workload, requests)) return needed;
  const writable = requests.filter(({ quota }) => quota.policy && !quota.owner.locked);
  return [...writable, ...requests].slice(0, 1);
}

/** Counts the verdict in the running totals, for the workloads that are served after it. */
function updateAllocations({ workload, outcome, requests, leasing, refusal }: Verdict): void {
  for (const { allocation, quota, extraUsage } of requests) {
    if (refusal) allocation.hasQueue ||= refusal.reason === 'WaitingForTurn' && refusal.quota === quota;
    else if (outcome !== 'noAction' || wantsReplicas(workload)) allocation.usage = sum([allocation.usage, extraUsage]);
  }
  for (const request of leasing) {
    const { allocation, lease, increase } = request;
    allocation.ledgerBytes += estimateLedgerBytes(request);
    allocation.limit = sum([allocation.limit, increase]);
    if (!lease) allocation.leaseCount += 1;
  }
}
