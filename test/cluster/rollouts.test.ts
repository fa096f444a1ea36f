import { describe, expect } from 'vitest';
import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { LEDGER_ANNOTATION } from '../../shared/domain/ledger.js';
import { OPT_IN_LABEL } from '../../shared/domain/policy.js';
import { ignoring } from '../../shared/kube/kube-error.js';
import * as api from '../../shared/kube/resources.js';
import { useSharedCluster } from '../support/cluster.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();

/** The new pods of such a rollout get ready only when the test releases them. */
const held = { annotations: { [START_MS_ANNOTATION]: NEVER } };

const heldPods = async (ns, name = 'web') =>
  (await ns.list(api.PODS)).filter(({ metadata }) => metadata.labels.app === name && metadata.annotations);

async function releasePods(ns, name = 'web') {
  for (const { metadata } of await heldPods(ns, name))
    await ignoring([404], ns.patch(api.PODS, metadata.name, { metadata: { annotations: null } }));
}

const release = (ns, name = 'web') => until(() => releasePods(ns, name).then(() => ns.isFinished(name)));
const surged = (ns, name = 'web') => until(async () => (await heldPods(ns, name)).length > 0);
const pause = (ns, paused: boolean) => ns.patch(api.DEPLOYMENTS, 'web', { spec: { paused } });
const names = (product, type) => product.events(type).map(({ workload }) => workload.name);
const refusalOf = (product, name) =>
  until(() => product.events('LeaseRefused').find(({ workload }) => workload.name === name));

async function hold(ns, name = 'web') {
  await ns.roll({ name, ...held });
  await surged(ns, name);
}

describe.concurrent('rollouts that share a quota', () => {
  async function twoIn(ns, limit) {
    await ns.quota({ 'requests.cpu': limit });
    await Promise.all(['web', 'api'].map((name) => ns.deploy({ name, replicas: 1 })));
    return ns.start();
  }

  // Two replicas of 2 CPU leave 1 of 5 free. The first to roll is lent the other 1, and the second a whole 2.
  it.for([
    { order: ['web', 'api'], history: ['5', '6', '8', '7', '5'] },
    { order: ['api', 'web'], history: ['5', '6', '8', '6', '5'] },
  ])('count free room once, and each lease ends on its own: $order', async ({ order, history }, { ns }) => {
    const product = await twoIn(ns, '5');
    await hold(ns, 'web');
    await hold(ns, 'api');

    await release(ns, order[0]);
    await until(() => product.events('LeaseRevoked')[0]);
    expect((await ns.ledger()).leases.map(({ workload }) => workload.name)).toEqual([order[1]]);
    await release(ns, order[1]);
    await ns.settled();

    expect(await ns.history()).toEqual(history);
    expect(names(product, 'LeaseRevoked')).toEqual(order);
  });

  it('give no lease to the one that the free room covers', async ({ ns }) => {
    const product = await twoIn(ns, '6');
    await hold(ns, 'web');
    await hold(ns, 'api');

    await Promise.all([release(ns, 'web'), release(ns, 'api')]);
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '8', '6']);
    expect(names(product, 'LeaseGranted')).toEqual(['api']);
  });

  it('stay under one ceiling together, and wait their turn oldest first', async ({ ns }) => {
    // Each needs more memory than the one before, so none can slip into headroom that was lent to another.
    const requests = {
      web: { cpu: '2', memory: '1Gi' },
      older: { cpu: '3', memory: '2Gi' },
      newer: { cpu: '2', memory: '3Gi' },
    };
    await ns.quota({ 'requests.cpu': '7', 'requests.memory': '6Gi' });
    await Promise.all(
      Object.keys(requests).map((name) => ns.deploy({ name, replicas: 1, resources: { requests: requests[name] } })),
    );
    // The ceiling is 10.5 CPU: enough for any one of them, and for no two.
    const product = await ns.start({ policy: { maxIncreasePercent: 50 } });
    await hold(ns, 'web');
    for (const name of ['older', 'newer']) {
      await ns.roll({ name });
      expect((await refusalOf(product, name)).reason).toBe('WaitingForTurn');
      // Kubernetes keeps creation times to the second.
      const refusedAt = Date.now();
      await until(() => Date.now() > refusedAt + 1000);
    }

    await release(ns, 'web');
    await ns.finished('newer');
    await ns.settled();

    expect(names(product, 'LeaseGranted')).toEqual(['web', 'older', 'newer']);
    expect(await ns.history()).toEqual(['7', '9', '7', '10', '7', '9', '7']);
  });

  it('lend nothing to any but the holder of an overdraft', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await Promise.all([ns.deploy({ replicas: 2 }), ns.deploy({ name: 'api', replicas: 1 })]);
    const product = await ns.start();
    await hold(ns);
    await pause(ns, true);
    // The lease ends, and its pod stays.
    await ns.optOut();
    await until(() => product.events('QuotaOverdrawn')[0]);
    await ns.patch(api.NAMESPACES, ns.name, { metadata: { labels: { [OPT_IN_LABEL]: 'true' } } });

    await ns.roll({ name: 'api' });
    expect(await refusalOf(product, 'api')).toMatchObject({
      reason: 'Overdrawn',
      message: expect.stringContaining('overdrawn by requests.cpu=2'),
    });
    expect(await ns.history()).toEqual(['6', '8', '6']);

    await pause(ns, false);
    await until(() => product.events('LeaseGranted')[1]);
    expect(names(product, 'LeaseGranted').slice(0, 2)).toEqual(['web', 'web']);
    await release(ns);
    await ns.finished('api');
    await ns.settled();
    expect(await ns.limits()).toEqual({ 'requests.cpu': '6' });
  });
});

describe.concurrent('a neighbour that is starved of quota', () => {
  const selector = { matchLabels: { app: 'hungry' } };

  it.for([
    { resource: api.DEPLOYMENTS, spec: { selector } },
    { resource: api.STATEFUL_SETS, spec: { selector } },
    { resource: api.REPLICA_SETS, spec: { selector } },
    { resource: api.JOBS, podSpec: { restartPolicy: 'Never' } },
  ])('is named in a refusal, until it is gone: $resource.kind', async ({ resource, spec, podSpec }, { ns }) => {
    await ns.quota({ 'requests.cpu': '2' });
    await ns.deploy({ replicas: 1 });
    const template = ns.template({ name: 'hungry', cpu: '1', podSpec });
    await ns.create(resource, { metadata: { name: 'hungry' }, spec: { template, ...spec } });
    const product = await ns.start();

    await ns.roll();
    const { reason, message } = await refusalOf(product, 'web');

    expect(reason).toBe('NeighbourStarved');
    expect(message).toContain(`${resource.kind} hungry has 0 of its 1 replicas`);
    expect(message).toContain('end at requests.cpu=3');
    expect(await ns.history()).toEqual(['2']);

    await ns.kube.delete(resource, { namespace: ns.name, name: 'hungry' }, { propagationPolicy: 'Background' });
    await ns.finished();
    await ns.settled();
    expect(await ns.history()).toEqual(['2', '4', '2']);
  });
});

describe.concurrent('in mid-rollout', () => {
  async function begin(ns, options = {}) {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.createDeployment(held);
    await release(ns);
    const { template } = (await ns.get(api.DEPLOYMENTS, 'web')).spec;
    const product = await ns.start(options);
    await hold(ns);
    const rollBack = () =>
      ns.patch(api.DEPLOYMENTS, 'web', [{ op: 'replace', path: '/spec/template', value: template }]);
    return { product, rollBack };
  }

  // The next revision may take the headroom before the old lease is gone. On a slow machine that is a brief overdraft.
  const leaseStory = (product) => product.story().filter((line) => line.startsWith('Lease'));
  const TWO_LEASES = [
    'LeaseGranted SurgeNeeded',
    'LeaseRevoked Superseded',
    'LeaseGranted SurgeNeeded',
    'LeaseRevoked RolloutComplete',
  ];

  it('a rollover ends the lease, and the next is sized for the newest revision', async ({ ns }) => {
    const { product } = await begin(ns);

    await ns.roll({ cpu: '1500m', ...held });
    await until(() => product.events('LeaseGranted')[1]);
    await release(ns);
    await ns.settled();

    // The pod that never got ready goes first, so the peak is 3 × 2 + 1.5.
    expect(await ns.history()).toEqual(['6', '8', '6', '7500m', '6']);
    expect(leaseStory(product)).toEqual(TWO_LEASES);
  });

  it('a rollback before any replica was replaced needs no second lease', async ({ ns }) => {
    const { product, rollBack } = await begin(ns);

    await rollBack();
    await ns.finished();
    await ns.pods(3);
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '8', '6']);
    expect(product.story()).toEqual(TWO_LEASES.slice(0, 2));
  });

  it('a rollback after two were replaced is a rollout with a lease of its own', async ({ ns }) => {
    const { product, rollBack } = await begin(ns);
    for (let replaced = 0; replaced < 2; replaced++) {
      await releasePods(ns);
      await surged(ns);
    }

    await rollBack();
    await until(() => product.events('LeaseGranted')[1]);
    await release(ns);
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '8', '6', '8', '6']);
    expect(leaseStory(product)).toEqual(TWO_LEASES);
    expect(product.events('LeaseGranted').map(({ workload }) => workload.revision)).toEqual(['2', '3']);
  });

  it('a pause leaves the lease as it is', async ({ ns }) => {
    const { product } = await begin(ns);

    await pause(ns, true);
    await ns.looks();
    expect(await ns.history()).toEqual(['6', '8']);
    await pause(ns, false);
    await release(ns);
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '8', '6']);
    expect(product.story()).toEqual(['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete']);
  });

  it('a pause that outlasts the ttl loses the lease, and the resume gets another', async ({ ns }) => {
    const { product } = await begin(ns, { policy: { ttl: '12s' } });

    await pause(ns, true);
    await until(() => product.story().includes('LeaseRevoked Expired'));
    await ns.looks(1);
    expect(await ns.history()).toEqual(['6', '8', '6']);
    await pause(ns, false);
    await until(() => product.events('LeaseGranted')[1]);
    await release(ns);
    await ns.settled();

    expect((await ns.history()).slice(0, 5)).toEqual(['6', '8', '6', '8', '6']);
    expect(await ns.limits()).toEqual({ 'requests.cpu': '6' });
  });

  it('a paused rollout gets no lease until it is resumed', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '2' });
    await ns.deploy({ replicas: 1 });
    await ns.roll();
    await ns.blocked();
    await pause(ns, true);
    const product = await ns.start();

    await ns.looks();
    expect(product.story()).toEqual([]);
    await pause(ns, false);
    await ns.finished();
    await ns.settled();

    expect(await ns.history()).toEqual(['2', '4', '2']);
  });
});

describe.concurrent('a ledger that cannot be read', () => {
  it.for([
    { title: 'damaged', text: '{"version":1,"leases":[{' },
    { title: 'from a later version', text: '{"version":2}' },
  ])('is left alone and counted, until it is removed: $title', async ({ text }, { ns }) => {
    await ns.quota({ 'requests.cpu': '2' }, { metadata: { annotations: { [LEDGER_ANNOTATION]: text } } });
    await ns.deploy({ replicas: 1 });
    const product = await ns.start();

    await ns.roll();
    expect((await refusalOf(product, 'web')).reason).toBe('LedgerUnreadable');
    await until(() => product.counts.UnreadableLedgers > 0);
    await ns.looks(1);
    expect(await ns.productWrites()).toEqual([]);

    await ns.patch(api.RESOURCE_QUOTAS, 'compute', { metadata: { annotations: null } });
    await ns.finished();
    await ns.settled();
    expect(await ns.history()).toEqual(['2', '4', '2']);
  });
});
