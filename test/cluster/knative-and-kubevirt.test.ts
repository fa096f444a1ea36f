import { beforeAll, describe, expect } from 'vitest';
import { parseQuantity } from '../../shared/domain/quantity.js';
import { RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { KNATIVE_ROUTES, KNATIVE_SERVICES } from '../../shared/platforms/knative/knative-service.js';
import { VM_MIGRATIONS } from '../../shared/platforms/kubevirt/vm-migration.js';
import { useCluster } from '../support/cluster.js';
import { contract } from '../support/contract.js';
import { installCrds } from '../support/crds.js';
import { GPUS, startKnativeService } from '../support/knative-service.js';
import { until } from '../support/until.js';
import { MIGRATION_CRDS, startVirtualMachines } from '../support/virtual-machines.js';

const { cluster, it } = useCluster();
beforeAll(async () => {
  await installCrds(cluster.sandbox, 'knative-serving', [KNATIVE_SERVICES, KNATIVE_ROUTES]);
  await installCrds(cluster.sandbox, 'kubevirt', MIGRATION_CRDS);
});

contract(it, 'Knative Service with min-scale 2', async (ns, onTestFinished) => ({
  kind: 'Service',
  limits: { [GPUS]: { baseline: '2', peak: '4' } },
  start: () => ns.start({ policy: { extendedResources: ['nvidia.com/gpu'] } }),
  ...(await startKnativeService(ns, onTestFinished)),
}));

contract(it, 'KubeVirt migration, where a scale-up is a hot-plug of memory', async (ns, onTestFinished) => {
  const vms = await startVirtualMachines(ns, onTestFinished);
  const limits = { 'requests.memory': { baseline: '8Gi', peak: '12Gi' } };
  return { kind: VM_MIGRATIONS.kind, limits, ...vms, scaleUp: () => vms.hotPlug('6Gi') };
});

describe.concurrent('a KubeVirt migration', () => {
  it('is lent the bytes that it lacks, until the source pod is released', async ({ ns, onTestFinished }) => {
    const vms = await startVirtualMachines(ns, onTestFinished, { count: 3, memory: '17405661185', quota: '64Gi' });
    expect((await ns.get(RESOURCE_QUOTAS, 'compute')).status.used).toEqual({ 'requests.memory': '52216983555' });
    vms.kubevirt.holdSources(true);
    const product = await ns.start({ followAuditLog: false });
    await vms.roll();
    await until(vms.isFinished);
    await ns.looks();
    const raised = (await ns.limits())['requests.memory'];
    expect(parseQuantity(raised) - parseQuantity('64Gi')).toBe(parseQuantity('903168004'));

    vms.kubevirt.holdSources(false);
    await ns.settled();
    expect(await ns.history('requests.memory')).toEqual(['64Gi', raised, '64Gi']);
    expect(product.story()).toEqual(['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete']);
    expect((await ns.productWrites()).filter(({ objectRef }) => objectRef.resource !== 'resourcequotas')).toEqual([]);
  });
});
