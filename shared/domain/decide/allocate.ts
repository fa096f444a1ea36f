import { fitsIn, isZero, subtractNonNegative, sum } from '../amounts.js';
import type { Policy } from '../policy.js';
import type { Workload } from '../workload.js';
import type { Account } from './account.js';
import { type Claim, claimOf, isUnderCeiling, lengthInLedger, type Tally, tallyOf, wantsReplicas } from './claim.js';
import { refuseRollout } from './refuse-rollout.js';
import { refuseWrite } from './refuse-write.js';
import type { Verdict } from './verdict.js';

/** Serves the workloads in turn: those with a lease first, then the oldest rollout first. */
export function allocate(
  accounts: readonly Account[],
  workloads: readonly Workload[],
  policy: Policy,
  nowMs: number,
): Verdict[] {
  const tallies = accounts.map((account) => tallyOf(account, policy));
  const rank = ({ ref }: Workload) => (accounts.some(({ shares }) => shares.get(ref.uid)?.lease) ? 0 : 1);
  return workloads
    .filter(({ state }) => state !== 'nonSurging')
    .sort((a, b) => rank(a) - rank(b) || a.startedAtMs - b.startedAtMs || a.ref.name.localeCompare(b.ref.name, 'en'))
    .map((workload) => {
      const verdict = judge(workload, tallies, policy, nowMs);
      count(verdict);
      return verdict;
    });
}

function judge(workload: Workload, tallies: readonly Tally[], policy: Policy, nowMs: number): Verdict {
  const claimsAt = (surge: number) =>
    tallies.flatMap((tally) => {
      const share = tally.account.shares.get(workload.ref.uid);
      return share ? claimOf(tally, share, surge) : [];
    });
  const fullSurge = fullSurgeOf(workload, policy);
  const full = claimsAt(fullSurge);
  if (!needsHelp(workload, full)) return { workload, claims: full, outcome: 'unaided' };

  const leastSurge = workload.needsFullSurge ? workload.maxSurge : Math.min(1, workload.maxSurge);
  const claims = largestUnderCeiling(claimsAt, Math.min(leastSurge, fullSurge), fullSurge);
  const leasing = quotasToLease(workload, claims);
  const refusal =
    refuseRollout(workload, claims, policy) ?? leasing.map((claim) => refuseWrite(claim, policy, nowMs)).find(Boolean);
  if (refusal) return { workload, claims, outcome: 'refused', refusal };
  return leasing.length > 0
    ? { workload, claims, outcome: 'leased', leasing }
    : { workload, claims, outcome: 'unaided' };
}

/** Surge beyond the number of old replicas is never used. */
function fullSurgeOf({ maxSurge, outdated, overlapsTerminating }: Workload, policy: Policy): number {
  return policy.coverTerminating && overlapsTerminating ? outdated.length : Math.min(maxSurge, outdated.length);
}

function needsHelp(workload: Workload, claims: readonly Claim[]): boolean {
  if (workload.obstacle || claims.some(({ share }) => share.lease)) return true;
  if (workload.state !== 'rolling' && workload.state !== 'steady') return false;
  return isBlocked(workload, claims) || (wantsReplicas(workload) && claims.some((claim) => !isZero(claim.shortfall)));
}

function isBlocked({ waiting, denial }: Workload, claims: readonly Claim[]): boolean {
  const lacksRoom = ({ share, tally }: Claim) =>
    !fitsIn(share.cost, subtractNonNegative(tally.account.limit, tally.account.quota.used));
  return waiting && (denial ? denial.type !== 'other' : claims.some(lacksRoom));
}

/** The claims for the most whole replicas that the ceilings allow, or for `least` if they do not allow that many. */
function largestUnderCeiling(claimsAt: (surge: number) => Claim[], least: number, most: number): Claim[] {
  if (least >= most) return claimsAt(least);
  const middle = Math.ceil((least + most) / 2);
  return claimsAt(middle).every(isUnderCeiling)
    ? largestUnderCeiling(claimsAt, middle, most)
    : largestUnderCeiling(claimsAt, least, middle - 1);
}

/** A blocked rollout that needs no more quota still gets one lease, which adds nothing and has it woken. */
function quotasToLease(workload: Workload, claims: readonly Claim[]): Claim[] {
  const needed = claims.filter(({ share, added }) => share.lease || !isZero(added));
  if (needed.length > 0 || !wantsReplicas(workload) || !isBlocked(workload, claims)) return needed;
  const writable = claims.filter(({ tally }) => !tally.account.quota.owner.locked);
  return [...writable, ...claims].slice(0, 1);
}

function count(verdict: Verdict): void {
  if (verdict.outcome === 'refused') {
    const { reason, account } = verdict.refusal;
    for (const { tally } of verdict.claims) tally.hasQueue ||= reason === 'WaitingForTurn' && tally.account === account;
    return;
  }
  if (verdict.outcome === 'unaided' && !wantsReplicas(verdict.workload)) return;
  for (const { tally, rise } of verdict.claims) tally.level = sum([tally.level, rise]);
  if (verdict.outcome === 'unaided') return;
  for (const claim of verdict.leasing) {
    const { tally, share, more } = claim;
    tally.ledgerLength += lengthInLedger(claim);
    tally.limit = sum([tally.limit, more]);
    if (!share.lease) tally.leaseCount += 1;
  }
}
