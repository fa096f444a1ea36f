import { ControllerWrites } from '../../sandbox/machines/controller-writes.js';
import { hasStatus } from '../../shared/kube/kube-error.js';
import { formatApiVersion, type Resource } from '../../shared/kube/resources.js';
import type { TestNamespace } from './test-namespace.js';
import { watch } from './watch.js';

/** Where a back-off that doubles from 5 ms stands after 15 denials. No test waits as long, so a missing wake fails it. */
export const FIRST_BACK_OFF_MS = 5 * 2 ** 14;
/** Changes that come within this time share one pass. */
const GATHER_MS = 100;

/**
 * The base of a controller that stands in for one that cannot run here. `reconcile` makes one pass over the namespace,
 * from live objects. It runs after each change to a watched resource, and never twice at once.
 */
export abstract class StandIn {
  private readonly writes: ControllerWrites;
  private readonly stops: (() => void)[] = [];
  private passes = Promise.resolve();
  private isDue = false;
  private stopped = false;
  private fault: unknown;

  constructor(
    protected readonly ns: TestNamespace,
    private readonly watched: Resource[],
  ) {
    this.writes = new ControllerWrites(ns.kube, FIRST_BACK_OFF_MS);
  }

  protected abstract reconcile(): Promise<unknown>;

  /** Pass the test's `onTestFinished`. A fault in a pass is logged at once, and fails the test at its end. */
  async start(onTestFinished: (stop: () => Promise<void>) => void) {
    onTestFinished(() => this.stop());
    for (const resource of this.watched)
      this.stops.push(await watch(this.ns.sandbox, resource, this.ns.name, () => this.requeue()));
    return this;
  }

  async stop() {
    this.stopped = true;
    for (const stop of this.stops) stop();
    await this.passes;
    if (this.fault) throw this.fault;
  }

  /** Asks for another pass, for what time alone changes. */
  protected requeue(afterMs = 0) {
    if (afterMs > 0) return void setTimeout(() => this.requeue(), afterMs).unref();
    if (this.isDue) return;
    this.isDue = true;
    this.passes = this.passes.then(async () => {
      await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
      this.isDue = false;
      if (!this.stopped) await this.reconcile().catch((error) => this.failed(error));
    });
  }

  protected failed(error) {
    // The pass read an object that has since changed or gone, or the test has ended and closed its client.
    if (hasStatus(error, 404, 409) || error.transient) return this.requeue();
    console.error(error);
    this.fault ??= error;
  }

  /**
   * Runs `create` for `owner` and returns the denial, if admission refused it. From then on it returns that denial
   * without trying, until the back-off is over or someone else has updated `owner`.
   */
  protected attempt(owner, create: () => Promise<unknown>) {
    return this.writes.attempt(owner, create, (_denial, backOffMs) => this.requeue(backOffMs));
  }

  /** Merges these fields into the status if they differ; `null` removes one. This write cuts no back-off short. */
  protected setStatus(resource: Resource, object, status: object) {
    return this.writes.setStatus(resource, object, status);
  }
}

/** The `ownerReferences` of an object that this one controls. */
export function controlledBy(resource: Resource, { metadata: { name, uid } }) {
  return [{ apiVersion: formatApiVersion(resource), kind: resource.kind, name, uid, controller: true }];
}

export function childrenOf(owner, objects) {
  return objects.filter(({ metadata }) => metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid));
}
