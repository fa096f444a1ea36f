import type { ClusterClients } from '../kube/cluster-clients.js';
import { ignoring } from '../kube/kube-error.js';
import { labelNode, observeNodes } from '../node-labels/nodes.js';
import { QUOTA_KINDS } from '../quotas/quota-kinds.js';
import { QuotaStore } from '../quotas/quota-store.js';
import type { Clusters } from '../services.js';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.js';
import { observe } from './observe.js';
import { tell, wasRecorded } from './refusal-events.js';
import { survey } from './survey.js';

/** The real clusters, through every workload kind and quota kind. */
export function liveClusters(clients: ClusterClients): Clusters {
  return {
    observe: (place) => observe(clients, place),
    survey: (cluster) => survey(clients, cluster),
    observeNodes: (home) => observeNodes(clients, home),
    labelNode: async (cluster, node, labels) => labelNode(await clients.client(cluster), node, labels),
    wasRecorded: async (notice) => wasRecorded(await clients.client(notice.workload.cluster), notice),
    tell: async (notice) => tell(await clients.client(notice.workload.cluster), notice),

    async readQuota(ref) {
      return new QuotaStore(await clients.client(ref.cluster), named(QUOTA_KINDS, ref.kind)).read(ref);
    },

    async wake(target) {
      const { wake } = named(WORKLOAD_KINDS, target.kind);
      if (!wake) throw new Error(`A ${target.kind} cannot be woken`);
      await ignoring([404], wake.send(await clients.client(target.cluster), target));
    },
  };
}

function named<T extends { name: string }>(kinds: readonly T[], name: string): T {
  const kind = kinds.find((each) => each.name === name);
  if (!kind) throw new Error(`There is no kind named ${name}`);
  return kind;
}
