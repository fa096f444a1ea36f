import { z } from 'zod';
import { policyFor } from '../domain/policy.js';
import type { ClusterClients } from '../kube/kube-client.js';
import { describeUnread } from '../kube/reader.js';
import { QuotaFinder } from '../quotas/quota-finder.js';
import type { ClusterListing } from '../services.js';
import type { WorkloadKind } from '../workloads/workload-kind.js';
import { selectKinds } from './read-snapshot.js';

const namespacedSchema = z.object({ metadata: z.object({ namespace: z.string() }) });

/** Lists each kind once for the whole cluster, so that the number of calls grows with pages and not with namespaces. */
export async function listQuotas(clients: ClusterClients, cluster: string): Promise<ClusterListing> {
  const { config, namespace: onlyNamespace } = clients;
  const finder = new QuotaFinder(clients);
  const readAtMs = Date.now();
  const quotas = await (onlyNamespace ? finder.findQuotas(cluster, onlyNamespace) : finder.listStored(cluster));

  async function findBusyNamespaces(): Promise<string[]> {
    const found = await finder.findWithLabels(cluster, onlyNamespace);
    const namespaces = found.namespaces.filter(({ labels }) => policyFor(config.policies, labels));
    const served = found.quotas.filter(
      ({ labels, namespaces }) =>
        policyFor(config.policies, labels) && namespaces.some((each) => each.cluster === cluster),
    );
    const lists = selectKinds(config, { namespaces, quotas: served }).map((kind) =>
      listBusyNamespaces(clients, cluster, kind).catch((error: unknown) => {
        finder.unread.push(describeUnread(kind.resource.kind, cluster, error));
        return [];
      }),
    );
    const busy = new Set((await Promise.all(lists)).flat());
    return [...namespaces, ...served.flatMap((quota) => quota.namespaces)].flatMap((each) =>
      each.cluster === cluster && busy.delete(each.namespace) ? each.namespace : [],
    );
  }
  return { quotas, onlyNamespace, readAtMs, unread: finder.unread, findBusyNamespaces };
}

async function listBusyNamespaces(clients: ClusterClients, cluster: string, { resource, isBusy }: WorkloadKind) {
  const client = await clients.client(cluster);
  const namespaces: string[] = [];
  if (!isBusy || !(await client.serves(resource))) return namespaces;
  for await (const object of client.each(resource, { namespace: clients.namespace }, z.unknown())) {
    // An object that cannot be parsed counts as busy, so that its own reconcile reports it.
    if (isBusy.safeParse(object).data ?? true) namespaces.push(namespacedSchema.parse(object).metadata.namespace);
  }
  return namespaces;
}
