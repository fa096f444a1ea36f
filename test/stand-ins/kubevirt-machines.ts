import { STOP_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { PERSISTENT_VOLUME_CLAIMS, PODS } from '../../shared/kube/resources.js';
import { CLUSTER_INSTANCE_TYPES, MACHINE_TEMPLATES } from '../../shared/platforms/kubevirt/machine-size.js';
import { DATA_VOLUMES, INSTANCES, VIRTUAL_MACHINES } from '../../shared/platforms/kubevirt/virtual-machines.js';
import { controlledBy } from '../support/stand-in.js';
import type { TestNamespace } from '../support/test-namespace.js';
import { isDeleting, MachineProvider } from './machine-provider.js';
import type { TestSystem } from './machine-systems.js';

/** Not the figure of the product's estimate, as on a cluster with settings of its own. */
const OVERHEAD_MI = 304;

/**
 * Adds Cluster API's KubeVirt provider, KubeVirt and CDI. A machine gets a VM, then a disk, then a launcher pod. Both
 * back off after a denial until the DataVolume is updated. A VM and its disk outlive their Machine until the pod has stopped.
 */
export class KubevirtMachines extends MachineProvider {
  constructor(ns: TestNamespace, system: TestSystem) {
    super(ns, system, undefined, [DATA_VOLUMES, PODS]);
  }

  protected override async reconcile() {
    await super.reconcile();
    for (const { metadata } of (await this.ns.list(VIRTUAL_MACHINES)).filter(isDeleting)) {
      const { name } = metadata;
      if (await this.ns.get(INSTANCES, name)) await this.ns.delete(INSTANCES, name);
      if (!(await this.ns.get(PODS, `virt-launcher-${name}`)))
        await this.ns.patch(VIRTUAL_MACHINES, name, { metadata: { finalizers: null } });
    }
  }

  protected override async release({ metadata: { name } }) {
    if (await this.ns.get(VIRTUAL_MACHINES, name)) await this.ns.delete(VIRTUAL_MACHINES, name);
  }

  protected override async provision(machine) {
    const { name } = machine.metadata;
    const pod = await this.ns.get(PODS, `virt-launcher-${name}`);
    if (pod) return pod.status.phase === 'Running';

    const vm = (await this.ns.get(VIRTUAL_MACHINES, name)) ?? (await this.createVm(machine));
    const volume = await this.fillDisk(vm);
    const instance = volume && ((await this.ns.get(INSTANCES, name)) ?? (await this.createInstance(vm)));
    if (!instance) return false;

    const owner = { metadata: { uid: instance.metadata.uid, resourceVersion: volume.metadata.resourceVersion } };
    const denial = await this.attempt(owner, () => this.ns.create(PODS, launcherPod(instance)));
    const message = `failed to create virtual machine pod: ${denial}`;
    const failure = { type: 'Synchronized', status: 'False', reason: 'FailedCreate', message };
    await this.setStatus(INSTANCES, instance, { conditions: denial ? [failure] : null });
    this.denial = denial ?? this.denial;
    return false;
  }

  private async createVm({ metadata: { name, ownerReferences } }) {
    const set = (await this.ns.list(this.system.api.sets)).find(
      ({ metadata }) => metadata.uid === ownerReferences[0].uid,
    );
    const template = await this.ns.get(MACHINE_TEMPLATES, set.spec.template.spec.infrastructureRef.name);
    const { spec } = template.spec.template.spec.virtualMachineTemplate;
    return this.ns.create(VIRTUAL_MACHINES, { metadata: { name, finalizers: ['stand-in.test/stop'] }, spec });
  }

  /** Returns the DataVolume once it has its claim. */
  private async fillDisk(vm) {
    const name = `${vm.metadata.name}-system`;
    const [{ spec }] = vm.spec.dataVolumeTemplates;
    const volume =
      (await this.ns.get(DATA_VOLUMES, name)) ??
      (await this.ns.create(DATA_VOLUMES, {
        metadata: { name, ownerReferences: controlledBy(VIRTUAL_MACHINES, vm) },
        spec,
      }));
    const claim = {
      metadata: { name, ownerReferences: controlledBy(DATA_VOLUMES, volume) },
      spec: { accessModes: ['ReadWriteMany'], ...spec.storage },
    };
    const denial = (await this.ns.get(PERSISTENT_VOLUME_CLAIMS, name))
      ? undefined
      : await this.attempt(volume, () => this.ns.create(PERSISTENT_VOLUME_CLAIMS, claim));
    const bound = denial ? { status: 'False', reason: 'ErrExceededQuota', message: denial } : { status: 'True' };
    await this.setStatus(DATA_VOLUMES, volume, { conditions: [{ type: 'Bound', ...bound }] });
    this.denial = denial ?? this.denial;
    return denial ? undefined : volume;
  }

  /** A VM whose instance type does not exist never starts. */
  private async createInstance(vm) {
    const { instancetype, template } = vm.spec;
    const type = instancetype && (await this.ns.get(CLUSTER_INSTANCE_TYPES, instancetype.name));
    if (instancetype && !type) return undefined;
    const size = type && { cpu: { sockets: type.spec.cpu.guest }, memory: type.spec.memory };
    return this.ns.create(INSTANCES, {
      metadata: { name: vm.metadata.name, ownerReferences: controlledBy(VIRTUAL_MACHINES, vm) },
      spec: { domain: { ...template.spec.domain, ...size } },
    });
  }
}

/** As under Cozystack: a tenth of each vCPU is requested, and the memory limit equals the request. */
export function launcherPod(instance) {
  const { name } = instance.metadata;
  const { cpu, memory } = instance.spec.domain;
  const vcpus = cpu.cores ?? cpu.sockets;
  const withOverhead = `${Number.parseInt(memory.guest, 10) * 1024 + OVERHEAD_MI}Mi`;
  const resources = {
    requests: { cpu: `${vcpus * 100}m`, memory: withOverhead },
    limits: { cpu: String(vcpus), memory: withOverhead },
  };
  return {
    metadata: {
      name: `virt-launcher-${name}`,
      labels: { 'kubevirt.io': 'virt-launcher' },
      annotations: { 'kubevirt.io/domain': name, [STOP_MS_ANNOTATION]: '1200' },
      ownerReferences: controlledBy(INSTANCES, instance),
    },
    spec: { containers: [{ name: 'compute', image: 'virt-launcher', resources }] },
  };
}
