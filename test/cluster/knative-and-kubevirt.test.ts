import { beforeAll, describe, expect } from 'vitest';
import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { parseQuantity } from '../../shared/domain/quantity.js';
import { DEPLOYMENTS, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { KNATIVE_ROUTES, KNATIVE_SERVICES } from '../../shared/platforms/knative/knative-service.js';
import { VM_MIGRATIONS } from '../../shared/platforms/kubevirt/vm-migration.js';
import { KnativeServing, MIN_SCALE } from '../stand-ins/knative-serving.js';
import { VMIS, VmMigrations } from '../stand-ins/vm-migrations.js';
import { useCluster } from '../support/cluster.js';
import { contract } from '../support/contract.js';
import { installCrds } from '../support/crds.js';
import { controlledBy } from '../support/stand-in.js';
import { until } from '../support/until.js';

const { cluster, it } = useCluster();
beforeAll(async () => {
  await installCrds(cluster.sandbox, 'knative-serving', [KNATIVE_SERVICES, KNATIVE_ROUTES]);
  await installCrds(
    cluster.sandbox,
    'kubevirt',
    [VMIS, VM_MIGRATIONS].map((resource) => ({ ...resource, status: false })),
  );
});

const GPUS = 'requests.nvidia.com/gpu';
/** The contract follows the audit log. The other tests show that the sweep alone finds these workloads. */
const bySweep = { followAuditLog: false };
const withGpus = { policy: { extendedResources: ['nvidia.com/gpu'] } };
const LEASED = ['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete'];

/** A Service `web` at rest on its revision `web-1`. Each pod has one GPU, and the quota has two. */
async function knativeService(ns, onTestFinished, minScale = '2') {
  const template = (name: string, annotations = {}) => ({
    metadata: { name, annotations: { [MIN_SCALE]: minScale, ...annotations } },
    spec: { containers: [{ image: name, resources: { limits: { 'nvidia.com/gpu': '1' } } }] },
  });
  const serves = async (revision: string) =>
    (await ns.get(KNATIVE_SERVICES, 'web')).status?.traffic?.[0]?.revisionName === revision;
  const roll = (annotations = {}, traffic = undefined) =>
    ns.patch(KNATIVE_SERVICES, 'web', { spec: { template: template('web-2', annotations), traffic } });

  await ns.quota({ [GPUS]: '2' });
  const knative = await new KnativeServing(ns).start(onTestFinished);
  await ns.create(KNATIVE_SERVICES, { metadata: { name: 'web' }, spec: { template: template('web-1') } });
  await until(() => serves('web-1'));
  return {
    knative,
    roll,
    serves,
    scaleUp: async () => knative.setLoad('web-1', 3),
    blocked: () => until(async () => JSON.stringify(await ns.list(DEPLOYMENTS)).includes('exceeded quota')),
    isFinished: () => serves('web-2'),
  };
}

contract(it, 'Knative Service with min-scale 2', async (ns, onTestFinished) => ({
  kind: 'Service',
  limits: { [GPUS]: { baseline: '2', peak: '4' } },
  start: () => ns.start(withGpus),
  ...(await knativeService(ns, onTestFinished)),
}));

describe.concurrent('a Knative Service', () => {
  const split = [
    { revisionName: 'web-1', percent: 50 },
    { latestRevision: true, percent: 50 },
  ];
  const routeToOld = { metadata: { name: 'legacy' }, spec: { traffic: [{ revisionName: 'web-1', percent: 100 }] } };

  it.for([
    { title: 'GPUs that the policy does not list', options: {}, reason: 'ExtendedResourceNotListed' },
    { title: 'an old revision that stays in a traffic split', traffic: split, reason: 'ExceedsQuota' },
    { title: 'an old revision that another Route keeps', route: routeToOld, reason: 'ExceedsQuota' },
    { title: 'a min-scale that does not fit', annotations: { [MIN_SCALE]: '3' }, reason: 'ExceedsQuota' },
    {
      title: 'a ceiling that allows one of its two new pods',
      options: { policy: { ...withGpus.policy, maxIncreasePercent: 50 } },
      reason: 'CeilingTooLow',
    },
  ])(
    'is refused for $title',
    async ({ options = withGpus, annotations, traffic, route, reason }, { ns, onTestFinished }) => {
      const service = await knativeService(ns, onTestFinished);
      if (route) await ns.create(KNATIVE_ROUTES, route);
      const product = await ns.start({ ...bySweep, ...options });
      await service.roll(annotations, traffic);
      await until(() => product.story().length > 0);
      await ns.looks();

      expect(product.story()).toEqual([`LeaseRefused ${reason}`]);
      expect(product.events('LeaseRefused')[0].workload).toMatchObject({ kind: 'Service', revision: 'web-2' });
      expect(await ns.history(GPUS)).toEqual(['2']);
    },
  );

  it('is sized from its live Deployments, and is lent the way back to an earlier revision', async ({
    ns,
    onTestFinished,
  }) => {
    const service = await knativeService(ns, onTestFinished, '0');
    service.knative.setLoad('web-1', 2);
    service.knative.setLoad('web-2', 2);
    await ns.pods(2);
    const product = await ns.start({ ...bySweep, ...withGpus });
    await service.roll();
    await until(service.isFinished);
    await until(() => product.events('LeaseRevoked')[0]);
    await ns.finished('web-2-deployment');

    await ns.patch(KNATIVE_SERVICES, 'web', { spec: { traffic: [{ revisionName: 'web-1', percent: 100 }] } });
    await until(() => service.serves('web-1'));
    await until(() => product.events('LeaseRevoked')[1]);

    expect(product.events('LeaseGranted').map(({ workload }) => workload.revision)).toEqual(['web-2', 'web-1']);
    expect((await ns.history(GPUS)).slice(-3)).toEqual(['2', '4', '2']);
  });

  it('is lent one pod when its Deployment is rolled in place', async ({ ns, onTestFinished }) => {
    await knativeService(ns, onTestFinished);
    const product = await ns.start({ ...bySweep, ...withGpus });
    await ns.patch(DEPLOYMENTS, 'web-1-deployment', { spec: { template: { metadata: { annotations: { a: 'b' } } } } });
    await until(() => product.events('LeaseRevoked')[0]);

    expect(product.story()).toEqual(LEASED);
    expect(await ns.history(GPUS)).toEqual(['2', '3', '2']);
  });

  it('loses its lease when Knative gives up on the revision', async ({ ns, onTestFinished }) => {
    const service = await knativeService(ns, onTestFinished);
    const product = await ns.start({ ...bySweep, ...withGpus });
    await service.roll({ [START_MS_ANNOTATION]: NEVER });
    await ns.pods(3);
    service.knative.passProgressDeadline('web-2');
    await ns.settled();

    expect(product.story()).toEqual(['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutAborted']);
    expect(await ns.history(GPUS)).toEqual(['2', '4', '2']);
  });

  it('is neither funded nor woken at zero replicas, whatever its minimum says', async ({ ns, onTestFinished }) => {
    const service = await knativeService(ns, onTestFinished);
    service.knative.passProgressDeadline('web-2');
    await service.roll();
    await until(async () => (await ns.get(DEPLOYMENTS, 'web-2-deployment')).spec.replicas === 0);
    const product = await ns.start({ ...bySweep, ...withGpus });
    await ns.looks();

    expect(product.story()).toEqual([]);
    expect(await ns.productWrites()).toEqual([]);
  });
});

/** Running VMs of one size, of which `vm-0` is to migrate. */
async function virtualMachines(ns, onTestFinished, { count = 2, memory = '4Gi', quota = '8Gi' } = {}) {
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

contract(it, 'KubeVirt migration, where a scale-up is a hot-plug of memory', async (ns, onTestFinished) => {
  const vms = await virtualMachines(ns, onTestFinished);
  const limits = { 'requests.memory': { baseline: '8Gi', peak: '12Gi' } };
  return { kind: VM_MIGRATIONS.kind, limits, ...vms, scaleUp: () => vms.hotPlug('6Gi') };
});

describe.concurrent('a KubeVirt migration', () => {
  it('is lent the bytes that it lacks, until the source pod is released', async ({ ns, onTestFinished }) => {
    const vms = await virtualMachines(ns, onTestFinished, { count: 3, memory: '17405661185', quota: '64Gi' });
    expect((await ns.get(RESOURCE_QUOTAS, 'compute')).status.used).toEqual({ 'requests.memory': '52216983555' });
    vms.kubevirt.holdSources(true);
    const product = await ns.start(bySweep);
    await vms.roll();
    await until(vms.isFinished);
    await ns.looks();
    const raised = (await ns.limits())['requests.memory'];
    expect(parseQuantity(raised) - parseQuantity('64Gi')).toBe(parseQuantity('903168004'));

    vms.kubevirt.holdSources(false);
    await ns.settled();
    expect(await ns.history('requests.memory')).toEqual(['64Gi', raised, '64Gi']);
    expect(product.story()).toEqual(LEASED);
    expect((await ns.productWrites()).filter(({ objectRef }) => objectRef.resource !== 'resourcequotas')).toEqual([]);
  });

  it('is lent room for a target that is larger than its source, if that fits', async ({ ns, onTestFinished }) => {
    const vms = await virtualMachines(ns, onTestFinished, { quota: '10Gi' });
    await ns.start(bySweep);
    await vms.hotPlug('6Gi');
    await until(vms.isFinished);
    await ns.settled();

    expect(await ns.history('requests.memory')).toEqual(['10Gi', '14Gi', '10Gi']);
  });

  it('is lent room for the pod that attaches a hot-plugged disk too', async ({ ns, onTestFinished }) => {
    const vms = await virtualMachines(ns, onTestFinished, { count: 1, quota: '5Gi' });
    const [launcher] = await ns.list(PODS);
    const { spec } = ns.template({ resources: { requests: { memory: '1Gi' } } });
    await ns.create(PODS, { metadata: { name: 'hp-volume', ownerReferences: controlledBy(PODS, launcher) }, spec });
    const product = await ns.start(bySweep);
    await vms.roll();

    expect((await until(() => product.events('LeaseGranted')[0])).limitsAfter).toEqual({ 'requests.memory': '10Gi' });
  });

  it('loses its lease when it fails', async ({ ns, onTestFinished }) => {
    const vms = await virtualMachines(ns, onTestFinished);
    await ns.patch(VMIS, 'vm-0', { metadata: { annotations: { [START_MS_ANNOTATION]: NEVER } } });
    const product = await ns.start(bySweep);
    await vms.roll();
    await ns.pods(3);
    await ns.patch(VM_MIGRATIONS, 'move', { status: { phase: 'Failed' } });
    await ns.settled();

    expect(product.events('LeaseRevoked')).toMatchObject([{ reason: 'RolloutAborted' }]);
    expect(await ns.history('requests.memory')).toEqual(['8Gi', '12Gi', '8Gi']);
  });

  it('gets nothing while it is queued, or once it is over and its VM has restarted', async ({ ns, onTestFinished }) => {
    const vms = await virtualMachines(ns, onTestFinished);
    await vms.kubevirt.stop();
    for (const [index, phase] of ['Pending', 'Succeeded'].entries())
      await ns.create(VM_MIGRATIONS, {
        metadata: { name: `move-${index}` },
        spec: { vmiName: `vm-${index}` },
        status: { phase },
      });
    const product = await ns.start(bySweep);
    await ns.looks();

    expect(product.story()).toEqual([]);
  });
});
