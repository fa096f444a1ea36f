import { areEqual, parseAmounts } from '../domain/amounts.js';
import type { ClusterClients } from '../kube/kube-client.js';
import { ignoring } from '../kube/kube-error.js';
import { NODES } from '../kube/resources.js';
import { observeNodes } from '../node-labels/nodes.js';
import { QUOTA_KINDS, WORKLOAD_KINDS } from '../platforms/platforms.js';
import { RecordStore } from '../quotas/ledger-record.js';
import { parseQuotaObject } from '../quotas/quota-object.js';
import { readQuota } from '../quotas/quota-store.js';
import { QuotaWrites } from '../quotas/quota-writes.js';
import type { Clusters } from '../services.js';
import { listQuotas } from './list-cluster.js';
import { findGroup, readSnapshot } from './read-snapshot.js';
import { recordEvent, wasRecorded } from './refusal-events.js';

export function liveClusters(clients: ClusterClients): Clusters {
  return {
    findGroup: (origin) => findGroup(clients, origin),
    readSnapshot: (group) => readSnapshot(clients, group),
    listQuotas: (cluster) => listQuotas(clients, cluster),
    observeNodes: (location) => observeNodes(clients, location),
    wasRecorded: async (refusal) => wasRecorded(await clients.client(refusal.workload.cluster), refusal),
    recordEvent: async (refusal) => recordEvent(await clients.client(refusal.workload.cluster), refusal),

    async readQuota(ref) {
      const [client, kind] = [await clients.client(ref.cluster), findKind(QUOTA_KINDS, ref.kind)];
      const records = new RecordStore(client, clients.config.ledgerNamespace);
      return readQuota({ ref, writes: new QuotaWrites(client, kind, ref), records, now: Date.now });
    },

    async *watchResets(ref, untilMs) {
      const [client, kind] = [await clients.client(ref.cluster), findKind(QUOTA_KINDS, ref.kind)];
      let wasReset = false;
      for await (const object of client.watch(kind.resource, ref, Math.max(0, untilMs - Date.now()))) {
        const { limits, enforced } = parseQuotaObject(kind, ref.cluster, object).quota;
        const isReset = areEqual(enforced, parseAmounts(limits));
        if (isReset && !wasReset) yield;
        wasReset = isReset;
      }
    },

    async labelNode(cluster, name, labels) {
      await ignoring([404], (await clients.client(cluster)).patch(NODES, { name }, { metadata: { labels } }));
    },

    async wake({ kind, cluster, namespace, name }) {
      const { wake } = findKind(WORKLOAD_KINDS, kind);
      if (!wake) throw new Error(`A ${kind} cannot be woken`);
      const client = await clients.client(cluster);
      const patch = { status: { [wake.statusField]: null } };
      await ignoring([404], client.patch(wake.resource, { namespace, name, subresource: 'status' }, patch));
    },
  };
}

function findKind<T extends { name: string }>(kinds: readonly T[], name: string): T {
  const kind = kinds.find((each) => each.name === name);
  if (!kind) throw new Error(`There is no kind named ${name}`);
  return kind;
}
