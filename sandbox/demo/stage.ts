import { startRunner } from '../../cli/runner/runner.js';
import { parseConfig } from '../../shared/config.js';
import type { TrailEvent } from '../../shared/domain/trail-event.js';
import { KubeClient } from '../../shared/kube/kube-client.js';
import type { Telemetry } from '../../shared/services.js';
import { applyRbac } from '../apply-rbac.js';
import { loadKubeconfig } from '../credentials.js';
import { type Sandbox, type SandboxOptions, startSandbox } from '../sandbox.js';
import { Timeline } from './timeline.js';

/** Starts what a demo needs, and stops all of it in reverse order. */
export class Stage {
  readonly timeline = new Timeline();
  readonly trail: TrailEvent[] = [];
  readonly cleanUps: (() => unknown)[] = [];

  async close(): Promise<void> {
    this.timeline.end();
    for (const cleanUp of this.cleanUps.toReversed()) await cleanUp();
  }

  /** Returns a control plane, with a client for its tenant and one for quota-surge. */
  async startCluster(options: SandboxOptions) {
    const onProgress = (message: string) => {
      this.timeline.say('', message, 'dim');
      this.timeline.waitingFor = message;
    };
    const sandbox = await startSandbox({ ...options, onProgress });
    const tenant = new KubeClient(loadKubeconfig(sandbox.kubeconfigFor('tenant')), { userAgent: 'demo' });
    const product = new KubeClient(loadKubeconfig(sandbox.kubeconfigFor('product')));
    this.cleanUps.push(sandbox.stop, () => [tenant.close(), product.close()]);
    return { ...sandbox, tenant, product };
  }

  /** Runs quota-surge on these clusters, under the RBAC rules that it prints. It follows the first one's audit log. */
  async startProduct(clusters: DemoCluster[]): Promise<void> {
    const config = parseConfig({ clusters: clusters.map(({ settings }) => settings) }, 'The demo');
    await Promise.all(clusters.map((cluster) => applyRbac(cluster, config)));
    const client = async (name: string) =>
      clusters.find(({ settings }) => settings.name === name)?.product ??
      Promise.reject(new Error(`The demo has no cluster ${name}`));
    const [auditLog] = clusters.map(({ settings, auditLog }) => ({ cluster: settings.name, path: auditLog }));
    const publish = async (events: readonly TrailEvent[]) => {
      for (const event of events) {
        if (this.trail.some(({ detail }) => detail.eventId === event.detail.eventId)) continue;
        this.trail.push(event);
        this.timeline.say('quota-surge', `${event.type}: ${event.detail.message}`, 'bold');
      }
    };
    const telemetry: Telemetry = {
      log: (level, message) => level !== 'info' && this.timeline.say('quota-surge', message, 'red'),
      count() {},
    };
    const runner = await startRunner({ clients: { config, client }, trail: { publish }, telemetry, auditLog });
    this.cleanUps.push(runner.stop);
  }
}

/** `settings` is the cluster's entry in quota-surge's configuration. */
export type DemoCluster = Sandbox & { product: KubeClient; settings: { name: string; [key: string]: unknown } };
