import { setTimeout as sleep } from 'node:timers/promises';
import { KubeConfig } from '@kubernetes/client-node';
import { startRunner } from '../../cli/runner/runner.js';
import { parseConfig } from '../../shared/config.js';
import { mapValues } from '../../shared/domain/amounts.js';
import type { TrailEvent } from '../../shared/domain/trail-event.js';
import { KubeClient } from '../../shared/kube/kube-client.js';
import type { Telemetry } from '../../shared/services.js';
import { applyRbac } from '../apply-rbac.js';
import { type Sandbox, type SandboxOptions, startSandbox } from '../sandbox.js';
import type { Timeline } from './timeline.js';

const POLL_MS = 100;
const PATIENCE_MS = 120_000;

/** Tells one story. It resolves, with the closing line, only if the rollout finished and the quota is restored. */
export type Scenario = (stage: Stage) => Promise<string>;

/** What a scenario plays on: control planes, the product, and the timeline. */
export class Stage {
  readonly trail: TrailEvent[] = [];
  private readonly cleanUps: (() => unknown)[] = [];

  constructor(readonly timeline: Timeline) {}

  /** Has `close` call this, before all that was deferred earlier. */
  defer(cleanUp: () => unknown): void {
    this.cleanUps.unshift(cleanUp);
  }

  async close(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0)) await cleanUp();
  }

  async startSandbox(options: SandboxOptions): Promise<Sandbox> {
    const onProgress = (message: string) => {
      this.timeline.say('', message, 'dim');
      this.timeline.waitFor(message);
    };
    const sandbox = await startSandbox({ ...options, onProgress });
    this.defer(sandbox.stop);
    return sandbox;
  }

  clientFor(sandbox: Sandbox, identity: 'tenant' | 'product'): KubeClient {
    const kubeConfig = new KubeConfig();
    kubeConfig.loadFromFile(sandbox.kubeconfigFor(identity));
    const client = new KubeClient(kubeConfig, identity === 'tenant' ? { userAgent: 'demo' } : {});
    this.defer(() => client.close());
    return client;
  }

  /** Runs the product against these clusters, under its printed RBAC. It follows the first one's audit log. */
  async startProduct(sandboxes: Record<string, Sandbox>, settings: object = {}): Promise<void> {
    const config = parseConfig({ clusters: Object.keys(sandboxes).map((name) => ({ name })), ...settings }, 'The demo');
    await Promise.all(Object.values(sandboxes).map((sandbox) => applyRbac(sandbox, config)));
    const clients = mapValues(sandboxes, (sandbox) => this.clientFor(sandbox, 'product'));
    const client = async (name: string) =>
      clients[name] ?? Promise.reject(new Error(`The demo has no cluster ${name}`));

    const [auditLog] = Object.entries(sandboxes).map(([cluster, sandbox]) => ({ cluster, path: sandbox.auditLog }));
    const trail = { publish: async (events: readonly TrailEvent[]) => this.record(events) };
    const telemetry: Telemetry = {
      log: (level, message) => level !== 'info' && this.timeline.say('quota-surge', message, 'red'),
      count() {},
      flush() {},
    };
    this.defer((await startRunner({ clients: { config, client }, trail, telemetry, auditLog })).stop);
  }

  async until<T>(what: string, check: () => Promise<T | undefined | false> | T | undefined | false): Promise<T> {
    this.timeline.waitFor(what);
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const result = await check();
      if (result) return result;
    }
    throw new Error(`The demo gave up ${what}.`);
  }

  /** Shows a line whenever `draw` gives a new picture. Returns a function that draws once more, for a last word. */
  watch(draw: () => Promise<string>): () => Promise<void> {
    let shown = '';
    let drawing = Promise.resolve();
    const redraw = () => {
      drawing = drawing.then(async () => {
        const picture = await draw().catch(() => shown);
        if (picture !== shown) this.timeline.show('kubernetes', picture);
        shown = picture;
      });
      return drawing;
    };
    const timer = setInterval(redraw, 3 * POLL_MS);
    this.defer(() => {
      clearInterval(timer);
      return drawing;
    });
    return redraw;
  }

  /** The trail as a table, as it would reach EventBridge. */
  showTrail(): void {
    for (const { type, detail } of this.trail) {
      const changes = Object.entries(detail.limitsAfter ?? {}).map(
        ([key, after]) => `${key} ${detail.limitsBefore?.[key]} → ${after}`,
      );
      const who = detail.startedBy ? [`started by ${detail.startedBy}`] : [];
      this.timeline.say('trail', [type, detail.reason, ...changes, ...who].join(' · '));
    }
  }

  private record(events: readonly TrailEvent[]): void {
    for (const event of events) {
      if (this.trail.some(({ detail }) => detail.eventId === event.detail.eventId)) continue;
      this.trail.push(event);
      this.timeline.say('quota-surge', `${event.type}: ${event.detail.message}`, 'bold');
    }
  }
}
