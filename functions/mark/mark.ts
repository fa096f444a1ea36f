import { SECOND_MS } from '../../shared/domain/time.js';
import { allOrThrow } from '../../shared/errors.js';
import type { Relabelling } from '../../shared/node-labels/node-labels.js';
import type { Services } from '../../shared/services.js';

export type MarkServices = Pick<Services, 'clusters' | 'telemetry' | 'clock'>;

/** An older command could restore labels that a rollback removed. It is dropped, and the next sweep decides again. */
const MAX_AGE_MS = 10 * SECOND_MS;

export async function mark(
  { clusters, telemetry, clock }: MarkServices,
  { cluster, decidedAt, nodes }: Relabelling,
): Promise<void> {
  if (clock.now() - Date.parse(decidedAt) > MAX_AGE_MS) return;
  await allOrThrow(nodes.map(({ name, labels }) => clusters.labelNode(cluster, name, labels)));
  telemetry.log('info', 'Relabelled nodes', { cluster, count: nodes.length });
}
