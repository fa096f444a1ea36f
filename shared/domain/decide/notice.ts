import { describeAmounts, formatAmounts, isZero, mask, sum } from '../amounts.js';
import type { Policy } from '../policy.js';
import type { TrailEvent } from '../trail-event.js';
import { nameOf, type WorkloadRef } from '../workload.js';
import { limitChanges, refusalEvent } from './events.js';
import type { Occasion } from './next-ledger.js';
import type { Verdict } from './verdict.js';

/** A refusal, for the trail and for the workload's tenant. */
export interface Notice {
  workload: WorkloadRef;
  event: TrailEvent;
}

/** In observe mode, a lease that would be granted is told as a refusal too. */
export function noticeOf(verdict: Verdict, policy: Policy | undefined, occasion: Occasion): Notice | undefined {
  const { workload } = verdict;
  if (verdict.outcome === 'refused') {
    const { reason, account } = verdict.refusal;
    // Usage that has not yet been reported as overdrawn is probably on its way out.
    if (reason === 'Overdrawn' && !account?.ledger.overdraft?.reported) return undefined;
    return { workload: workload.ref, event: refusalEvent(workload, verdict.refusal, occasion) };
  }
  if (verdict.outcome !== 'leased' || policy?.mode !== 'observe') return undefined;
  const [first] = verdict.leasing;
  if (!first) return undefined;

  const { account } = first.tally;
  const lent = verdict.leasing.map(
    ({ tally, added }) =>
      `${isZero(added) ? 'nothing' : describeAmounts(added)} on quota ${tally.account.quota.ref.name}`,
  );
  const raised = formatAmounts(mask(sum([account.limit, first.added]), first.added));
  const observation = {
    account,
    reason: 'ObserveMode',
    message: `${nameOf(workload.ref)} would be lent ${lent.join(' and ')}, and woken. Set the policy's mode to enforce to allow that.`,
    added: formatAmounts(first.added),
    ...limitChanges(account.quota.limits, raised),
  } as const;
  return { workload: workload.ref, event: refusalEvent(workload, observation, occasion) };
}
