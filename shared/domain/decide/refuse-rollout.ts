import {
  type Amounts,
  amountOf,
  describeAmounts,
  filterKeys,
  isZero,
  mask,
  subtractNonNegative,
  sum,
} from '../amounts.js';
import { LEDGER_ANNOTATION, type Mark } from '../ledger.js';
import type { Policy } from '../policy.js';
import { type Explanation, REASONS } from '../reasons.js';
import { formatDuration, SECOND_MS } from '../time.js';
import { liveCount, nameOf, type Workload } from '../workload.js';
import type { Account } from './account.js';
import { type Claim, wantsReplicas } from './claim.js';
import { type Share, unspecifiedIn } from './share.js';
import type { Refusal } from './verdict.js';

type Check = (account: Account, share: Share, policy: Policy) => Explanation | undefined;

const RESTART = 'Restart the rollout to ask again.';

/** Why this rollout may have no lease at all. Any quota that charges it can be the cause. */
export function refuseRollout(workload: Workload, claims: readonly Claim[], policy: Policy): Refusal | undefined {
  if (workload.obstacle) return { ...workload.obstacle, account: claims[0]?.tally.account };
  const checks: Check[] = [];
  if (workload.state !== 'unobserved') checks.push(unreadable, unspecified, notAboutQuota, notSurge);
  if (wantsReplicas(workload)) checks.push(marked);
  if (wantsReplicas(workload) && !claims.some(({ share }) => share.lease)) checks.push(tooSlow, overdrawnByAnother);
  for (const check of checks) {
    for (const { tally, share } of claims) {
      const explanation = check(tally.account, share, policy);
      if (explanation) return { ...explanation, account: tally.account };
    }
  }
  return undefined;
}

const unreadable: Check = ({ readable, quota }) => {
  if (readable) return undefined;
  const message = `The ${LEDGER_ANNOTATION} annotation of quota ${quota.ref.name} cannot be read. Check the quota's limits, then remove the annotation.`;
  return { reason: 'LedgerUnreadable', message };
};

const unspecified: Check = ({ quota }, { workload, lease }) => {
  const { denial, measured } = workload;
  const keys = unspecifiedIn(quota, workload);
  // A webhook may fill in what the template lacks, so the template counts only while admission has not spoken.
  const isRefused = denial
    ? denial.type === 'unspecified' && denial.quota === quota.ref.name
    : !measured && !lease && keys.length > 0;
  if (!isRefused) return undefined;
  const message = `Quota ${quota.ref.name} limits ${keys.join(', ') || 'a resource'}, which a container of ${nameOf(workload.ref)} does not specify. No raise cures that: set it in the template, or give it a default in a LimitRange and restart the rollout.`;
  return { reason: 'ResourceNotSpecified', message };
};

const notAboutQuota: Check = (_, { workload }) => {
  if (workload.denial?.type !== 'other') return undefined;
  const message = `A new replica of ${nameOf(workload.ref)} was refused by something other than a quota limit; its events say what. Fix that, then restart the rollout.`;
  return { reason: 'NotAQuotaDenial', message };
};

/** Everything the tenant asks for must fit the owner's limits once the rollouts are over. */
const notSurge: Check = (account, share) => {
  const { allowed, bystanders, end, quota } = account;
  // A key that only bystanders exceed was lowered by the owner, and no workload is asking for it.
  const over = mask(subtractNonNegative(end, allowed), subtractNonNegative(end, bystanders));
  if (isZero(over) || isZero(share.cost)) return undefined;
  const outcome = `usage would end at ${describeAmounts(mask(end, over))}, and quota ${quota.ref.name} allows ${describeAmounts(mask(allowed, over))}`;

  const neighbour = account.starved.slice(0, 2).find((other) => other !== share);
  if (
    neighbour &&
    liveCount(share.workload) >= share.workload.replicas &&
    !isZero(mask(subtractNonNegative(neighbour.end, neighbour.live), over))
  ) {
    const { ref, replicas, current } = neighbour.workload;
    const message = `${nameOf(ref)} has ${current.length} of its ${replicas} replicas and would keep any headroom for good: ${outcome}. Scale it down or raise the quota.`;
    return { reason: 'NeighbourStarved', message };
  }
  const fitting = replicasThatFit(share, subtractNonNegative(sum([allowed, share.end]), end), over);
  const advice = fitting === undefined ? 'Free some of that' : `${fitting} would fit. Ask for less`;
  const message = `With ${nameOf(share.workload.ref)} at ${share.workload.replicas} replicas, ${outcome}. That is growth, not surge. ${advice}, or raise the quota.`;
  return { reason: 'ExceedsQuota', message };
};

function replicasThatFit({ cost }: Share, room: Amounts, over: Amounts): bigint | undefined {
  const counts = Object.entries(mask(cost, over)).map(([key, each]) => amountOf(room, key) / each);
  return counts.sort((a, b) => Number(a - b))[0];
}

/** Quotas are written one at a time, so a mark binds even while the rollout still has a lease on another. */
const marked: Check = ({ ledger, quota }, { workload, lease }) => {
  const name = nameOf(workload.ref);
  const mark = ledger.marks.find(({ uid, revision }) => uid === workload.ref.uid && revision === workload.ref.revision);
  if (lease || !mark || (mark.reason === 'Expired' && hasAdvanced(workload, mark))) return undefined;
  if (mark.reason === 'Expired') {
    const message = `The lease of ${name} expired with no progress made. Find out why its new replicas are not becoming available; a new revision gets a new lease.`;
    return { reason: 'NoProgress', message };
  }
  if (mark.reason === 'OwnerReverts') {
    const message = `${quota.owner.name} set quota ${quota.ref.name} back three times, so ${name} gets no further lease. ${quota.owner.advice} ${RESTART}`;
    return { reason: 'OwnerReverts', message };
  }
  return { reason: mark.reason, message: `${name} lost its lease. ${REASONS[mark.reason]} ${RESTART}` };
};

function hasAdvanced({ progress }: Workload, mark: Mark): boolean {
  return mark.paused || progress.available > mark.progress.available || progress.step > mark.progress.step;
}

const tooSlow: Check = (_, { workload }, { ttlMs }) => {
  if (workload.minReadySeconds * SECOND_MS < ttlMs) return undefined;
  const message = `${nameOf(workload.ref)} has minReadySeconds ${workload.minReadySeconds}, so it could not finish within the ttl of ${formatDuration(ttlMs)}. Lower the one or raise the other.`;
  return { reason: 'SlowerThanTtl', message };
};

/** The workload that holds an overdraft has more replicas than it wants. */
const overdrawnByAnother: Check = ({ overdrawn, quota }, { cost, workload }) => {
  const inOwnKeys = filterKeys(overdrawn, (key) => amountOf(cost, key) > 0n);
  if (isZero(inOwnKeys) || liveCount(workload) > workload.replicas) return undefined;
  const message = `Quota ${quota.ref.name} is overdrawn by ${describeAmounts(inOwnKeys)} from an earlier lease. Finish or undo that rollout first.`;
  return { reason: 'Overdrawn', message };
};
