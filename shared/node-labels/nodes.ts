import { z } from 'zod';
import type { ClusterClients } from '../kube/cluster-clients.js';
import type { KubeClient } from '../kube/kube-client.js';
import { ignoring } from '../kube/kube-error.js';
import { metadataSchema } from '../kube/metadata.js';
import { readerOf } from '../kube/reader.js';
import { NODES } from '../kube/resources.js';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.js';
import type { MachineHome, Marking, NodeSnapshot } from './node-labels.js';

const nodeSchema = z
  .object({ metadata: metadataSchema.pick({ name: true, labels: true }) })
  .transform(({ metadata }) => metadata);

export async function observeNodes(
  clients: ClusterClients,
  { nodesIn, place, clusterName }: MachineHome,
): Promise<NodeSnapshot> {
  if (clients.namespace && clients.namespace !== place.namespace) return { nodes: [], poolNodes: [] };
  const reader = await readerOf(clients, place);
  const pools = await Promise.all(WORKLOAD_KINDS.map((kind) => kind.nodes?.(reader) ?? []));
  const poolNodes = pools.flat().filter((node) => clusterName === undefined || node.clusterName === clusterName);
  const nodes = poolNodes.length > 0 ? await (await clients.client(nodesIn)).list(NODES, {}, nodeSchema) : [];
  return { nodes, poolNodes };
}

export async function labelNode(
  client: KubeClient,
  name: string,
  labels: Marking['nodes'][number]['labels'],
): Promise<void> {
  await ignoring([404], client.patch(NODES, { name }, { metadata: { labels } }));
}
