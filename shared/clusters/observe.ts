import type { NamespaceRef } from '../domain/namespace-ref.js';
import { policyFor } from '../domain/policy.js';
import type { Snapshot } from '../domain/snapshot.js';
import type { Workload } from '../domain/workload.js';
import { asError } from '../errors.js';
import type { ClusterClients } from '../kube/cluster-clients.js';
import { KubeError } from '../kube/kube-error.js';
import { type Reader, readerOf } from '../kube/reader.js';
import { isBuiltIn } from '../kube/resources.js';
import type { QuotaKind, Tenant } from '../quotas/quota-kind.js';
import { QUOTA_KINDS } from '../quotas/quota-kinds.js';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.js';

/** A kind of quota that cannot be read stops no other. It is a fault of the look only if nothing could be seen. */
export async function observe(clients: ClusterClients, place: NamespaceRef): Promise<Snapshot[]> {
  if (clients.namespace && clients.namespace !== place.namespace) return [];
  const unread: Snapshot['unread'][number][] = [];
  const found = await Promise.all(
    QUOTA_KINDS.map(async (kind) => {
      const tenant = await kind.locate(clients, place).catch((error: unknown) => {
        unread.push({ kind: kind.name, error: asError(error) });
      });
      if (!tenant || !isOfConcern(clients, tenant)) return [];
      return snapshotOf(kind, tenant, await Promise.all(tenant.members.map((member) => readerOf(clients, member))));
    }),
  );
  const snapshots = found.flat();
  if (snapshots.length === 0 && unread[0]) throw unread[0].error;
  return snapshots.map((snapshot) => ({ ...snapshot, unread: [...snapshot.unread, ...unread] }));
}

function isOfConcern({ config }: ClusterClients, { labels, quotas }: Tenant): boolean {
  return policyFor(config.policies, labels) !== undefined || quotas.some(({ ledgerText }) => ledgerText !== undefined);
}

/** A kind that cannot be read stops no other, and no lease from expiring. */
export async function snapshotOf(quotaKind: QuotaKind, tenant: Tenant, readers: readonly Reader[]): Promise<Snapshot> {
  const unread: Snapshot['unread'][number][] = [];
  let isPartial = false;
  const described = await Promise.all(
    WORKLOAD_KINDS.filter((kind) => kind.quotaKind === quotaKind.name).flatMap((kind) =>
      readers.map((reader) =>
        kind.describe(reader).catch((error: unknown): Workload[] => {
          unread.push({ kind: kind.resource.kind, error: asError(error) });
          isPartial ||= isBuiltIn(kind.resource) && error instanceof KubeError && error.transient;
          return [];
        }),
      ),
    ),
  );
  const covered = new Set(described.flat().flatMap(({ covers }) => covers));
  const workloads = described
    .flat()
    .filter(({ ref }) => !covered.has(ref.uid))
    .map((workload) => trusted(workload, isPartial));
  const bystanders = await quotaKind.bystanders(tenant, readers, workloads).catch((error: unknown) => {
    unread.push({ kind: quotaKind.name, error: asError(error) });
    return { cost: [], keys: [] };
  });
  const { place, labels, quotas } = tenant;
  return { place, labels, quotas, workloads, bystanders, unread };
}

/**
 * A custom resource can hold any number, and a negative count would offset another workload's growth. And a list that
 * failed for a moment may hide a starved neighbour, so no lease opens or grows until the next look.
 */
function trusted(workload: Workload, isPartial: boolean): Workload {
  const count = (value: number) => Math.max(0, Math.ceil(value));
  const state = isPartial && workload.state === 'rolling' ? 'unobserved' : workload.state;
  return { ...workload, state, replicas: count(workload.replicas), maxSurge: count(workload.maxSurge) };
}
