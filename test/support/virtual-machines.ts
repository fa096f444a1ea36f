import { PODS } from '../../shared/kube/resources.js';
import { VM_MIGRATIONS } from '../../shared/platforms/kubevirt/vm-migration.js';
import { VMIS, VmMigrations } from '../stand-ins/vm-migrations.js';
import { until } from './until.js';

export const MIGRATION_CRDS = [VMIS, VM_MIGRATIONS].map((resource) => ({ ...resource, status: false }));

/** Running VMs of one size, of which `vm-0` is to migrate. */
export async function startVirtualMachines(ns, onTestFinished, { count = 2, memory = '4Gi', quota = '8Gi' } = {}) {
  const domain = (size: string) => ({ devices: {}, resources: { requests: { memory: size } } });
  await ns.quota({ 'requests.memory': quota });
  const kubevirt = await new VmMigrations(ns).start(onTestFinished);
  for (let index = 0; index < count; index++)
    await kubevirt.launch(
      await ns.create(VMIS, { metadata: { name: `vm-${index}` }, spec: { domain: domain(memory) } }),
    );
  await until(async () => (await ns.list(PODS)).every(({ status }) => status.phase === 'Running'));

  const status = async () => (await ns.get(VM_MIGRATIONS, 'move')).status;
  const roll = () => ns.create(VM_MIGRATIONS, { metadata: { name: 'move' }, spec: { vmiName: 'vm-0' } });
  return {
    kubevirt,
    roll,
    hotPlug: (size: string) => ns.patch(VMIS, 'vm-0', { spec: { domain: domain(size) } }).then(roll),
    blocked: () => until(async () => (await status()).conditions),
    isFinished: async () => (await status()).phase === 'Succeeded',
  };
}
