import { z } from 'zod';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import { type Quota, quotaKey } from '../../shared/domain/quota.js';
import type { ClusterClients } from '../../shared/kube/cluster-clients.js';
import type { QuotaKind, Tenant } from '../../shared/quotas/quota-kind.js';
import { QUOTA_KINDS } from '../../shared/quotas/quota-kinds.js';
import { parseQuotaObject } from '../../shared/quotas/quota-object.js';
import type { ClusterOptions, Connection } from '../connect.js';
import { describeError } from '../error-advice.js';

/** Where a command looks. The fleet is confined to the namespace, if there is one. */
export interface Scope {
  clients: ClusterClients;
  clusters: readonly string[];
}

/** Everywhere is every configured cluster, unless `--context` picks one. */
export function scopeOf(
  { clients, cluster, namespace }: Connection,
  options: ClusterOptions,
  everywhere: boolean,
): Scope {
  if (!everywhere) return { clients: { ...clients, namespace }, clusters: [cluster] };
  return { clients, clusters: options.context ? [cluster] : clients.config.clusters.map(({ name }) => name) };
}

export const describeScope = ({ clients, clusters }: Scope): string =>
  clients.namespace ? `namespace ${clients.namespace}` : `any namespace of ${clusters.join(', ')}`;

/** A quota that several clusters share also holds leases from outside a namespace's scope. */
export function isInScope({ clients, clusters }: Scope, { cluster, namespace }: NamespaceRef, quota: Quota): boolean {
  if (!clients.namespace) return clusters.includes(cluster) || clusters.includes(quota.ref.cluster);
  return namespace === clients.namespace && (quota.ref.namespace !== undefined || clusters.includes(cluster));
}

/** Asks each kind of quota in each cluster. What fails is a fault, and the rest stands. */
export async function gather<T>({ clusters }: Scope, read: (kind: QuotaKind, cluster: string) => Promise<T[]>) {
  const results = await Promise.allSettled(
    clusters.flatMap((cluster) => QUOTA_KINDS.map((kind) => read(kind, cluster))),
  );
  const faults = results.flatMap((result) => (result.status === 'rejected' ? describeError(result.reason) : []));
  return { found: results.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])), faults };
}

/** A survey leaves out quotas that another cluster holds, for that cluster's sweep. Locating the tenant finds them. */
export async function findTenants(clients: ClusterClients, cluster: string, kind: QuotaKind): Promise<Tenant[]> {
  const isElsewhere = ({ quotas }: Tenant) => kind.resource.clusterScoped && quotas.length === 0;
  const tenants = await kind.survey(clients, cluster);
  return Promise.all(
    tenants.map(async (each) => (isElsewhere(each) && (await kind.locate(clients, each.place))) || each),
  );
}

/** Reads nothing but quotas, so it works for someone who may read nothing else. */
export async function findQuotas(scope: Scope): Promise<{ quotas: Quota[]; faults: string[] }> {
  const { clients } = scope;
  const { found, faults } = await gather(scope, async (kind, cluster) => {
    // A cluster-scoped quota can be in another cluster than the workloads that it charges. Its kind knows where.
    const elsewhere = kind.resource.clusterScoped ? await findTenants(clients, cluster, kind) : [];
    const here = kind.resource.clusterScoped && clients.namespace ? [] : await listQuotas(clients, cluster, kind);
    return [...elsewhere.flatMap(({ quotas }) => quotas), ...here];
  });
  return { quotas: [...new Map(found.map((quota) => [quotaKey(quota.ref), quota])).values()], faults };
}

async function listQuotas(clients: ClusterClients, cluster: string, kind: QuotaKind): Promise<Quota[]> {
  const client = await clients.client(cluster);
  if (!(await client.serves(kind.resource))) return [];
  const objects = await client.list(kind.resource, { namespace: clients.namespace }, z.unknown());
  return objects.map((object) => parseQuotaObject(kind, cluster, object).quota);
}
