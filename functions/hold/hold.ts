import type { Hold } from '../../shared/domain/commands.js';
import { finishWrite } from '../../shared/handling/writing.js';
import type { Services } from '../../shared/services.js';

export type HoldServices = Pick<Services, 'clusters' | 'telemetry' | 'clock'>;

/** After this many raises, one hold leaves this long between them. Whatever resets a quota cannot make it spin. */
const QUICK_RAISES = 10;
const PAUSE_MS = 250;

/**
 * Kubernetes resets a raised `status.hard` whenever a pod of the namespace starts or ends, and until it is back no pod
 * can start. This raises it again at once. What to raise comes from the record each time, never from the message.
 */
export async function hold(services: HoldServices, holds: readonly [Hold, ...Hold[]]): Promise<void> {
  const { clusters, clock } = services;
  const [{ quota: ref }] = holds;
  const untilMs = Math.max(...holds.map(({ until }) => Date.parse(until)));
  let raises = 0;
  for await (const _ of clusters.watchResets(ref, untilMs)) {
    if (clock.now() > untilMs) return;
    const quota = await clusters.readQuota(ref);
    if (!quota?.record?.needsSync) continue;
    await finishWrite(services, quota);
    raises += 1;
    if (raises >= QUICK_RAISES) await clock.sleep(PAUSE_MS);
  }
}
