import { describeAmounts, isZero, mask, subtractNonNegative } from '../../shared/domain/amounts.js';
import { liveCount } from '../../shared/domain/workload.js';
import { counted } from '../terminal.js';
import type { Inspection } from './inspect-workload.js';

/** Something that holds a rollout up. The last two pass by themselves. */
export interface Cause {
  type: 'Quota' | 'Admission' | 'Unschedulable' | 'CrashLoop' | 'CannotStart' | 'NotReady' | 'Terminating';
  message: string;
  advice?: string;
}

export function findCauses(inspection: Inspection): Cause[] {
  const firstOfEachType = inspection.unreadyPods.filter(
    (cause, _, all) => all.find(({ type }) => type === cause.type) === cause,
  );
  const causes = [...creationCauses(inspection), ...firstOfEachType];
  const terminating = inspection.workload.outdated.filter((replica) => replica.terminating).length;
  if (terminating === 0) return causes;
  const message = `Waiting for ${counted(terminating, 'old replica')} to terminate. A replica counts against quota until it is gone.`;
  return [...causes, { type: 'Terminating', message }];
}

/** Why the next replica does not exist. */
function creationCauses({ workload, plan }: Inspection): Cause[] {
  const { denial, obstacle, ref, state, waiting } = workload;
  if (obstacle?.reason === 'ReplicaSetLimit')
    return [{ type: 'Quota', message: 'A quota refuses its new ReplicaSet.' }];
  if (denial?.type === 'unspecified')
    return [
      { type: 'Quota', message: `Quota ${denial.quota} refuses a replica that leaves out a resource it limits.` },
    ];
  if (denial?.type === 'other') {
    const advice = `Read the refusal: kubectl get events -n ${ref.namespace} --field-selector reason=FailedCreate`;
    return [
      { type: 'Admission', message: 'The API server refuses its next replica, and not for a quota limit.', advice },
    ];
  }
  if (workload.current.some(({ incomplete }) => incomplete))
    return [{ type: 'Quota', message: 'A new pod exists, and its volume claim has yet to be admitted.' }];
  // No denial is read for a workload that never surges.
  if (!waiting && !(state === 'nonSurging' && liveCount(workload) < workload.replicas)) return [];

  const full = plan.quotas.flatMap((quota): Cause[] => {
    const cost = quota.workloads.get(ref.uid)?.replicaCost ?? {};
    const short = subtractNonNegative(cost, subtractNonNegative(quota.enforced, quota.used));
    if (isZero(short)) return [];
    const message = `Quota ${quota.name} has no room for the next replica: it needs ${describeAmounts(mask(cost, short))}, and is short by ${describeAmounts(short)}.`;
    return [{ type: 'Quota', message }];
  });
  if (full.length > 0 || !denial) return full;
  const message = `Quota ${denial.quota} refused the last replica. There is room now, and the controller has yet to try again.`;
  return [{ type: 'Quota', message }];
}
