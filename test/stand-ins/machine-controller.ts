import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { addNode } from '../../sandbox/kubelet.js';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import type { Resource } from '../../shared/kube/resources.js';
import { childrenOf, controlledBy, StandIn } from '../support/stand-in.js';
import type { TestNamespace } from '../support/test-namespace.js';
import type { MachineSystem } from './machine-systems.js';

const DRAIN_MS = 400;

export const isDeleting = ({ metadata }) => metadata.deletionTimestamp !== undefined;
const total = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const suffix = () => randomBytes(3).toString('hex').slice(1);

/**
 * Rolls MachineDeployments as Cluster API and Gardener document it. A draining machine counts against the surge, a
 * rollback gives an old set the next revision, and a set that was refused a Machine backs off until it is updated.
 */
export class MachineController extends StandIn {
  /** The last answer of admission, once it has refused something. */
  denial: string | undefined;
  private held = { boot: false, drain: false };
  private readonly drainingSince = new Map<string, number>();

  /** Nodes are made in `nodes`, if it is given. */
  constructor(
    ns: TestNamespace,
    protected readonly system: MachineSystem,
    private readonly nodes?: KubeClient,
    watched: Resource[] = [],
  ) {
    super(ns, [system.api.deployments, system.api.sets, system.api.machines, ...watched]);
  }

  /** Keeps new machines from booting, or deleted ones from finishing their drain. */
  hold({ boot = false, drain = false }) {
    this.held = { boot, drain };
    this.requeue();
  }

  /** Whether the machine's infrastructure is up. */
  protected async provision(_machine): Promise<boolean> {
    return true;
  }

  protected async release(_machine): Promise<void> {}

  protected async reconcile() {
    const { api } = this.system;
    const [deployments, sets, machines] = await Promise.all(
      [api.deployments, api.sets, api.machines].map((resource) => this.ns.list(resource)),
    );
    for (const deployment of deployments) await this.roll(deployment, childrenOf(deployment, sets), machines);
    for (const machine of machines) await (isDeleting(machine) ? this.drain(machine) : this.boot(machine));
  }

  private async roll(deployment, sets, machines) {
    const { api, nodeOf, strategyOf } = this.system;
    const newest = await this.newestSet(deployment, sets);
    const older = sets.filter((set) => set !== newest);
    const own = (set) => childrenOf(set, machines);
    const available = (set) => own(set).filter((machine) => nodeOf(machine) && !isDeleting(machine)).length;
    const { replicas } = deployment.spec;
    const { maxSurge, maxUnavailable } = strategyOf(deployment.spec);
    const all = [...older, newest];

    const room = replicas + maxSurge - total(all.map((set) => Math.max(set.spec.replicas, own(set).length)));
    await this.scale(newest, Math.min(replicas, newest.spec.replicas + Math.max(0, room)));
    let spare = total(all.map((set) => Math.min(set.spec.replicas, available(set)))) - (replicas - maxUnavailable);
    for (const set of older) {
      const healthy = Math.min(set.spec.replicas, available(set));
      const fewer = Math.min(healthy, Math.max(0, spare));
      await this.scale(set, healthy - fewer);
      spare -= fewer;
    }

    for (const set of all) await this.fill(set, own(set), available(set));
    await this.setStatus(api.deployments, deployment, {
      observedGeneration: deployment.metadata.generation,
      replicas: total(all.map((set) => own(set).length)),
      [this.system.updatedField]: own(newest).length,
      availableReplicas: total(all.map(available)),
    });
  }

  private async newestSet(deployment, sets) {
    const { api, revisionAnnotation } = this.system;
    const { clusterName, selector, template } = deployment.spec;
    const revisionOf = (set) => Number(set.metadata.annotations[revisionAnnotation]);
    const latest = Math.max(0, ...sets.map(revisionOf));
    const annotations = { [revisionAnnotation]: String(latest + 1) };
    const match = sets.find((set) => isDeepStrictEqual(set.spec.template, template));
    if (match && revisionOf(match) === latest) return match;
    if (match)
      return Object.assign(match, await this.ns.patch(api.sets, match.metadata.name, { metadata: { annotations } }));
    const name = `${deployment.metadata.name}-${suffix()}`;
    return this.ns.create(api.sets, {
      metadata: { name, annotations, ownerReferences: controlledBy(api.deployments, deployment) },
      spec: { clusterName, selector, template, replicas: 0 },
    });
  }

  private async scale(set, replicas: number) {
    if (set.spec.replicas === replicas) return;
    Object.assign(set, await this.ns.patch(this.system.api.sets, set.metadata.name, { spec: { replicas } }));
  }

  private async fill(set, machines, availableReplicas: number) {
    const { api, nodeOf, machineSpec, setStatus } = this.system;
    const bootedFirst = machines.filter((each) => !isDeleting(each)).sort((a, b) => !nodeOf(a) - !nodeOf(b));
    for (const { metadata } of bootedFirst.slice(set.spec.replicas)) await this.ns.delete(api.machines, metadata.name);

    let denial: string | undefined;
    for (let count = machines.length; count < set.spec.replicas && !denial; count += 1) {
      const name = `${set.metadata.name}-${suffix()}`;
      const metadata = { name, finalizers: ['stand-in.test/drain'], ownerReferences: controlledBy(api.sets, set) };
      denial = await this.attempt(set, () => this.ns.create(api.machines, { metadata, spec: machineSpec(set, name) }));
    }
    const counts = { observedGeneration: set.metadata.generation, replicas: machines.length, availableReplicas };
    await this.setStatus(api.sets, set, { ...counts, ...setStatus(denial) });
    this.denial = denial ?? this.denial;
  }

  private async boot(machine) {
    const { api, nodeOf, joined } = this.system;
    if (nodeOf(machine) || !(await this.provision(machine)) || this.held.boot) return;
    const node = `${this.ns.name}-${machine.metadata.name}`;
    if (this.nodes) await addNode(this.nodes, node);
    const patch = joined(node);
    await this.ns.patch(api.machines, machine.metadata.name, patch, patch.status && 'status');
  }

  private async drain(machine) {
    const { name, uid } = machine.metadata;
    const since = this.drainingSince.get(uid) ?? Date.now();
    this.drainingSince.set(uid, since);
    if (this.held.drain) return;
    if (Date.now() < since + DRAIN_MS) return this.requeue(DRAIN_MS);
    await this.release(machine);
    await this.ns.patch(this.system.api.machines, name, { metadata: { finalizers: null } });
  }
}
