import type { Config } from '../../shared/config.js';
import { describeAmounts, isZero } from '../../shared/domain/amounts.js';
import type { Reason } from '../../shared/domain/reasons.js';
import { formatDuration } from '../../shared/domain/time.js';
import { describeAdded, type LeaseReport, timeLeft } from '../leases/lease-report.js';
import { nameOptInTarget, optInAdvice } from '../opt-in.js';
import { INVOKED_AS } from '../options.js';
import type { SurgeRequest } from '../preview.js';
import { slashName } from '../workload-name.js';
import type { Inspection } from './inspect-workload.js';

export interface Decision {
  action: 'none' | 'due' | 'leased' | 'overdue' | 'refused' | 'observed' | 'not-opted-in';
  reason?: Reason;
  message: string;
  advice?: string;
}

export function describeDecision(
  { workload, verdict, isOptedIn, rollsOut }: Inspection,
  leases: readonly LeaseReport[],
  config: Config,
): Decision {
  const { namespace, kind } = workload.ref;
  if (!verdict) {
    const why = rollsOut ? 'Its strategy does not surge' : `A ${kind} never surges`;
    return { action: 'none', message: `${why}, so it gets no lease.` };
  }
  if (verdict.refusal) {
    const { reason, message } = verdict.refusal;
    const aside = isOptedIn ? '' : ` Namespace ${namespace} has not opted in either.`;
    return { action: 'refused', reason, message: `No lease (${reason}). ${message}${aside}` };
  }
  if (leases.length > 0) return describeOpenLeases(leases, workload.ref);
  const [first] = verdict.leasing;
  if (!first?.quota.policy) return { action: 'none', message: 'No lease is needed.' };

  const reason = verdict.leasing.every(({ added }) => isZero(added)) ? 'WakeOnly' : 'SurgeNeeded';
  const effect =
    reason === 'WakeOnly'
      ? 'add nothing, and prompt the controller to retry when there is room'
      : describeIncrease(verdict.leasing);
  if (!isOptedIn) {
    const message = `${nameOptInTarget(first.quota.ref)} has not opted in. If it had, a lease would ${effect}.`;
    return { action: 'not-opted-in', message, advice: optInAdvice(config, first.quota.ref) };
  }
  if (verdict.outcome === 'observed') {
    const message = `The policy only observes. A lease would ${effect}.`;
    return { action: 'observed', reason: 'ObserveMode', message, advice: "Set the policy's mode to enforce." };
  }
  return {
    action: 'due',
    reason,
    message: `A lease is due. It will ${effect}, for at most ${formatDuration(first.quota.policy.ttlMs)}.`,
    advice: `Wait for the next sweep, every ${formatDuration(config.sweepIntervalMs)}. If no lease comes: ${INVOKED_AS} check`,
  };
}

function describeIncrease(requests: readonly SurgeRequest[]): string {
  const adding = requests.filter(({ added }) => !isZero(added));
  return `add ${adding.map(({ added, quota }) => `${describeAmounts(added)} to quota ${quota.name}`).join(' and ')}`;
}

function describeOpenLeases(leases: readonly LeaseReport[], ref: Inspection['workload']['ref']): Decision {
  const message = leases
    .map(
      (lease) => `Lease ${lease.id} adds ${describeAdded(lease.added)} to quota ${lease.quota} (${timeLeft(lease)}).`,
    )
    .join(' ');
  if (leases.some(({ secondsLeft }) => secondsLeft < 0)) {
    const advice = `The lease should have ended. See \`${INVOKED_AS} check\`, or end it: ${INVOKED_AS} revoke ${slashName(ref)} -n ${ref.namespace}`;
    return { action: 'overdue', message, advice };
  }
  const adds = leases.some(({ added }) => Object.keys(added).length > 0);
  if (adds) return { action: 'leased', reason: 'SurgeNeeded', message };
  return {
    action: 'leased',
    reason: 'WakeOnly',
    message: `${message} The controller is prompted to retry whenever there is room.`,
  };
}
