import { type NamespaceRef, namespaceKey } from '../../shared/domain/namespace-ref.js';
import { timestamp } from '../../shared/domain/time.js';
import { allOrThrow } from '../../shared/errors.js';
import { decideNodeLabels, locateMachines } from '../../shared/node-labels/node-labels.js';
import type { Services } from '../../shared/services.js';

type Needs = Pick<Services, 'config' | 'clusters' | 'marks' | 'clock'>;

/** Keeps a message within the size that SQS takes, and bounds how many nodes are patched at once. */
const NODES_PER_MESSAGE = 50;

/** Queues label changes for the nodes of each cluster whose Machines are in this namespace. */
export function evaluateNodes({ config, clusters, marks, clock }: Needs, origin: NamespaceRef): Promise<void> {
  const locations = locateMachines(config.clusters).filter(
    (location) => namespaceKey(location.namespaceRef) === namespaceKey(origin),
  );
  return allOrThrow(
    locations.map(async (location) => {
      const nodes = decideNodeLabels(await clusters.observeNodes(location));
      const header = { version: 1, cluster: location.nodesIn, decidedAt: timestamp(clock.now()) } as const;
      const messages = [];
      while (nodes.length > 0) messages.push({ body: { ...header, nodes: nodes.splice(0, NODES_PER_MESSAGE) } });
      await marks.send(messages);
    }),
  );
}
