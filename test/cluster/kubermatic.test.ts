import { describe, expect, vi } from 'vitest';
import { NEVER, START_MS_ANNOTATION, STOP_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { startWebhook } from '../../sandbox/webhook-server.js';
import { findGroup } from '../../shared/clusters/read-snapshot.js';
import { parseConfig } from '../../shared/config.js';
import { OPT_IN_LABEL } from '../../shared/domain/policy.js';
import { EVENTS, NAMESPACES, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { MACHINES } from '../../shared/platforms/kubermatic/pools.js';
import { PROJECT_QUOTAS } from '../../shared/platforms/kubermatic/project-quota.js';
import { contract } from '../support/contract.js';
import { startFaultProxy } from '../support/fault-proxy.js';
import { aws, clientFor, Project, startFleet, useKubermatic, vsphere, world } from '../support/kubermatic.js';
import { TestNamespace } from '../support/test-namespace.js';
import { until } from '../support/until.js';

vi.setConfig({ testTimeout: 300_000 });
const it = useKubermatic();
const GRANTED_AND_REVOKED = ['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete'];
const neverDrains = { annotations: { [STOP_MS_ANNOTATION]: NEVER } };

/** By default, two machines of 6 CPU. */
async function arrange(ns: TestNamespace, quota: object, options = {}, labels = {}) {
  const project = await Project.create(ns.name, quota, labels);
  return { project, pool: await project.addPool(ns, options) };
}

async function anotherCluster(ns: TestNamespace, onTestFinished) {
  const other = await TestNamespace.create(ns.sandbox);
  onTestFinished(() => other.close());
  return other;
}

/** Lets a machine that never drains go. */
const release = (ns: TestNamespace, { metadata }) =>
  ns.patch(MACHINES, metadata.name, { metadata: { finalizers: null } });

describe('Kubermatic', () => {
  // Three machines of 6 CPU, 8192M and 50G, and a fourth at the peak.
  contract(it, 'a Kubermatic MachineDeployment', async (ns) => {
    const { project, pool } = await arrange(ns, { cpu: '20', memory: '24576M', storage: '150Gi' }, { replicas: 3 });
    return {
      kind: 'MachineDeployment',
      limits: {
        cpu: { baseline: '20', peak: '24' },
        memory: { baseline: '24576M', peak: '32768M' },
        storage: { baseline: '150Gi', peak: '200G' },
      },
      quota: {
        sandbox: world.master,
        resource: PROJECT_QUOTAS,
        name: project.quotaName,
        limitsPath: ['spec', 'quota'],
      },
      start: () => pool.start(),
      roll: () => pool.restart(),
      scaleUp: () => pool.patch({ spec: { replicas: 4 } }),
      async blocked() {
        expect(await pool.blocked()).toContain('requested CPU "6" would exceed current quota (quota/used "20"/"18")');
      },
      isFinished: () => pool.isFinished(),
    };
  });
});

describe.concurrent('Kubermatic', () => {
  describe('a project quota', () => {
    it('may hold integers, gains no dimension, and keeps its accelerators', async ({ ns }) => {
      const accelerators = [{ provider: 'kubevirt', resources: { 'nvidia.com/gpu': '2' } }];
      const { project, pool } = await arrange(ns, { cpu: 6, accelerators }, { replicas: 1 });
      const product = await pool.start();

      await pool.restart();
      await pool.finished();
      await project.settled();

      expect(project.history().map(Number)).toEqual([6, 12, 6]);
      for (const { spec } of project.versions) expect(spec.quota).toEqual({ cpu: expect.anything(), accelerators });
      expect(product.story()).toEqual(GRANTED_AND_REVOKED);
      expect(product.events('LeaseGranted')[0]).toMatchObject({ cluster: 'sandbox', quota: project.quotaName });
    });

    it('stays raised while the last old machine drains, and until usage has fallen', async ({ ns }) => {
      const { project, pool } = await arrange(ns, { cpu: '6' }, { replicas: 1, ...neverDrains });
      await pool.start();
      await pool.restart();

      const old = await pool.draining();
      await ns.looks();
      expect(project.history()).toEqual(['6', '12']);
      await release(ns, old);
      await project.settled();

      const overdrawn = project.versions.filter(({ spec, status }) => +status?.globalUsage.cpu > +spec.quota.cpu);
      expect(overdrawn).toEqual([]);
      expect(project.history()).toEqual(['6', '12', '6']);
    });

    it('is left alone unless a policy selects its own labels, whatever the tenant labels', async ({ ns }) => {
      const { project, pool } = await arrange(ns, { cpu: '12' }, {}, { [OPT_IN_LABEL]: 'false' });
      await ns.patch(NAMESPACES, ns.name, { metadata: { labels: { [OPT_IN_LABEL]: 'true' } } });
      await pool.restart();
      await pool.blocked();

      const product = await pool.start();
      await ns.looks();

      expect([project.history(), product.story()]).toEqual([['12'], []]);
    });

    it('with the default label is leased again after a reset, and given up after three', async ({ ns }) => {
      const labels = { 'kkp-default-resource-quota': 'true' };
      const { project, pool } = await arrange(ns, { cpu: '12' }, neverDrains, labels);
      const product = await pool.start();
      await pool.restart();

      for (const length of [2, 4, 6]) {
        await until(() => project.history().length === length);
        await project.setLimits({ cpu: '12' });
      }
      const [refusal] = await until(() => product.events('LeaseRefused').length > 0 && product.events('LeaseRefused'));

      expect(project.history()).toEqual(['12', '18', '12', '18', '12', '18', '12']);
      expect(refusal.reason).toBe('OwnerReverts');
      expect(refusal.message).toContain('Remove the label kkp-default-resource-quota');
      expect(project.quota.metadata.labels).toMatchObject(labels);
    });
  });

  describe('a draining machine still counts', () => {
    it.for([
      { title: 'one spare node', cpu: '18', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
      { title: 'maxSurge 0', cpu: '12', rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } },
    ])('so $title is refused too, and needs only to be woken', async ({ cpu, rollingUpdate }, { ns }) => {
      const { project, pool } = await arrange(ns, { cpu }, { rollingUpdate });
      await pool.restart();
      expect(await pool.blocked()).toContain(`(quota/used "${cpu}"/"${cpu}")`);
      await until(() => project.quota.status.globalUsage.cpu === String(cpu - 6));
      expect(await pool.isFinished()).toBe(false);

      const product = await pool.start();
      await pool.finished();
      await project.settled();

      expect(project.history()).toEqual([cpu]);
      expect(product.story()).toEqual(['LeaseGranted WakeOnly', 'LeaseRevoked RolloutComplete']);
    });

    it('so coverTerminating lends a whole second pool, and no machine waits for a drain', async ({ ns }) => {
      const { project, pool } = await arrange(ns, { cpu: '12' }, neverDrains);
      await pool.start({ policy: { coverTerminating: true } });

      await pool.restart();
      await until(async () => (await ns.list(MACHINES)).length === 4);

      expect(project.history()).toEqual(['12', '24']);
    });
  });

  // An m5.large counts as 2 CPU and 8G, an m5.xlarge as twice that.
  describe('the size of an instance type', () => {
    const machineSizes = { 'm5.large': { cpu: 2, memory: '8G' }, 'm5.xlarge': { cpu: 4, memory: '16G' } };

    it.for([
      { title: 'with no table', table: {} },
      { title: 'over a table that is wrong', table: { 'm5.large': { cpu: 1 } } },
    ])('comes from denials, a dimension at a time, $title', async ({ table }, { ns }) => {
      const { project, pool } = await arrange(ns, { cpu: '4', memory: '16G' }, aws('m5.large'));
      const product = await pool.start({ machineSizes: table });

      await pool.restart();
      await pool.finished();
      await project.settled();

      expect(project.history('cpu')).toEqual(['4', '6', '4']);
      expect(project.history('memory')).toEqual(['16G', '24G', '16G']);
      expect(product.story()).toEqual(GRANTED_AND_REVOKED.toSpliced(1, 0, 'LeaseChanged NeedChanged'));
    });

    it('comes from the table when the type changes', async ({ ns }) => {
      const { project, pool } = await arrange(ns, { cpu: '4', memory: '16G' }, { replicas: 1, ...aws('m5.xlarge') });
      const product = await pool.start({ machineSizes });

      await pool.resize(aws('m5.large'));
      await pool.finished();
      await project.settled();

      expect(project.history('cpu')).toEqual(['4', '6', '4']);
      expect(project.history('memory')).toEqual(['16G', '24G', '16G']);
      expect(product.story()).toEqual(GRANTED_AND_REVOKED);
    });

    it.for([
      {
        title: 'is refused when the type changes and nothing tells it',
        table: {},
        reason: 'MachineSizeUnknown',
        words: `Give memory for "m5.xlarge" in the cluster's kubermatic.machineSizes. Give cpu, memory for "m5.large"`,
      },
      {
        title: 'shows growth in a dimension that no denial has named',
        table: machineSizes,
        reason: 'ExceedsQuota',
        words: 'usage would end at memory=16G',
      },
    ])('$title', async ({ table, reason, words }, { ns }) => {
      const quota = { cpu: '4', memory: '8G', storage: '25G' };
      const { project, pool } = await arrange(ns, quota, { replicas: 1, ...aws('m5.large') });
      const product = await pool.start({ machineSizes: table });

      await pool.resize(aws('m5.xlarge'));
      const told = await until(async () => (await ns.list(EVENTS)).find((event) => event.reason === reason));

      expect(told.message).toContain(words);
      expect(product.story()).toEqual([`LeaseRefused ${reason}`]);
      for (const { spec } of project.versions) expect(spec.quota).toEqual(quota);
    });

    it('is not asked for while the quota has room', async ({ ns }) => {
      const { project, pool } = await arrange(ns, { cpu: '40' }, { replicas: 1, ...aws('m5.large') });
      const product = await pool.start();

      await pool.resize(aws('m5.xlarge'));
      await pool.finished();

      expect([project.history(), product.story()]).toEqual([['40'], []]);
    });
  });

  it('gives nothing for another webhook’s denial, and repeats no credential', async ({ ns, onTestFinished }) => {
    const password = 'not-a-real-password';
    const { project, pool } = await arrange(ns, { cpu: '6' }, { replicas: 1, ...vsphere(6, { password }) });
    const product = await pool.start({ marks: true });
    const sent = Object.values(product.queues).map((queue) => vi.spyOn(queue, 'send'));
    await pool.restart();
    await pool.finished();
    await project.settled();

    // A mutating webhook is asked before the quota's, as machine-controller's own is. This one quotes the spec.
    const webhook = await startWebhook(ns.sandbox, {
      name: 'machines.example.com',
      type: 'Mutating',
      resource: MACHINES,
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': ns.name } },
      review: ({ object }) => ({ denial: `bad credentials in ${JSON.stringify(object.spec)}` }),
    });
    onTestFinished(webhook.stop);
    // No quota admits this machine, so it only shows when the new webhook is in force.
    const spec = { providerSpec: { value: vsphere(100) } };
    const attempt = () => ns.create(MACHINES, { metadata: { name: 'probe' }, spec }).catch(String);
    await until(async () => String(await attempt()).includes('bad credentials'));
    await pool.restart('2');
    await until(() => product.events('LeaseRefused').length > 0);
    await ns.looks();

    expect(product.story()).toEqual([...GRANTED_AND_REVOKED, 'LeaseRefused NotAQuotaDenial']);
    expect(project.history()).toEqual(['6', '12', '6']);
    const events = await ns.list(EVENTS);
    const ours = events.filter(({ source }) => source.component === 'quota-surge');
    const trail = ['LeaseGranted', 'LeaseRevoked', 'LeaseRefused'].map(product.events);
    const written = JSON.stringify([sent.map(({ mock }) => mock.calls), product.logs, trail, ours, project.versions]);
    for (const read of [events, await ns.audit()]) expect(JSON.stringify(read)).toContain(password);
    expect(written).toContain('auditId');
    expect(written).not.toContain(password);
  });

  describe('node labels', () => {
    it('name the candidates at the start and the machine being deleted, with no lease', async ({ ns }) => {
      const { pool } = await arrange(ns, { cpu: '60' }, neverDrains, { [OPT_IN_LABEL]: 'false' });
      const product = await pool.start({ marks: true });
      await ns.looks(1);
      expect(await pool.marks()).toEqual(['old', 'old']);

      await pool.patch({ spec: { template: { metadata: { annotations: { [START_MS_ANNOTATION]: NEVER } } } } });
      await until(async () => String(await pool.marks()) === 'old candidate,old candidate');
      const [starting] = await until(async () => {
        const waiting = (await ns.list(MACHINES)).filter(({ status }) => !status);
        return waiting.length > 0 && waiting;
      });
      await ns.patch(MACHINES, starting.metadata.name, {
        metadata: { annotations: { [START_MS_ANNOTATION]: '0', forceRestart: '1' } },
      });

      await until(async () => String(await pool.marks()) === 'draining candidate selected,new,old candidate');
      expect(product.story()).toEqual([]);
      expect(product.logs.filter((line) => !line.startsWith('info'))).toEqual([]);
    });

    it('are cleared by a rollback', async ({ ns }) => {
      const { pool } = await arrange(ns, { cpu: '12' }, {}, { [OPT_IN_LABEL]: 'false' });
      await pool.start({ marks: true });
      await pool.restart();
      await until(async () => String(await pool.marks()) === 'old candidate,old candidate');

      await pool.restart(null);

      await until(async () => String(await pool.marks()) === 'old,old');
    });

    it('are off by default', async ({ ns }) => {
      const { pool } = await arrange(ns, { cpu: '12' }, neverDrains);
      await pool.start();

      await pool.restart();
      await pool.draining();
      await ns.looks();

      expect(await pool.marks()).toEqual(['draining', 'new', 'old']);
    });
  });

  describe('several user clusters', () => {
    it('share a quota: each rollout is lent its own surge, and free room is counted once', async ({
      ns,
      onTestFinished,
    }) => {
      const { project, pool } = await arrange(ns, { cpu: '12' }, { replicas: 1, ...neverDrains });
      const sibling = await project.addPool(await anotherCluster(ns, onTestFinished), {
        replicas: 1,
        ...vsphere(4),
        ...neverDrains,
      });
      await Promise.all([pool, sibling].map((each) => each.restart().then(() => each.blocked())));

      const product = await startFleet(ns, [pool, sibling]);
      const old = await Promise.all([pool.draining(), sibling.draining()]);
      await Promise.all([release(ns, old[0]), release(sibling.ns, old[1])]);
      await project.settled();

      // 6 + 4 in use, and as much again at the peak.
      expect([project.history()[0], Math.max(...project.history()), project.history().at(-1)]).toEqual([
        '12',
        20,
        '12',
      ]);
      const revoked = product.events('LeaseRevoked').map(({ cluster, reason }) => `${cluster} ${reason}`);
      expect(revoked.sort()).toEqual([ns.name, sibling.ns.name].sort().map((name) => `${name} RolloutComplete`));
      expect(product.events('LeaseRefused')).toEqual([]);
    });

    it('roll although a sibling does not answer, whose machines still count', async ({ ns, onTestFinished }) => {
      const { project, pool } = await arrange(ns, { cpu: '12' }, { replicas: 1 });
      const sibling = await project.addPool(await anotherCluster(ns, onTestFinished), { replicas: 1 });
      const proxy = await startFaultProxy(ns.sandbox, () => 'reset');
      const silent = clientFor(ns.sandbox.kubeconfigFor('product', proxy.url), { retryForMs: 0 });
      onTestFinished(() => proxy.close());
      const product = await startFleet(ns, [pool, sibling], { clients: { [sibling.ns.name]: () => silent } });

      await pool.restart();
      await pool.finished();
      await project.settled();

      expect(project.history()).toEqual(['12', '18', '12']);
      expect(product.story()).toEqual(GRANTED_AND_REVOKED);
      expect(product.counts.UnreachableClusters).toBeGreaterThan(0);
    });

    it('cannot keep a lease past its deadline by being out of reach', async ({ ns }) => {
      const { project, pool } = await arrange(ns, { cpu: '6' }, { replicas: 1, ...neverDrains });
      await pool.restart();
      const failOnceLeased = () => {
        if (project.history().length > 1) throw new Error('The cluster has no endpoint');
      };

      const product = await startFleet(ns, [pool], { policy: { ttl: '8s' }, clients: { [ns.name]: failOnceLeased } });
      await project.settled();

      expect(project.history()).toEqual(['6', '12', '6']);
      expect(product.events('LeaseRevoked')).toMatchObject([{ reason: 'Expired', cluster: ns.name }]);
    });

    it('keep the leases on their own ResourceQuotas in sight while the master is out of reach', async ({ ns }) => {
      await ns.create(RESOURCE_QUOTAS, { metadata: { name: 'compute' }, spec: { hard: { pods: '1' } } });
      const kubermatic = { master: 'master', project: ns.name, namespace: ns.name };
      const config = parseConfig({ clusters: [{ name: 'user', kubermatic }, { name: 'master' }] }, 'The test');
      const client = async (name) => (name === 'user' ? ns.kube : Promise.reject(new Error('The master is down')));

      const group = await findGroup({ config, client }, { cluster: 'user', namespace: ns.name });

      expect(group.quotas.map(({ ref }) => ref.name)).toEqual(['compute']);
      expect(group.unread.map(({ error }) => error.message)).toEqual(['The master is down']);
    });

    it('lose their leases when they leave the configuration', async ({ ns }) => {
      const { project, pool } = await arrange(ns, { cpu: '6' }, { replicas: 1, ...neverDrains });
      await pool.restart();
      const before = await startFleet(ns, [pool]);
      await project.leased();
      await before.stop();

      const after = await startFleet(ns, []);
      await project.settled();

      expect(project.history()).toEqual(['6', '12', '6']);
      expect(after.events('LeaseRevoked')).toMatchObject([{ reason: 'WorkloadDeleted' }]);
    });
  });
});

it('ten Kubermatic projects at 100% restart at once, unattended', async ({ ns, onTestFinished }) => {
  const pools = await Promise.all(
    Array.from({ length: 10 }, async () => {
      const cluster = await anotherCluster(ns, onTestFinished);
      return (await arrange(cluster, { cpu: '12', memory: '16384M' }, {}, { test: ns.name })).pool;
    }),
  );
  const product = await startFleet(ns, pools);

  await Promise.all(pools.map((pool) => pool.restart()));
  await Promise.all(pools.map((pool) => pool.finished().then(() => pool.project.settled())));

  for (const { project } of pools) {
    expect(project.history('cpu')).toEqual(['12', '18', '12']);
    expect(project.history('memory')).toEqual(['16384M', '24576M', '16384M']);
  }
  expect(product.story().sort()).toEqual(GRANTED_AND_REVOKED.flatMap((line) => Array(10).fill(line)));
  expect(product.logs.filter((line) => !line.startsWith('info'))).toEqual([]);
});
