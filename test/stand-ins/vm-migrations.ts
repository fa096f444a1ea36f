import { hasStatus } from '../../shared/kube/kube-error.js';
import { EVENTS, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { VM_MIGRATIONS } from '../../shared/platforms/kubevirt/vm-migration.js';
import { childrenOf, controlledBy, StandIn } from '../support/stand-in.js';
import type { TestNamespace } from '../support/test-namespace.js';

export const VMIS = { ...VM_MIGRATIONS, plural: 'virtualmachineinstances', kind: 'VirtualMachineInstance' };
const MIGRATION_UID = 'kubevirt.io/migrationJobUID';

/**
 * Stands in for KubeVirt's migration controller. A launcher pod asks for what its VMI does, with no overhead. Like
 * KubeVirt it watches quotas, and tries a refused migration again at once when one changes.
 */
export class VmMigrations extends StandIn {
  private holdsSources = false;

  constructor(ns: TestNamespace) {
    super(ns, [VM_MIGRATIONS, PODS, RESOURCE_QUOTAS]);
  }

  /** While this is on, the source pod of a migration that has succeeded keeps running. */
  holdSources(hold: boolean) {
    this.holdsSources = hold;
    this.requeue();
  }

  launch(vmi, labels = {}) {
    const { name } = vmi.metadata;
    return this.ns.create(PODS, {
      metadata: {
        generateName: `virt-launcher-${name}-`,
        labels: { 'kubevirt.io': 'virt-launcher', ...labels },
        annotations: { ...vmi.metadata.annotations, 'kubevirt.io/domain': name },
        ownerReferences: controlledBy(VMIS, vmi),
      },
      spec: { containers: [{ name: 'compute', image: 'virt-launcher', resources: vmi.spec.domain.resources }] },
    });
  }

  protected async reconcile() {
    const pods = (await this.ns.list(PODS)).filter(({ status }) => !['Succeeded', 'Failed'].includes(status.phase));
    for (const migration of await this.ns.list(VM_MIGRATIONS)) {
      const vmi = await this.ns.get(VMIS, migration.spec.vmiName);
      await this.sync(migration, vmi, childrenOf(vmi, pods));
    }
  }

  private async sync(migration, vmi, pods) {
    const target = pods.find(({ metadata }) => metadata.labels[MIGRATION_UID] === migration.metadata.uid);
    const source = pods.find((pod) => pod !== target);
    const { phase } = migration.status ?? {};
    if (phase === 'Failed') return target && this.end(target, 'Failed');
    if (phase === 'Succeeded') {
      const isSource = source && target && source.metadata.resourceVersion - target.metadata.resourceVersion < 0;
      return isSource && !this.holdsSources && this.end(source, 'Succeeded');
    }
    if (!target) return this.createTarget(migration, vmi);
    const isReady = target.status.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');
    await this.setStatus(VM_MIGRATIONS, migration, { phase: isReady ? 'Succeeded' : 'Scheduling', conditions: null });
  }

  /** The denial's text goes into an Event on the VMI. The migration's condition has none. */
  private async createTarget(migration, vmi) {
    try {
      await this.launch(vmi, { [MIGRATION_UID]: migration.metadata.uid });
    } catch (error) {
      if (!hasStatus(error, 403)) throw error;
      const [{ controller, ...involved }] = controlledBy(VMIS, vmi);
      await this.ns.create(EVENTS, {
        metadata: { generateName: `${involved.name}.` },
        involvedObject: { ...involved, namespace: this.ns.name },
        reason: 'FailedCreate',
        message: `Error creating pod: ${error.message}`,
        lastTimestamp: new Date().toISOString(),
      });
      const conditions = [{ type: 'migrationRejectedByResourceQuota', status: 'True' }];
      await this.setStatus(VM_MIGRATIONS, migration, { phase: 'Pending', conditions });
    }
  }

  private end({ metadata }, phase: string) {
    return this.ns.patch(PODS, metadata.name, { status: { phase } }, 'status');
  }
}
