import { afterAll, beforeAll, describe, expect } from 'vitest';
import { connect } from '../../cli/connect.js';
import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { findGroup, readSnapshot } from '../../shared/clusters/read-snapshot.js';
import { formatAmounts } from '../../shared/domain/amounts.js';
import { decide } from '../../shared/domain/decide/decide.js';
import { NAMESPACES, PERSISTENT_VOLUME_CLAIMS, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { INSTANCES } from '../../shared/platforms/kubevirt/virtual-machines.js';
import { VM_MIGRATIONS } from '../../shared/platforms/kubevirt/vm-migration.js';
import { ALLOCATED, BUDGET, CozystackQuotas } from '../stand-ins/cozystack-quotas.js';
import { launcherPod } from '../stand-ins/kubevirt-machines.js';
import { V1BETA1 } from '../stand-ins/machine-systems.js';
import { inNamespace } from '../support/command-line.js';
import { contract } from '../support/contract.js';
import { installCrds } from '../support/crds.js';
import { startFaultProxy } from '../support/fault-proxy.js';
import { countedSubject, launcherSubject, startKubevirtPool, useMachineCluster } from '../support/machine-pools.js';
import { type Product, startProduct } from '../support/product.js';
import { controlledBy } from '../support/stand-in.js';
import { TestNamespace } from '../support/test-namespace.js';
import { until } from '../support/until.js';

const { cluster, it } = useMachineCluster([V1BETA1], (sandbox) => installCrds(sandbox, 'kubevirt', [VM_MIGRATIONS]));

contract(it, 'Cluster API v1beta1, limited by a count', countedSubject(V1BETA1));
contract(
  it,
  'Cluster API v1beta1, with its VMs in another cluster',
  countedSubject(V1BETA1, { kind: 'KubevirtMachineTemplate' }),
);
contract(it, 'Cluster API v1beta1, refused a launcher pod', launcherSubject(V1BETA1));

contract(it, 'Cluster API v1beta1 with Cozystack’s strategy, refused a disk', async (ns, onTestFinished) => {
  await ns.quota({ 'limits.cpu': '3', 'requests.memory': '13200Mi', 'requests.storage': '60Gi' });
  const pool = await startKubevirtPool(ns, V1BETA1, onTestFinished, { replicas: 3, maxSurge: 10, maxUnavailable: 1 });
  // One old machine goes at once. All three new ones are asked for beside the other two.
  return pool.subject({
    'limits.cpu': { baseline: '3', peak: '5' },
    'requests.memory': { baseline: '13200Mi', peak: '22000Mi' },
    'requests.storage': { baseline: '60Gi', peak: '100Gi' },
  });
});

describe.concurrent('a KubeVirt pool', () => {
  it.for([
    { title: 'an instance type', next: 'u1.small' },
    { title: 'a domain', next: { cpu: { cores: 1 }, memory: { guest: '2Gi' } } },
  ])('is sized from $title until a denial says more', async ({ next }, { ns, onTestFinished }) => {
    await ns.quota({ 'limits.memory': '4400Mi', 'requests.storage': '20Gi' });
    const pool = await startKubevirtPool(ns, V1BETA1, onTestFinished, { replicas: 1, next });
    await pool.rollTo('v2');
    await pool.blocked();

    await ns.start();
    await pool.finished();
    await ns.settled();

    // 2048Mi of guest memory, with 268Mi of overhead by the formula and 304Mi in this cluster.
    expect(await ns.history('limits.memory')).toEqual(['4400Mi', '6716Mi', '6752Mi', '4400Mi']);
    const written = (await ns.productWrites()).map(({ objectRef }) => `${objectRef.resource}/${objectRef.subresource}`);
    expect(new Set(written)).toEqual(new Set(['resourcequotas/undefined', 'datavolumes/status']));
  });

  it.for([
    { title: 'larger machines, whatever the autoscaler’s annotations say', next: 'u1.large', reason: 'ExceedsQuota' },
    { title: 'an instance type that does not exist', next: 'u1.missing', reason: 'MachineSizeUnknown' },
  ])('is refused $title', async ({ next, reason }, { ns, onTestFinished }) => {
    await ns.quota({ 'limits.cpu': '1', 'requests.storage': '20Gi' });
    const annotations = { 'capacity.cluster-autoscaler.kubernetes.io/cpu': '1' };
    const pool = await startKubevirtPool(ns, V1BETA1, onTestFinished, { replicas: 1, next, annotations });
    const product = await ns.start();

    await pool.rollTo('v2');
    await pool.blocked();
    await until(() => product.story().length > 0);
    await ns.looks();

    expect(product.story()).toEqual([`LeaseRefused ${reason}`]);
    expect(await ns.history('requests.storage')).toEqual(['20Gi']);
  });

  it('finishes under a low ceiling, one machine at a time', async ({ ns, onTestFinished }) => {
    await ns.quota({ 'limits.cpu': '2', 'requests.storage': '40Gi' });
    const pool = await startKubevirtPool(ns, V1BETA1, onTestFinished, { maxSurge: 10 });
    await pool.rollTo('v2');
    await pool.blocked();

    await ns.start({ policy: { maxIncreasePercent: 50 } });
    await pool.finished();
    await ns.settled();

    expect(await ns.history('limits.cpu')).toEqual(['2', '3', '2']);
    expect(await ns.history('requests.storage')).toEqual(['40Gi', '60Gi', '40Gi']);
  });

  it('counts each pod once while a VM migrates, and a disk’s importer as passing', async ({ ns, onTestFinished }) => {
    await ns.quota({ 'limits.cpu': '10', 'requests.storage': '20Gi' });
    const pool = await startKubevirtPool(ns, V1BETA1, onTestFinished, { replicas: 1 });
    const [[instance], [claim]] = await Promise.all([ns.list(INSTANCES), ns.list(PERSISTENT_VOLUME_CLAIMS)]);
    const spec = { vmiName: instance.metadata.name };
    const migration = await ns.create(VM_MIGRATIONS, { metadata: { name: 'move' }, spec });
    const { metadata, ...pod } = launcherPod(instance);
    const labels = { ...metadata.labels, 'kubevirt.io/migrationJobUID': migration.metadata.uid };
    await ns.create(PODS, { ...pod, metadata: { ...metadata, name: 'target', labels } });
    const ownerReferences = controlledBy(PERSISTENT_VOLUME_CLAIMS, claim);
    await ns.create(PODS, { ...pod, metadata: { name: 'importer', ownerReferences } });

    const { clients, cluster: name, close } = await connect({ kubeconfig: ns.sandbox.kubeconfigFor('product') });
    onTestFinished(close);
    const measure = async () => {
      const snapshot = await readSnapshot(clients, await findGroup(clients, { cluster: name, namespace: ns.name }));
      const [{ finalUsage, workloads }] = decide(snapshot, [], Date.now()).quotas;
      const cpus = [...workloads.values()].map(({ held }) => Number(formatAmounts(held)['limits.cpu'] ?? 0));
      return { end: formatAmounts(finalUsage), held: cpus.reduce((a, b) => a + b), unread: snapshot.unread };
    };
    const expected = { end: { 'limits.cpu': '1', 'requests.storage': '20Gi' }, held: 3, unread: [] };
    expect(await measure()).toEqual(expected);

    // The migrating VM is now an old one, and no part of the end state.
    await pool.rollTo('v2');
    await pool.blocked();
    expect(await measure()).toEqual(expected);
  });
});

const label = { 'example.test/budget': 'leased' };

/** A tenant with a budget, a `member` two levels below that shares it, and one below with a budget of its own. */
async function tenantTree(name: string, budget, carvedOut, onTestFinished, { optIn = true } = {}) {
  const names = [name, `${name}-team`, `${name}-team-app`, `${name}-apart`];
  const all = await Promise.all(names.map((each) => TestNamespace.create(cluster.sandbox, each)));
  const [root, sibling, member, apart] = all;
  onTestFinished(() => Promise.all(all.map((ns) => ns.close())));
  if (optIn) await root.patch(NAMESPACES, name, { metadata: { labels: label } });
  await root.quota(budget, { name: BUDGET });
  await apart.quota(carvedOut, { name: BUDGET });
  await new CozystackQuotas(root, [root, sibling, member], [apart]).start(onTestFinished);
  for (const ns of [sibling, member]) await until(async () => (await ns.get(RESOURCE_QUOTAS, ALLOCATED))?.status?.used);
  return { root, sibling, member };
}

it.concurrent('a Cozystack budget is the same group with -n, and run and revoke act for one member', async ({
  onTestFinished,
}) => {
  const [budget, carvedOut] = [{ 'requests.cpu': '9' }, { 'requests.cpu': '1' }];
  const { root, sibling, member } = await tenantTree('tenant-one', budget, carvedOut, onTestFinished, {
    optIn: false,
  });
  await Promise.all([sibling.deploy({ replicas: 1 }), member.deploy()]);
  for (const ns of [sibling, member]) await until(async () => (await ns.limits(ALLOCATED))['requests.cpu'] <= '6');
  for (const ns of [sibling, member]) await ns.roll({ annotations: { [START_MS_ANNOTATION]: NEVER } });
  await Promise.all([sibling.blocked(), member.blocked()]);
  const report = async (ns, ...args) => {
    const { code, stdout } = await inNamespace(ns, ...args, '-o', 'json');
    return { code, ...JSON.parse(stdout) };
  };

  const confined = await member.start();
  await until(() => confined.events('LeaseGranted').length > 0);
  await member.looks();
  await confined.stop();

  const lease = { namespace: member.name, quota: BUDGET, added: { 'requests.cpu': '2' } };
  expect(confined.events('LeaseGranted')).toMatchObject([lease]);
  expect(await report(sibling, 'revoke')).toMatchObject({ code: 0, revoked: [] });
  expect(await report(member, 'revoke')).toMatchObject({ code: 0, revoked: [lease] });
  expect(await root.history('requests.cpu', BUDGET)).toEqual(['9', '11', '9']);
});

it.concurrent("status shows a member's own quotas to someone who may list no others", async ({ onTestFinished }) => {
  const { member } = await tenantTree('tenant-own', { pods: '9' }, { pods: '1' }, onTestFinished, { optIn: false });
  const isClusterWide = ({ path }) => path.startsWith('/api/v1/resourcequotas');
  const proxy = await startFaultProxy(member.sandbox, (request) =>
    isClusterWide(request) ? { status: 403 } : undefined,
  );
  onTestFinished(proxy.close);

  const result = await inNamespace(member, 'status', '--kubeconfig', member.sandbox.kubeconfigFor('admin', proxy.url));

  expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining('You may not list ResourceQuotas in the') });
});

// These need a product that sees every namespace, so they share one and run after the others.
describe('a Cozystack budget that namespaces share', () => {
  let product: Product;
  beforeAll(async () => {
    product = await startProduct(cluster.sandbox, { policy: { namespaceSelector: { matchLabels: label } } });
  });
  afterAll(() => product?.stop());

  async function watchedTree(name: string, budget, carvedOut, onTestFinished) {
    const story = (type) => product.events(type).filter(({ namespace }) => namespace.startsWith(name));
    return { ...(await tenantTree(name, budget, carvedOut, onTestFinished)), story };
  }

  const quotasWritten = async (ns: TestNamespace) =>
    new Set(
      (await ns.productWrites()).flatMap(({ objectRef }) =>
        objectRef.resource === 'resourcequotas' ? objectRef.name : [],
      ),
    );

  it.concurrent('is leased for a machine pool two levels below, and the allocated quota follows', async ({
    onTestFinished,
  }) => {
    const budget = { 'limits.cpu': '5', 'requests.storage': '50Gi' };
    const carvedOut = { 'limits.cpu': '3', 'requests.storage': '10Gi' };
    const { root, member, story } = await watchedTree('tenant-vms', budget, carvedOut, onTestFinished);
    const pool = await startKubevirtPool(member, V1BETA1, onTestFinished);

    await pool.rollTo('v2');
    await pool.finished();
    await until(() => story('LeaseRevoked').length > 0);

    expect(await root.history('limits.cpu', BUDGET)).toEqual(['5', '6', '5']);
    expect(await root.history('requests.storage', BUDGET)).toEqual(['50Gi', '70Gi', '50Gi']);
    expect(story('LeaseRevoked').map(({ reason }) => reason)).toEqual(['RolloutComplete']);
    expect([await quotasWritten(root), await quotasWritten(member)]).toEqual([new Set([BUDGET]), new Set()]);
  });

  it.concurrent('is leased for pods too, and counts siblings and budgets below against growth', async ({
    onTestFinished,
  }) => {
    const { root, sibling, member, story } = await watchedTree(
      'tenant-pods',
      { 'requests.cpu': '12' },
      { 'requests.cpu': '4' },
      onTestFinished,
    );
    await sibling.deploy({ replicas: 1 });
    await member.deploy();
    await until(async () => (await member.limits(ALLOCATED))['requests.cpu'] === '6');

    await member.roll();
    await member.finished();
    await until(() => story('LeaseRevoked').length > 0);
    await until(async () => (await member.limits(ALLOCATED))['requests.cpu'] === '6');
    await member.roll({ spec: { replicas: 4 } });
    const [refusal] = await until(() => story('LeaseRefused').length > 0 && story('LeaseRefused'));

    // 4 carved out, 2 for the sibling, and 3 or 4 replicas of 2.
    expect(await root.history('requests.cpu', BUDGET)).toEqual(['12', '14', '12']);
    expect(refusal.message).toContain(
      'usage would end at requests.cpu=14, and quota tenant-quota allows requests.cpu=12',
    );
    expect(await quotasWritten(member)).toEqual(new Set());
  });

  it.concurrent("is leased together with a member's own quota, if that namespace opts in too", async ({
    onTestFinished,
  }) => {
    const [budget, carvedOut] = [{ 'requests.cpu': '7' }, { 'requests.cpu': '1' }];
    const { root, member, story } = await watchedTree('tenant-both', budget, carvedOut, onTestFinished);
    await member.quota({ pods: '3' });
    await member.deploy();

    await member.roll();
    const [refusal] = await until(() => story('LeaseRefused').length > 0 && story('LeaseRefused'));
    expect(refusal).toMatchObject({ reason: 'OptedOut', quota: 'compute' });
    await member.patch(NAMESPACES, member.name, { metadata: { labels: label } });
    await member.finished();
    await until(() => story('LeaseRevoked').length === 2);

    expect(await root.history('requests.cpu', BUDGET)).toEqual(['7', '9', '7']);
    expect(await member.history('pods')).toEqual(['3', '4', '3']);
  });
});
