import { LEDGER_ANNOTATION } from '../../shared/domain/ledger.js';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import { type Quota, quotaKey } from '../../shared/domain/quota.js';
import type { ClusterClients } from '../../shared/kube/cluster-clients.js';
import { QuotaFinder } from '../../shared/quotas/quota-finder.js';
import type { ClusterOptions, Connection } from '../connect.js';
import { describeError } from '../error-advice.js';

/** Where a command looks. `clients.namespace` is set unless it covers all namespaces. */
export interface Scope {
  clients: ClusterClients;
  clusters: readonly string[];
}

/** Everywhere is every configured cluster, unless `--context` picks one. */
export function resolveScope(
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

/** Without labels it reads nothing but quotas, so it works for someone who may read nothing else. */
export async function findQuotas({ clients, clusters }: Scope, { withLabels = false } = {}) {
  const finder = new QuotaFinder(clients);
  const lists = clusters.map(async (cluster) =>
    withLabels
      ? (await finder.findWithLabels(cluster, clients.namespace)).quotas
      : finder.findQuotas(cluster, clients.namespace),
  );
  const byKey = new Map((await Promise.all(lists)).flat().map((quota) => [quotaKey(quota.ref), quota]));
  return { quotas: [...byKey.values()], faults: [...new Set(finder.unread.map(({ error }) => describeError(error)))] };
}

export const quotaName = ({ ref }: Quota): string => (ref.namespace ? `${ref.namespace}/${ref.name}` : ref.name);

export const UNREADABLE_LEDGER_FIX = `Set its limits to what its owner wants, then remove the ${LEDGER_ANNOTATION} annotation.`;
