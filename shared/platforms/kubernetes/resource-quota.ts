import { z } from 'zod';
import { parseAmounts } from '../../domain/amounts.js';
import type { Quota } from '../../domain/quota.js';
import { operatorSchema, type Requirement } from '../../domain/selector.js';
import { SECOND_MS } from '../../domain/time.js';
import type { KubeClient } from '../../kube/kube-client.js';
import { metadataSchema } from '../../kube/metadata.js';
import { NAMESPACES, PERSISTENT_VOLUME_CLAIMS, PODS, RESOURCE_QUOTAS } from '../../kube/resources.js';
import type { QuotaKind, Tenant } from '../../quotas/quota-kind.js';
import { limitsIn, parseQuotaObject } from '../../quotas/quota-object.js';
import { countBystanders } from '../../workloads/unowned-usage.js';
import { carvedOutOf, sharedBudgets, sharesBudget, withCozystackOwner } from '../cozystack/tenant-quota.js';

/** A figure too large for us to read is left out, or one odd quota would stop the sweep for all. */
const amountsSchema = z
  .unknown()
  .optional()
  .transform((field) => parseAmounts(limitsIn(field)));
const scopeSchema = z.object({
  scopeName: z.string(),
  operator: operatorSchema,
  values: z.array(z.string()).default([]),
});

const standingSchema = z
  .object({
    spec: z
      .object({
        scopes: z.array(z.string()).default([]),
        scopeSelector: z.object({ matchExpressions: z.array(scopeSchema).default([]) }).prefault({}),
      })
      .prefault({}),
    status: z.object({ hard: amountsSchema, used: amountsSchema }).prefault({}),
  })
  .transform(({ spec, status }) => ({
    enforced: status.hard,
    used: status.used,
    // Time for the garbage collector to reach the pods of a deleted workload.
    usageLagMs: 5 * SECOND_MS,
    scopes: [
      ...spec.scopes.map((key): Requirement => ({ key, operator: 'Exists', values: [] })),
      ...spec.scopeSelector.matchExpressions.map(({ scopeName, ...term }) => ({ key: scopeName, ...term })),
    ],
  }));

const namespaceSchema = z.object({ metadata: metadataSchema.pick({ name: true, labels: true }) });
type Namespace = z.infer<typeof namespaceSchema>;

/** Kubernetes' own ResourceQuota. Its tenant is its namespace, or under Cozystack all that share its budget. */
export const resourceQuota: QuotaKind = {
  name: 'ResourceQuota',
  resource: RESOURCE_QUOTAS,
  reads: [NAMESPACES, PODS, PERSISTENT_VOLUME_CLAIMS],
  limitsPath: ['spec', 'hard'],
  standing: standingSchema,

  async bystanders(tenant, readers, workloads) {
    const { cost, keys } = await countBystanders(tenant, readers, workloads);
    return { cost: [...cost, ...carvedOutOf(tenant)], keys };
  },

  async locate(clients, { cluster, namespace }) {
    const client = await clients.client(cluster);
    const [own] = await readTenants(client, cluster, namespace);
    if (!own || !sharesBudget(own) || clients.namespace) return own;
    return sharedBudgets(await readTenants(client, cluster, undefined)).get(namespace) ?? own;
  },

  async survey(clients, cluster) {
    const tenants = await readTenants(await clients.client(cluster), cluster, clients.namespace);
    const shared = sharedBudgets(tenants);
    // Each namespace is still listed with its own quotas, so that it is looked at when it is busy or has a lease.
    return tenants.map((own) => ({ ...own, labels: (shared.get(own.place.namespace) ?? own).labels }));
  },
};

async function readTenants(client: KubeClient, cluster: string, only: string | undefined): Promise<Tenant[]> {
  const [namespaces, quotas] = await Promise.all([readNamespaces(client, only), readQuotas(client, cluster, only)]);
  return namespaces.map(({ metadata: { name, labels } }) => {
    const place = { cluster, namespace: name };
    return { place, labels, quotas: quotas.get(name) ?? [], members: [place] };
  });
}

async function readNamespaces(client: KubeClient, name: string | undefined): Promise<Namespace[]> {
  if (name === undefined) return client.list(NAMESPACES, {}, namespaceSchema);
  const namespace = await client.get(NAMESPACES, { name }, namespaceSchema);
  return namespace ? [namespace] : [];
}

async function readQuotas(client: KubeClient, cluster: string, namespace: string | undefined) {
  const byNamespace = new Map<string, Quota[]>();
  for await (const object of client.each(RESOURCE_QUOTAS, { namespace }, z.unknown())) {
    const { quota, metadata } = parseQuotaObject(resourceQuota, cluster, object);
    byNamespace.set(metadata.namespace, [
      ...(byNamespace.get(metadata.namespace) ?? []),
      withCozystackOwner(quota, metadata),
    ]);
  }
  return byNamespace;
}
