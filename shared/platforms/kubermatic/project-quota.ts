import { z } from 'zod';
import type { Config } from '../../config.js';
import { parseAmounts } from '../../domain/amounts.js';
import type { NamespaceRef } from '../../domain/namespace-ref.js';
import { quantitySchema } from '../../domain/quantity.js';
import { MINUTE_MS } from '../../domain/time.js';
import type { ClusterClients } from '../../kube/cluster-clients.js';
import type { ListOptions } from '../../kube/kube-client.js';
import type { Resource } from '../../kube/resources.js';
import type { QuotaKind, Tenant } from '../../quotas/quota-kind.js';
import { parseQuotaObject } from '../../quotas/quota-object.js';
import { PROJECT_ID } from './config.js';

export const PROJECT_QUOTAS: Resource = {
  group: 'kubermatic.k8c.io',
  version: 'v1',
  plural: 'resourcequotas',
  kind: 'ResourceQuota',
  clusterScoped: true,
};

const usage = quantitySchema.default('0').catch('0');

const standingSchema = z
  .object({
    status: z
      .object({ globalUsage: z.object({ cpu: usage, memory: usage, storage: usage }).prefault({}) })
      .prefault({}),
  })
  // Usage passes through three controllers on its way from a user cluster to the master.
  .transform(({ status }) => ({ used: parseAmounts(status.globalUsage), scopes: [], usageLagMs: MINUTE_MS }));

/**
 * The quota of a Kubermatic project, on the master. Its tenant is all the project's user clusters, and has two kinds
 * of address: the machines' namespace in any of them, and the master with the project's id for a namespace. The second
 * lets a lease end when no user cluster can be reached, or none is configured any more.
 */
export const kubermaticQuota: QuotaKind = {
  name: 'KubermaticQuota',
  resource: PROJECT_QUOTAS,
  reads: [],
  limitsPath: ['spec', 'quota'],
  standing: standingSchema,
  // A project can have clusters that are not configured or not reachable, so only the reported total is complete.
  bystanders: async () => ({ cost: [], keys: [] }),

  async locate(clients, place) {
    const settings = settingsOf(clients.config, place.cluster);
    const { master, project } =
      settings?.namespace === place.namespace ? settings : { master: place.cluster, project: place.namespace };
    if (!PROJECT_ID.test(project)) return undefined;
    // These are the labels by which Kubermatic's webhook finds the quota.
    const [found] = await readProjects(clients, master, {
      labelSelector: `subject-kind=project,subject-name=${project}`,
    });
    return found && { ...found, place };
  },

  async survey(clients, cluster) {
    const settings = settingsOf(clients.config, cluster);
    const own = settings && (await kubermaticQuota.locate(clients, { cluster, namespace: settings.namespace }));
    if (clients.namespace) return own?.place.namespace === clients.namespace ? [own] : [];
    // Ledgers are left to the master's sweep, or each of a project's clusters would recheck and count every lease.
    const projects = await readProjects(clients, cluster, {});
    return own ? [{ ...own, quotas: [] }, ...projects] : projects;
  },
};

const settingsOf = ({ clusters }: Config, cluster: string) => clusters.find(({ name }) => name === cluster)?.kubermatic;

/** The projects with a configured cluster or a ledger. A seed's copies of the quotas have neither. */
async function readProjects(clients: ClusterClients, master: string, options: ListOptions): Promise<Tenant[]> {
  const client = await clients.client(master);
  if (!(await client.serves(PROJECT_QUOTAS))) return [];
  return (await client.list(PROJECT_QUOTAS, options, z.unknown())).flatMap((object) => {
    const { quota, metadata } = parseQuotaObject(kubermaticQuota, master, object);
    const project = metadata.labels['subject-name'];
    if (!project) return [];
    const members = membersOf(clients.config, master, project);
    if (members.length === 0 && quota.ledgerText === undefined) return [];
    return { place: { cluster: master, namespace: project }, labels: metadata.labels, quotas: [quota], members };
  });
}

function membersOf({ clusters }: Config, master: string, project: string): NamespaceRef[] {
  return clusters.flatMap(({ name, kubermatic }) =>
    kubermatic?.master === master && kubermatic.project === project
      ? { cluster: name, namespace: kubermatic.namespace }
      : [],
  );
}
