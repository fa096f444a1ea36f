import { z } from 'zod';
import { policyFor } from '../domain/policy.js';
import { asError } from '../errors.js';
import type { ClusterClients } from '../kube/cluster-clients.js';
import { QUOTA_KINDS } from '../quotas/quota-kinds.js';
import type { Survey } from '../services.js';
import type { WorkloadKind } from '../workloads/workload-kind.js';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.js';

const namespacedSchema = z.object({ metadata: z.object({ namespace: z.string() }) });

/** Lists each kind once for the whole cluster, so that calls grow with pages and not with namespaces. */
export async function survey(clients: ClusterClients, cluster: string): Promise<Survey> {
  const faults: Error[] = [];
  const orNothing = <T>(listing: Promise<T[]>) =>
    listing.catch((error: unknown): T[] => {
      faults.push(asError(error));
      return [];
    });

  const tenants = await Promise.all(
    QUOTA_KINDS.map(async (quotaKind) => {
      const found = await orNothing(quotaKind.survey(clients, cluster));
      const isServed = found.some(({ labels }) => policyFor(clients.config.policies, labels));
      const kinds = WORKLOAD_KINDS.filter((kind) => isServed && kind.quotaKind === quotaKind.name);
      const busy = new Set(
        (await Promise.all(kinds.map((kind) => orNothing(busyNamespaces(clients, cluster, kind))))).flat(),
      );
      return found.map((tenant) => ({ ...tenant, busy: busy.has(tenant.place.namespace) }));
    }),
  );
  return { tenants: tenants.flat(), faults };
}

async function busyNamespaces(
  clients: ClusterClients,
  cluster: string,
  { resource, isBusy }: WorkloadKind,
): Promise<string[]> {
  const client = await clients.client(cluster);
  if (!isBusy || !(await client.serves(resource))) return [];
  const namespaces: string[] = [];
  for await (const object of client.each(resource, { namespace: clients.namespace }, z.unknown())) {
    // One tenant's odd object must not hide the other tenants' rollouts. Its own evaluation reports it.
    if (isBusy.safeParse(object).data ?? true) namespaces.push(namespacedSchema.parse(object).metadata.namespace);
  }
  return namespaces;
}
