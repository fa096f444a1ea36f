import { type Owner, quotaKey } from '../../shared/domain/quota.js';
import type { Snapshot } from '../../shared/domain/snapshot.js';
import type { Workload } from '../../shared/domain/workload.js';
import type { AuditNote, Signal } from '../../shared/signal.js';

const DENYING_OWNER: Owner = {
  name: 'The API server',
  locked: 'WriteDenied',
  advice:
    "Check the RBAC objects and any admission webhook on quotas; the grant function's log has the API server's response.",
};

export const listDeniedQuotas = (signals: readonly Signal[]) =>
  signals.flatMap(({ deniedQuotas = [] }) => deniedQuotas);

/** Adds what only the signals know. A forged signal can misname a user or cause a refusal, but never a grant. */
export function withHints(snapshot: Snapshot, signals: readonly Signal[]): Snapshot {
  const denied = listDeniedQuotas(signals).map(quotaKey);
  return {
    ...snapshot,
    quotas: snapshot.quotas.map((quota) =>
      denied.includes(quotaKey(quota.ref)) ? { ...quota, owner: DENYING_OWNER } : quota,
    ),
    workloads: snapshot.workloads.map((workload) => ({
      ...workload,
      startedBy: findLastChange(workload, signals)?.user,
    })),
  };
}

export function findLastChange({ ref }: Workload, signals: readonly Signal[]): AuditNote | undefined {
  return signals
    .filter(({ cluster, namespace }) => cluster === ref.cluster && namespace === ref.namespace)
    .flatMap(({ audit = [] }) => audit)
    .findLast(({ resource, name }) => name === ref.name && resource === `${ref.kind.toLowerCase()}s`);
}
