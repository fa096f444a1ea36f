import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { startKubermatic, USER_RESOURCES } from '../../sandbox/kubermatic/kubermatic.js';
import { machineDeployment, projectQuota } from '../../sandbox/kubermatic/manifests.js';
import { DEPLOYMENTS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { MACHINE_DEPLOYMENTS, MACHINES } from '../../shared/platforms/kubermatic/pools.js';
import { PROJECT_QUOTAS } from '../../shared/platforms/kubermatic/project-quota.js';
import { QUOTA_KINDS } from '../../shared/platforms/platforms.js';
import { ALLOCATED, BUDGET, CozystackQuotas } from '../stand-ins/cozystack-quotas.js';
import { startOpenShift } from '../stand-ins/openshift-quotas.js';
import { useCluster } from '../support/cluster.js';
import { inNamespace, overdueLease } from '../support/command-line.js';
import { installCrds } from '../support/crds.js';
import { startFaultProxy } from '../support/fault-proxy.js';
import { vsphere } from '../support/kubermatic.js';
import { createClusterQuota } from '../support/openshift.js';
import { type Product, startProduct } from '../support/product.js';
import { TestNamespace } from '../support/test-namespace.js';
import { until } from '../support/until.js';
import { watchQuota } from '../support/watched-quota.js';

const { cluster, it } = useCluster();
let kubermatic: Awaited<ReturnType<typeof startKubermatic>>;
let stopOpenShift: () => Promise<void>;

// One API server is every system here, and both Kubermatic's master and its user cluster.
beforeAll(async () => {
  const { sandbox } = cluster;
  await Promise.all([
    installCrds(sandbox, 'kubermatic', [PROJECT_QUOTAS]),
    installCrds(sandbox, 'machine-controller', USER_RESOURCES),
  ]);
  [kubermatic, stopOpenShift] = await Promise.all([startKubermatic(sandbox, sandbox), startOpenShift(sandbox)]);
});
afterAll(() => Promise.all([kubermatic?.stop(), stopOpenShift?.()]));

/** Two replicas of 2 CPU with maxSurge 1, so 4 CPU at rest and 6 at the peak. */
function deploymentIn(ns: TestNamespace) {
  return {
    name: 'deployment/web',
    create: () => ns.deploy({ replicas: 2 }),
    roll: (annotations = {}) => ns.roll({ annotations }),
    finished: () => ns.finished(),
    remove: () => ns.delete(DEPLOYMENTS, 'web'),
  };
}

/** The same in machines. */
function poolIn(ns: TestNamespace) {
  const finished = () =>
    until(async () => {
      const { template } = (await ns.get(MACHINE_DEPLOYMENTS, 'web')).spec;
      const isUpdated = ({ metadata, status }) =>
        status && metadata.annotations?.forceRestart === template.metadata.annotations?.forceRestart;
      const machines = await ns.list(MACHINES);
      return machines.length === 2 && machines.every(isUpdated);
    });
  return {
    name: 'machinedeployment/web',
    create: () =>
      ns.create(MACHINE_DEPLOYMENTS, machineDeployment({ name: 'web', replicas: 2, ...vsphere(2) })).then(finished),
    roll: (annotations = {}) =>
      ns.patch(MACHINE_DEPLOYMENTS, 'web', {
        spec: { template: { metadata: { annotations: { forceRestart: '1', ...annotations } } } },
      }),
    finished,
    remove: () => ns.delete(MACHINE_DEPLOYMENTS, 'web'),
  };
}

/** Each `setUp` creates an opted-in quota of 4 CPU, written as 004, and returns it with the workload's namespace. */
const KINDS = [
  {
    title: 'a ResourceQuota',
    kind: 'ResourceQuota',
    async setUp({ createNamespace, id, onTestFinished }) {
      const ns = await createNamespace(`plain-${id}`);
      await ns.quota({ 'requests.cpu': '004' });
      const address = { sandbox: ns.sandbox, resource: RESOURCE_QUOTAS, namespace: ns.name, name: 'compute' };
      return { ns, quota: await watchQuota(address, onTestFinished) };
    },
  },
  {
    title: 'a Cozystack tenant-quota',
    kind: 'ResourceQuota',
    async setUp({ createNamespace, id, onTestFinished }) {
      const [root, ns] = await Promise.all([`tenant-${id}`, `tenant-${id}-app`].map(createNamespace));
      await ns.optOut();
      await root.quota({ 'requests.cpu': '004' }, { name: BUDGET });
      await new CozystackQuotas(root, [root, ns], []).start(onTestFinished);
      await until(async () => (await ns.get(RESOURCE_QUOTAS, ALLOCATED))?.status?.used);
      const address = { sandbox: ns.sandbox, resource: RESOURCE_QUOTAS, namespace: root.name, name: BUDGET };
      return { ns, quota: await watchQuota(address, onTestFinished) };
    },
  },
  {
    title: 'a Kubermatic project quota',
    kind: 'KubermaticQuota',
    key: 'cpu',
    workloadIn: poolIn,
    async setUp({ createNamespace, id, onTestFinished }) {
      const ns = await createNamespace(`machines-${id}`);
      await ns.optOut();
      const { metadata } = await ns.sandbox.admin.create(PROJECT_QUOTAS, {}, projectQuota(id, { cpu: '004' }));
      kubermatic.quotas.projects.set(ns.name, id);
      await until(() => kubermatic.quotas.findSeedCopy(id));
      const address = { sandbox: ns.sandbox, resource: PROJECT_QUOTAS, name: metadata.name };
      return { ns, quota: await watchQuota({ ...address, limitsPath: ['spec', 'quota'] }, onTestFinished) };
    },
  },
  {
    title: 'an OpenShift ClusterResourceQuota',
    kind: 'ClusterResourceQuota',
    async setUp({ createNamespace, id, onTestFinished }) {
      const members = await Promise.all([`project-${id}`, `project-${id}-empty`].map(createNamespace));
      await Promise.all(members.map((ns) => ns.optOut()));
      // No namespace could have this name, and a signal has no room for all of it.
      const name = `${id}.${'long-'.repeat(14)}name`;
      const quota = await createClusterQuota(members, { 'requests.cpu': '004' }, onTestFinished, { name });
      return { ns: members[0], quota };
    },
  },
];

/**
 * Runs one test for all kinds at once, beside one product that serves the whole cluster, as a deployed one does.
 * `rule` is for a proxy between that product and the API server.
 */
function forEveryKind(title: string, test, rule = undefined) {
  describe(title, () => {
    const id = randomBytes(4).toString('hex');
    const machines = { master: 'sandbox', project: id, namespace: `machines-${id}` };
    const settings = { clusters: [{ name: 'sandbox', kubermatic: machines }] };
    let product: Product;
    let config: string;
    beforeAll(async () => {
      const { sandbox } = cluster;
      config = join(sandbox.directory, `${id}.yaml`);
      await writeFile(config, JSON.stringify(settings));
      const proxy = rule && (await startFaultProxy(sandbox, rule));
      product = await startProduct(sandbox, { settings, kubeconfig: sandbox.kubeconfigFor('product', proxy?.url) });
      return () => product.stop().then(proxy?.close);
    });

    it.concurrent.for(KINDS)('$title', async (row, { onTestFinished, onTestFailed }) => {
      const { kind, key = 'requests.cpu', workloadIn = deploymentIn } = row;
      onTestFailed(() => console.error(product.logs.join('\n')));
      const createNamespace = async (name: string) => {
        const ns = await TestNamespace.create(cluster.sandbox, name);
        onTestFinished(() => ns.close());
        return ns;
      };
      const { ns, quota } = await row.setUp({ createNamespace, id, onTestFinished });
      const events = (type) => product.events(type).filter(({ namespace }) => namespace === ns.name);
      const run = async (...args: string[]) => {
        const { code, stdout, stderr } = await inNamespace(ns, ...args, '--config', config, '-o', 'json');
        expect([code, stderr], stdout).toEqual([0, '']);
        return JSON.parse(stdout);
      };
      await test({ ns, kind, key, quota, workload: workloadIn(ns), events, run });
    });
  });
}

it('the contract has a row for every quota kind', () => {
  expect(new Set(KINDS.map(({ kind }) => kind))).toEqual(new Set(QUOTA_KINDS.map(({ name }) => name)));
});

forEveryKind(
  'a rollout is lent its peak, and the owner gets back its text and its field',
  async ({ key, quota, workload, events }) => {
    const managers = quota.managers(key);
    await workload.create();

    await workload.roll();
    await workload.finished();
    await until(() => quota.wasLeased() && quota.isSettled());

    expect(quota.history(key)).toEqual(['004', '6', '004']);
    expect(managers).toHaveLength(1);
    expect(quota.managers(key)).toEqual(managers);
    expect(events('LeaseGranted')).toMatchObject([{ reason: 'SurgeNeeded', quota: quota.name }]);
    expect(events('LeaseRevoked')).toMatchObject([{ reason: 'RolloutComplete', quota: quota.name }]);
  },
);

forEveryKind('the owner’s edit during a lease is the new baseline', async ({ key, quota, workload, events }) => {
  await workload.create();
  await workload.roll({ [START_MS_ANNOTATION]: NEVER });
  await until(() => quota.hasLeases(1));

  await quota.setLimits({ [key]: '5' });
  await until(() => quota.history(key).length === 4 && quota.hasLeases(1));
  await workload.remove();
  await until(() => quota.isSettled());

  expect(quota.history(key)).toEqual(['004', '6', '5', '6', '5']);
  expect(events('LeaseRevoked')).toMatchObject([{ reason: 'WorkloadDeleted', limitsAfter: { [key]: '5' } }]);
});

forEveryKind(
  'an overdue lease ends when nothing but quotas can be read',
  async ({ ns, key, quota, events }) => {
    const metadata = overdueLease(key, { cluster: 'sandbox', namespace: ns.name });
    await quota.setLimits({ [key]: '8' }, { metadata });

    await until(() => quota.wasLeased() && quota.isSettled());

    expect(quota.history(key)).toEqual(['004', '8', '6']);
    expect(events('LeaseRevoked')).toMatchObject([{ leaseId: 'old', reason: 'Expired' }]);
  },
  ({ path }) => (/resourcequotas|^\/apis\/[^/]+\/[^/?]+(\?|$)/.test(path) ? undefined : { status: 403 }),
);

forEveryKind(
  'status, explain and check show a lease, and revoke ends it',
  async ({ ns, kind, key, quota, workload, events, run }) => {
    await workload.create();
    await workload.roll({ [START_MS_ANNOTATION]: NEVER });
    await until(() => quota.hasLeases(1));
    const [{ leaseId }] = events('LeaseGranted');
    const lease = { id: leaseId, namespace: ns.name, quota: quota.name, added: { [key]: '2' }, way: 'spec' };

    expect(await run('status')).toMatchObject({
      leases: [lease],
      quotas: [{ kind, name: quota.name, mode: 'enforce', baseline: { [key]: '004' }, limits: { [key]: '6' } }],
    });
    expect(await run('explain', workload.name)).toMatchObject({
      decision: { action: 'leased' },
      leases: [lease],
      quotas: [{ name: quota.name }],
    });
    const { findings } = (await run('check')).sections[0];
    expect(findings.filter(({ result }) => result !== 'pass')).toEqual([]);
    expect(findings.find(({ check }) => check === 'namespaces').message).toContain(ns.name);

    expect(await run('revoke', workload.name)).toMatchObject({ revoked: [lease] });
    await until(() => events('LeaseRefused').some(({ reason }) => reason === 'RevokedByOperator'));
    await until(() => quota.isSettled());
    expect(events('LeaseRevoked')).toMatchObject([{ leaseId, reason: 'RevokedByOperator' }]);
    expect(quota.history(key)).toEqual(['004', '6', '004']);
  },
);
