import { type NamespaceRef, namespaceKey } from '../../shared/domain/namespace-ref.js';
import { timestamp } from '../../shared/domain/time.js';
import { allOrThrow } from '../../shared/errors.js';
import { decideNodeLabels, locateMachines } from '../../shared/node-labels/node-labels.js';
import type { Services } from '../../shared/services.js';

type Needs = Pick<Services, 'config' | 'clusters' | 'marks' | 'clock'>;

/** Keeps a message within the size that SQS takes, and bounds how many nodes are patched at once. */
const NODES_PER_MESSAGE = 50;

/** Has the nodes relabelled in every cluster that asks for it and whose machines are in this place. */
export function evaluateNodes({ config, clusters, marks, clock }: Needs, place: NamespaceRef): Promise<void> {
  const homes = locateMachines(config.clusters).filter(
    (home) => namespaceKey(home.namespaceRef) === namespaceKey(place),
  );
  return allOrThrow(
    homes.map(async (home) => {
      const nodes = decideNodeLabels(await clusters.observeNodes(home));
      const header = { version: 1, cluster: home.nodesIn, decidedAt: timestamp(clock.now()) } as const;
      const length = Math.ceil(nodes.length / NODES_PER_MESSAGE);
      const slices = Array.from({ length }, (_, index) =>
        nodes.slice(index * NODES_PER_MESSAGE, (index + 1) * NODES_PER_MESSAGE),
      );
      await marks.send(slices.map((slice) => ({ body: { ...header, nodes: slice } })));
    }),
  );
}
