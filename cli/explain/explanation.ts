import type { Config } from '../../shared/config.js';
import { leaseReport } from '../leases/lease-report.js';
import { type Cause, causesOf } from './causes.js';
import { type Decision, decisionOf } from './decision.js';
import type { Look } from './look.js';
import { usageOf } from './usage.js';

export type Status = 'complete' | 'progressing' | 'blocked' | 'rejected' | 'failing' | 'paused' | 'aborted' | 'steady';

const POD_FAULTS: readonly Cause['type'][] = ['Unschedulable', 'CrashLoop', 'CannotStart'];
const HELPING: readonly Decision['action'][] = ['due', 'leased'];

export type Explanation = ReturnType<typeof explanationOf>;

/** All that `explain` says, as `-o json` prints it. */
export function explanationOf(look: Look, config: Config) {
  const { workload, plan, verdict } = look;
  const { cluster, namespace, kind, name, revision, uid } = workload.ref;
  const charged = plan.accounts.flatMap((account) => {
    const share = account.shares.get(uid);
    return share ? { account, share } : [];
  });
  const leases = charged.flatMap(({ account, share }) => (share.lease ? leaseReport(share.lease, account.quota) : []));
  const causes = causesOf(look);
  const status = statusOf(look, causes, leases.length > 0);
  const decision = decisionOf(look, leases, config);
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
      available: availableOf(look),
      old: workload.outdated.length - terminating,
      terminating,
    },
    causes,
    decision,
    leases,
    quotas: charged.map(({ account, share }) => ({
      name: account.quota.ref.name,
      keys: usageOf(account, share, verdict?.claims.find((claim) => claim.share === share)?.peak),
    })),
    unread: look.unread.map(({ kind, error }) => ({ kind, message: error.message })),
  };
}

/** A DaemonSet's progress counts pods that are only scheduled, and a neighbour has none. */
function availableOf({ workload: { state, progress, current }, unreadyPods }: Look): number {
  const ready = Math.max(0, current.length - unreadyPods.length);
  return state === 'nonSurging' ? ready : Math.min(ready, progress.available);
}

function statusOf(look: Look, causes: readonly Cause[], isLeased: boolean): Status {
  const { state, replicas, outdated } = look.workload;
  if (state === 'aborted' || state === 'paused') return state;
  // A pod that waits for its volume claim is unschedulable too, and quota is the cause of that.
  const waitsForClaim = look.workload.current.some(({ incomplete }) => incomplete);
  if (!waitsForClaim && causes.some(({ type }) => POD_FAULTS.includes(type))) return 'failing';
  if (causes.some(({ type }) => type === 'Admission')) return 'rejected';
  // Under a lease, every step of a healthy rollout waits for the room that an old replica is about to free.
  const isBetweenSteps = isLeased && causes.some(({ type }) => type === 'Terminating');
  if (!isBetweenSteps && causes.some(({ type }) => type === 'Quota')) return 'blocked';
  if (!look.rollsOut) return 'steady';
  // A first deploy is no rollout to `decide`, so it is `steady` while its replicas are still starting.
  const isOver = state === 'steady' || (state === 'nonSurging' && outdated.length === 0);
  return isOver && !look.isBusy && availableOf(look) >= replicas ? 'complete' : 'progressing';
}

/** Whether it takes a person to get the rollout on. */
function needsAttention(status: Status, { action }: Decision): boolean {
  if (status === 'complete') return false;
  if (status === 'blocked') return !HELPING.includes(action);
  return action === 'refused' || status === 'failing' || status === 'rejected' || status === 'aborted';
}
