import { connect } from '../../cli/connect.js';
import { sweep } from '../../functions/sweep/sweep.js';
import { liveClusters } from '../../shared/clusters/live-clusters.js';
import { systemClock } from '../../shared/services.js';
import { recordingTelemetry } from '../support/telemetry.js';
import { repeated, timed } from './measure.js';

/** Bundled and run in a process of its own, so that its memory is the sweep's alone. */
export async function timeSweeps(kubeconfig: string, count: number) {
  const { clients, cluster, close } = await connect({ kubeconfig });
  const idleQueue = {
    async send(messages) {
      if (messages.length > 0) throw new Error('The cluster was meant to be idle');
    },
  };
  const services = {
    ...recordingTelemetry(),
    config: clients.config,
    clusters: liveClusters(clients),
    sweeps: idleQueue,
    signals: idleQueue,
    revocations: idleQueue,
    clock: systemClock,
  };
  // The first one also connects and discovers the API groups.
  await sweep(services, cluster);
  const startMs = Date.now();
  const times = await repeated(count, () => timed(() => sweep(services, cluster)));
  close();
  return { startMs, times };
}
