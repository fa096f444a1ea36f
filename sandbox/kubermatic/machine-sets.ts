import { digest } from '../../shared/domain/digest.js';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import { hasStatus, ignoring } from '../../shared/kube/kube-error.js';
import { EVENTS } from '../../shared/kube/resources.js';
import { MACHINE_SETS, MACHINES } from '../../shared/platforms/kubermatic/pools.js';
import { type Machine, type MachineSet, referenceTo, setStatus } from './objects.js';

/** The real back-off doubles up to this. Starting here, a rollout that nobody wakes stays stuck. */
const BACK_OFF_MS = 1_000_000;

/** Keeps each set at its number of machines, not counting those that are being deleted. It never looks at a quota. */
export class MachineSetController {
  private readonly backOffs = new Map<string, { resourceVersion: string; untilMs: number }>();

  constructor(private readonly kube: KubeClient) {}

  async reconcile(set: MachineSet, machines: readonly Machine[]): Promise<void> {
    const staying = machines.filter(({ metadata }) => !metadata.deletionTimestamp);
    const ready = staying.filter(({ status }) => status);
    const readyFirst = [...ready, ...staying.filter(({ status }) => !status)];
    for (const { metadata } of readyFirst.slice(set.spec.replicas)) await this.kube.delete(MACHINES, metadata);
    if (staying.length < set.spec.replicas) await this.create(set, set.spec.replicas - staying.length);
    await setStatus(this.kube, MACHINE_SETS, set, { replicas: staying.length, availableReplicas: ready.length });
  }

  /** Only an update of the set cuts a back-off short. */
  private async create(set: MachineSet, count: number): Promise<void> {
    const { name, namespace, uid, resourceVersion } = set.metadata;
    const backOff = this.backOffs.get(uid);
    if (backOff?.resourceVersion === resourceVersion && Date.now() < backOff.untilMs) return;
    const metadata = {
      ...set.spec.template.metadata,
      generateName: `${name}-`,
      finalizers: ['sandbox.quota-surge.io/drain'],
      ownerReferences: [{ ...referenceTo(MACHINE_SETS, set), controller: true }],
    };
    try {
      for (let made = 0; made < count; made += 1)
        await this.kube.create(MACHINES, { namespace }, { metadata, spec: set.spec.template.spec });
    } catch (error) {
      if (!hasStatus(error, 400, 403)) throw error;
      await this.warn(set, `failed to sync Machineset replicas: ${error.message.replace(/^.*? answered \d+: /, '')}`);
      this.backOffs.set(uid, { resourceVersion, untilMs: Date.now() + BACK_OFF_MS });
    }
  }

  /** A message that was seen before renews its Event. */
  private async warn(set: MachineSet, message: string): Promise<void> {
    const { name, namespace } = set.metadata;
    const metadata = { namespace, name: `${name}.${digest(message)}` };
    const lastTimestamp = new Date().toISOString();
    if (await ignoring([404], this.kube.patch(EVENTS, metadata, { lastTimestamp }))) return;
    const involvedObject = { ...referenceTo(MACHINE_SETS, set), namespace };
    const event = { metadata, involvedObject, type: 'Warning', reason: 'ReconcileError', message, lastTimestamp };
    await this.kube.create(EVENTS, { namespace }, event);
  }
}
