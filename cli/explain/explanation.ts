import type { Config } from '../../shared/config.js';
import { leaseReport } from '../leases/lease-report.js';
import { describeHiddenRecords, wayReport } from '../leases/way-report.js';
import { type Cause, findCauses } from './causes.js';
import { type Decision, describeDecision } from './decision.js';
import type { Inspection } from './inspect-workload.js';
import { summarizeUsage } from './usage.js';

export type Status = 'complete' | 'progressing' | 'blocked' | 'rejected' | 'failing' | 'paused' | 'aborted' | 'steady';

const POD_FAULTS: readonly Cause['type'][] = ['Unschedulable', 'CrashLoop', 'CannotStart'];
const HELPING: readonly Decision['action'][] = ['due', 'leased'];

export type Explanation = ReturnType<typeof buildExplanation>;

/** The report of `explain`, as `-o json` prints it. */
export function buildExplanation(inspection: Inspection, config: Config) {
  const { workload, plan, verdict } = inspection;
  const { cluster, namespace, kind, name, revision, uid } = workload.ref;
  const charged = plan.quotas.flatMap((quota) => {
    const usage = quota.workloads.get(uid);
    return usage ? { quota, usage } : [];
  });
  const leases = charged.flatMap(({ quota, usage }) => (usage.lease ? leaseReport(usage.lease, quota) : []));
  const causes = findCauses(inspection);
  const status = classifyStatus(inspection, causes, leases.length > 0);
  const recordsReadable = !charged.some(({ quota }) => quota.isRecordHidden);
  const decision = describeDecision(inspection, leases, config);
  if (!recordsReadable && leases.length === 0 && decision.action !== 'none')
    decision.message = `${describeHiddenRecords(config)} Unless one is open: ${decision.message}`;
  const terminating = workload.outdated.filter((replica) => replica.terminating).length;
  return {
    cluster,
    namespace,
    workload: { kind, name, revision },
    status,
    needsAttention: needsAttention(status, decision),
    replicas: {
      desired: workload.replicas,
      updated: workload.current.length,
      available: countAvailable(inspection),
      old: workload.outdated.length - terminating,
      terminating,
    },
    causes,
    decision,
    leases,
    quotas: charged.map(({ quota, usage }) => ({
      name: quota.name,
      ...wayReport(quota),
      keys: summarizeUsage(quota, usage, verdict?.requests.find((request) => request.quota === quota)?.peak),
    })),
    unread: inspection.unread.map(({ kind, error }) => ({ kind, message: error.message })),
    recordsReadable,
  };
}

/** A DaemonSet's progress includes pods that are only scheduled, and a non-surging workload reports no progress. */
function countAvailable({ workload: { state, progress, current }, unreadyPods }: Inspection): number {
  const ready = Math.max(0, current.length - unreadyPods.length);
  return state === 'nonSurging' ? ready : Math.min(ready, progress.available);
}

function classifyStatus(inspection: Inspection, causes: readonly Cause[], isLeased: boolean): Status {
  const { state, replicas, outdated } = inspection.workload;
  if (state === 'aborted' || state === 'paused') return state;
  // A pod that waits for its volume claim is unschedulable too, and quota is the cause of that.
  const waitsForClaim = inspection.workload.current.some(({ incomplete }) => incomplete);
  if (!waitsForClaim && causes.some(({ type }) => POD_FAULTS.includes(type))) return 'failing';
  if (causes.some(({ type }) => type === 'Admission')) return 'rejected';
  // Under a lease, every step of a healthy rollout waits for the room that an old replica is about to free.
  const isBetweenSteps = isLeased && causes.some(({ type }) => type === 'Terminating');
  if (!isBetweenSteps && causes.some(({ type }) => type === 'Quota')) return 'blocked';
  if (!inspection.rollsOut) return 'steady';
  // `decide` does not treat a first deploy as a rollout, so it is `steady` while its replicas are still starting.
  const isOver = state === 'steady' || (state === 'nonSurging' && outdated.length === 0);
  return isOver && !inspection.isBusy && countAvailable(inspection) >= replicas ? 'complete' : 'progressing';
}

function needsAttention(status: Status, { action }: Decision): boolean {
  if (status === 'complete') return false;
  if (status === 'blocked') return !HELPING.includes(action);
  return action === 'refused' || status === 'failing' || status === 'rejected' || status === 'aborted';
}
