import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { digest } from '../../shared/domain/digest.js';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import { ignoring } from '../../shared/kube/kube-error.js';
import { byController } from '../../shared/kube/metadata.js';
import { EVENTS, NODES, type Resource } from '../../shared/kube/resources.js';
import { addNode } from '../kubelet.js';
import { ControllerWrites } from './controller-writes.js';
import { type Machine, type MachineSystem, machineSchema, type Scalable, scalableSchema } from './machine-system.js';

const FINALIZER = 'sandbox.quota-surge.io/drain';
const strategySchema = z.object({ rollingUpdate: z.object({ maxSurge: z.number(), maxUnavailable: z.number() }) });

/** Stands in for the cloud. Each pass asks it about the machines that are booting or draining. */
interface Provider {
  isBooted(machine: Machine): Promise<boolean> | boolean;
  isDrained(machine: Machine): Promise<boolean> | boolean;
  onDenial?(denial: string, backOffMs: number): void;
  /** The cluster that the machines join. Without it, no Node is created. */
  nodes?: KubeClient;
}

/** Rolls MachineDeployments as their systems document it. Like the real controllers, it never reads a quota. */
export class MachineController {
  private readonly writes: ControllerWrites;

  constructor(
    private readonly kube: KubeClient,
    private readonly system: MachineSystem,
    private readonly provider: Provider,
  ) {
    this.writes = new ControllerWrites(kube, system.firstBackOffMs);
  }

  /** With no `namespace`, it covers all of them. */
  async reconcile(onError: (error: unknown) => void, namespace?: string): Promise<Machine[]> {
    const [deployments, sets, machines] = await Promise.all([
      this.kube.list(this.system.api.deployments, { namespace }, scalableSchema),
      this.kube.list(this.system.api.sets, { namespace }, scalableSchema),
      this.kube.list(this.system.api.machines, { namespace }, machineSchema),
    ]);
    const [findSets, findMachines] = [byController(sets), byController(machines)];
    const roll = (deployment: Scalable) => this.roll(deployment, findSets(deployment.metadata.uid), findMachines);
    await Promise.all(deployments.map((deployment) => roll(deployment).catch(onError)));
    for (const machine of machines) await this.bootOrDrain(machine).catch(onError);
    return machines;
  }

  private async roll(deployment: Scalable, sets: Scalable[], findMachines: (uid: string) => Machine[]): Promise<void> {
    const { api, buildSetStatus, countsDraining, readNode, readStrategy, updatedField } = this.system;
    const { maxSurge, maxUnavailable } = strategySchema.parse(readStrategy(deployment.spec)).rollingUpdate;
    const { replicas } = deployment.spec;
    const newest = await this.ensureNewestSet(deployment, sets);
    const older = sets.filter((set) => set !== newest);
    const total = (count: (set: Scalable) => number) => older.reduce((sum, set) => sum + count(set), count(newest));
    const staying = (set: Scalable) => findMachines(set.metadata.uid).filter((m) => !m.metadata.deletionTimestamp);
    const counted = (set: Scalable) => (countsDraining ? findMachines(set.metadata.uid) : staying(set)).length;
    const available = (set: Scalable) => Math.min(set.spec.replicas, staying(set).filter(readNode).length);

    // With 3 replicas, maxSurge 1 and maxUnavailable 0, there is room for 1 machine. Once it is available, 1 is spare.
    const room = replicas + maxSurge - total((set) => Math.max(set.spec.replicas, counted(set)));
    await this.scale(newest, Math.min(replicas, newest.spec.replicas + Math.max(0, room)));
    let spare = Math.max(0, total(available) - (replicas - maxUnavailable));
    for (const set of older) {
      const removed = Math.min(available(set), spare);
      spare -= removed;
      await this.scale(set, available(set) - removed);
    }

    for (const set of [...older, newest]) {
      const bootedFirst = staying(set).sort((a, b) => Number(!readNode(a)) - Number(!readNode(b)));
      for (const { metadata } of bootedFirst.slice(set.spec.replicas)) await this.kube.delete(api.machines, metadata);
      let denial: string | undefined;
      for (let count = counted(set); count < set.spec.replicas && !denial; count += 1)
        denial = await this.addMachine(set);
      const status = { replicas: counted(set), availableReplicas: available(set), ...buildSetStatus?.(denial) };
      await this.writes.setStatus(api.sets, set, { ...status, observedGeneration: set.metadata.generation });
    }
    const status = { replicas: total(counted), [updatedField]: counted(newest), availableReplicas: total(available) };
    const observedGeneration = deployment.metadata.generation;
    await this.writes.setStatus(api.deployments, deployment, { ...status, observedGeneration });
  }

  /** Finds or creates the set for the current template. After a rollback, that old set gets the next revision. */
  private async ensureNewestSet(deployment: Scalable, sets: Scalable[]): Promise<Scalable> {
    const { api, revisionAnnotation } = this.system;
    const { clusterName, selector, template } = deployment.spec;
    const readRevision = (set: Scalable) => Number(set.metadata.annotations[revisionAnnotation]);
    const latest = Math.max(0, ...sets.map(readRevision));
    const annotations = { [revisionAnnotation]: String(latest + 1) };
    const name = `${deployment.metadata.name}-${digest(template).slice(0, 5)}`;
    const match = sets.find((set) => set.metadata.name === name);
    if (match) return readRevision(match) === latest ? match : this.patchSet(match, { metadata: { annotations } });
    const metadata = { name, annotations, ownerReferences: [buildReference(api.deployments, deployment)] };
    const set = { metadata, spec: { clusterName, selector, template, replicas: 0 } };
    return scalableSchema.parse(await this.kube.create(api.sets, { namespace: deployment.metadata.namespace }, set));
  }

  private async scale(set: Scalable, replicas: number): Promise<void> {
    if (set.spec.replicas !== replicas) await this.patchSet(set, { spec: { replicas } });
  }

  private async patchSet(set: Scalable, patch: object): Promise<Scalable> {
    return Object.assign(set, scalableSchema.parse(await this.kube.patch(this.system.api.sets, set.metadata, patch)));
  }

  private addMachine(set: Scalable): Promise<string | undefined> {
    const { api, buildMachineSpec, buildDenialEvent } = this.system;
    const { namespace } = set.metadata;
    const name = `${set.metadata.name}-${randomUUID().slice(0, 5)}`;
    const owner = buildReference(api.sets, set);
    const metadata = { ...set.spec.template.metadata, name, ownerReferences: [owner], finalizers: [FINALIZER] };
    const create = () => this.kube.create(api.machines, { namespace }, { metadata, spec: buildMachineSpec(set, name) });
    return this.writes.attempt(set, create, async (denial, backOffMs) => {
      this.provider.onDenial?.(denial, backOffMs);
      if (!buildDenialEvent) return;
      // A repeated denial renews its Event.
      const address = { namespace, name: `${set.metadata.name}.${digest(denial)}` };
      const event = { ...buildDenialEvent(denial), type: 'Warning', lastTimestamp: new Date().toISOString() };
      if (await ignoring([404], this.kube.patch(EVENTS, address, event))) return;
      const involvedObject = { ...owner, controller: undefined, namespace };
      await this.kube.create(EVENTS, { namespace }, { metadata: address, involvedObject, ...event });
    });
  }

  private async bootOrDrain(machine: Machine): Promise<void> {
    const { api, readNode, buildJoinPatch } = this.system;
    const { nodes } = this.provider;
    const node = `${machine.metadata.namespace}-${machine.metadata.name}`;
    if (machine.metadata.deletionTimestamp) {
      if (!(await this.provider.isDrained(machine))) return;
      if (nodes) await ignoring([404], nodes.delete(NODES, { name: node }));
      await this.kube.patch(api.machines, machine.metadata, { metadata: { finalizers: null } });
    } else if (!readNode(machine) && (await this.provider.isBooted(machine))) {
      if (nodes) await ignoring([409], addNode(nodes, node));
      const { metadata, status } = buildJoinPatch(node);
      if (status) await this.writes.setStatus(api.machines, machine, status);
      if (metadata) await this.kube.patch(api.machines, machine.metadata, { metadata });
    }
  }
}

function buildReference({ group, version, kind }: Resource, { metadata: { name, uid } }: Scalable) {
  return { apiVersion: `${group}/${version}`, kind, name, uid, controller: true };
}
