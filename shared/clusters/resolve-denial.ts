import type { Denial } from '../domain/denial.js';
import type { NamespaceRef } from '../domain/namespace-ref.js';
import { covers } from '../domain/quota.js';
import type { QuotaGroup } from '../domain/snapshot.js';
import type { ClusterClients } from '../kube/kube-client.js';
import { enabledKinds, QUOTA_KINDS } from '../platforms/platforms.js';

/**
 * Turns "exceeded quota: NAME" into an `unseen` denial if that quota is one that quota-surge does not read.
 *
 * An unknown name alone does not show that. The quota may have been deleted since, or be a copy that the group has
 * under its source's name. So the denial must come from a webhook, which never speaks for a ResourceQuota, or from a
 * cluster that has a kind of quota which was not listed.
 */
export async function resolveDenial(
  clients: ClusterClients,
  group: QuotaGroup,
  namespaceRef: NamespaceRef,
  denial: Denial,
): Promise<Denial> {
  if (denial.type !== 'exceeded' || !denial.quota || group.unread.length > 0) return denial;
  const isSeen = group.quotas.some(
    (quota) =>
      quota.ref.name === denial.quota && covers(quota, namespaceRef) && !(denial.byWebhook && quota.ref.namespace),
  );
  const isUnseen = !isSeen && (denial.byWebhook || (await hasUnlistedKind(clients, group, namespaceRef.cluster)));
  return isUnseen ? { type: 'unseen', object: `Quota ${denial.quota}` } : denial;
}

/** Whether the cluster has cluster-scoped quotas on Kubernetes' own keys that are switched off or may not be listed. */
async function hasUnlistedKind(clients: ClusterClients, { forbiddenKinds }: QuotaGroup, cluster: string) {
  const { quotaKinds } = enabledKinds(clients.config);
  const unlisted = QUOTA_KINDS.filter(({ resource, keyPrefix }) => resource.clusterScoped && !keyPrefix).filter(
    (kind) => !quotaKinds.includes(kind) || forbiddenKinds?.has(kind.name),
  );
  const client = await clients.client(cluster);
  return (await Promise.all(unlisted.map(({ resource }) => client.serves(resource)))).includes(true);
}
