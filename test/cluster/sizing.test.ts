import { describe, expect } from 'vitest';
import { NEVER, SCHEDULE_ANNOTATION } from '../../sandbox/kubelet.js';
import { PERSISTENT_VOLUME_CLAIMS, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { useSharedCluster } from '../support/cluster.js';
import { injectProxy, startWebhookIn } from '../support/namespace-webhook.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();

const ONE_LEASE = ['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete'];
const GPU = 'nvidia.com/gpu';

const refusal = (product) => until(() => product.events('LeaseRefused')[0]);
const writesTo = async (ns, resource) =>
  (await ns.productWrites()).filter(({ objectRef }) => objectRef.resource === resource);

async function rollToTheEnd(ns, change = {}, quotas = ['compute']) {
  await ns.roll(change);
  await ns.finished();
  for (const quota of quotas) await ns.settled(quota);
}

describe.concurrent('a lease is the size of what the API server charges', () => {
  it('replicas that shrink in one key and grow in another peak in each on its own', async ({ ns }) => {
    await ns.quota({ cpu: '6', memory: '9Gi' });
    await ns.deploy({ resources: { requests: { cpu: '2', memory: '1Gi' } } });
    const product = await ns.start();

    await rollToTheEnd(ns, { resources: { requests: { cpu: '500m', memory: '3Gi' } } });

    // cpu peaks first at 3 × 2 + 0.5, and memory last at 1Gi + 3 × 3Gi.
    expect(await ns.history('cpu')).toEqual(['6', '6500m', '6']);
    expect(await ns.history('memory')).toEqual(['9Gi', '10Gi', '9Gi']);
    expect(product.story()).toEqual(ONE_LEASE);
  });

  it.for([
    { replicas: 1, history: ['1Gi', '2Gi', '1Gi'] },
    { replicas: 2, history: ['2Gi', '3Gi', '2Gi'] },
  ])(
    'the claim of an ephemeral volume, found by the sweep alone: $replicas replicas',
    async ({ replicas, history }, { ns }) => {
      const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
      const podSpec = { volumes: [{ name: 'scratch', ephemeral: { volumeClaimTemplate: { spec } } }] };
      await ns.quota({ 'requests.storage': history[0] });
      await ns.deploy({ replicas, podSpec });
      await until(async () => (await ns.list(PERSISTENT_VOLUME_CLAIMS)).length === replicas);
      const product = await ns.start({ followAuditLog: false });

      // As the scheduler does, this lets a pod start only once its claim exists.
      await ns.roll({ annotations: { [SCHEDULE_ANNOTATION]: NEVER } });
      await until(async () => {
        for (const { metadata } of await ns.list(PODS)) {
          if (metadata.annotations && (await ns.get(PERSISTENT_VOLUME_CLAIMS, `${metadata.name}-scratch`)))
            await ns.patch(PODS, metadata.name, { metadata: { annotations: null } });
        }
        return ns.isFinished();
      });
      await ns.settled();

      expect(await ns.history('requests.storage')).toEqual(history);
      expect(product.story()).toEqual(ONE_LEASE);
    },
  );
});

describe.concurrent('a proxy that a webhook injects', () => {
  const web = { replicas: 1, resources: { limits: { cpu: '1', memory: '1Gi' } } };

  it('is counted from the old pod, though the template says that the rollout fits', async ({ ns, onTestFinished }) => {
    await injectProxy(ns, onTestFinished);
    await ns.quota({ 'limits.cpu': '4' });
    // A denial names one quota only, so the other's figure can only come from the old pod.
    await ns.quota({ 'limits.memory': '4Gi' }, { name: 'memory' });
    await ns.deploy(web);
    const product = await ns.start();

    await rollToTheEnd(ns, {}, ['compute', 'memory']);

    expect(await ns.history('limits.cpu')).toEqual(['4', '6', '4']);
    expect(await ns.history('limits.memory', 'memory')).toEqual(['4Gi', '6Gi', '4Gi']);
    const [first, second] = (await ns.productWrites()).filter(({ objectRef }) => objectRef.name !== 'web');
    expect([first, second].map(({ objectRef }) => objectRef.name)).toEqual(['compute', 'memory']);
    expect(product.story().sort()).toEqual([...ONE_LEASE, ...ONE_LEASE].sort());
  });
});

describe.concurrent('a rollout that no lease may help is refused', () => {
  it('where the quota allows no further ReplicaSet', async ({ ns }) => {
    await ns.quota({ 'count/replicasets.apps': '2' });
    await ns.deploy({ replicas: 1 });
    await rollToTheEnd(ns);
    const product = await ns.start();

    await ns.roll();

    expect(await refusal(product)).toMatchObject({
      reason: 'ReplicaSetLimit',
      quota: 'compute',
      message: expect.stringContaining('revisionHistoryLimit'),
    });
    expect(await writesTo(ns, 'resourcequotas')).toEqual([]);
  });
});

describe.concurrent('a rollout that several quotas block', () => {
  const web = { replicas: 1, resources: { limits: { cpu: '2', [GPU]: '1' } } };
  const policy = { extendedResources: [GPU] };

  async function block(ns) {
    await ns.quota({ 'requests.cpu': '2' });
    await ns.quota({ [`requests.${GPU}`]: '1' }, { name: 'gpus' });
    await ns.deploy(web);
    await ns.roll();
    await ns.blocked();
  }

  /** Has `review` answer each change to the second quota. */
  const guard = (ns, onTestFinished, review) =>
    startWebhookIn(
      ns,
      onTestFinished,
      {
        type: 'Validating',
        resource: RESOURCE_QUOTAS,
        operations: ['UPDATE'],
        review: ({ object }) => (object.metadata.name === 'gpus' ? review() : {}),
      },
      () => ns.patch(RESOURCE_QUOTAS, 'compute', { metadata: { labels: { probe: `${Date.now()}` } } }),
    );

  it('is woken only once all its leases are written', async ({ ns, onTestFinished }) => {
    await block(ns);
    let isOpen = false;
    await guard(ns, onTestFinished, () => until(() => isOpen && {}));
    await ns.start({ policy });

    await until(async () => (await ns.limits())['requests.cpu'] === '4');
    await ns.looks(1);
    expect(await writesTo(ns, 'replicasets')).toEqual([]);
    isOpen = true;
    await ns.finished();
    await ns.settled();
    await ns.settled('gpus');

    expect(await ns.history()).toEqual(['2', '4', '2']);
    expect(await ns.history(`requests.${GPU}`, 'gpus')).toEqual(['1', '2', '1']);
  });

  it('gives back the first lease, and stays without, where the second write is denied', async ({
    ns,
    onTestFinished,
  }) => {
    await block(ns);
    await guard(ns, onTestFinished, () => ({ denial: 'GPU quotas are frozen' }));
    const product = await ns.start({ policy });

    await until(() => product.story().includes('LeaseRevoked WriteDenied'));
    await ns.looks(3);

    expect(await ns.history()).toEqual(['2', '4', '2']);
    expect(await ns.history(`requests.${GPU}`, 'gpus')).toEqual(['1']);
    expect(await writesTo(ns, 'replicasets')).toEqual([]);
  });
});
