import { describe, expect } from 'vitest';
import { NEVER, SCHEDULE_ANNOTATION } from '../../sandbox/kubelet.js';
import { startWebhook } from '../../sandbox/webhook-server.js';
import { LIMIT_RANGES, PERSISTENT_VOLUME_CLAIMS, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { useSharedCluster } from '../support/cluster.js';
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

/** Registers a webhook for this namespace alone, and waits until the API server calls it. */
async function webhookIn(ns, webhook, probe) {
  let isCalled = false;
  const server = await startWebhook(ns.sandbox, {
    ...webhook,
    name: `${ns.name}.example.com`,
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': ns.name } },
    review(request) {
      isCalled = true;
      return webhook.review(request);
    },
  });
  await until(async () => {
    await probe();
    return isCalled;
  });
  return server;
}

describe.concurrent('a lease is the size of what the API server charges', () => {
  it.for([
    {
      title: 'pod-level resources, which replace the containers’',
      web: { replicas: 2, cpu: '100m', podSpec: { resources: { requests: { cpu: '1500m' } } } },
      histories: { 'requests.cpu': ['3', '4500m', '3'] },
    },
    {
      title: 'a native sidecar and the init step after it: 1 + 3, more than the 1 + 2 that run',
      web: {
        replicas: 1,
        podSpec: {
          initContainers: [
            { name: 'proxy', image: 'proxy', restartPolicy: 'Always', resources: { requests: { cpu: '1' } } },
            { name: 'migrate', image: 'migrate', resources: { requests: { cpu: '3' } } },
          ],
        },
      },
      histories: { 'requests.cpu': ['4', '8', '4'] },
    },
    {
      title: 'hugepages, ephemeral storage and both pod counts, beside a key with room',
      web: { replicas: 2, resources: { limits: { cpu: '1', 'hugepages-2Mi': '64Mi', 'ephemeral-storage': '1G' } } },
      histories: {
        'requests.hugepages-2Mi': ['128Mi', '192Mi', '128Mi'],
        'limits.ephemeral-storage': ['2G', '3G', '2G'],
        pods: ['2', '3', '2'],
        'count/pods': ['2', '3', '2'],
        'limits.cpu': ['3'],
      },
    },
    {
      title: 'an extended resource that the policy lists',
      web: { replicas: 2, resources: { limits: { [GPU]: '1' } } },
      policy: { extendedResources: [GPU] },
      histories: { [`requests.${GPU}`]: ['2', '3', '2'] },
    },
    {
      title: 'an extended resource that it does not list, where that has room',
      web: { replicas: 2, resources: { limits: { cpu: '1', [GPU]: '1' } } },
      histories: { [`requests.${GPU}`]: ['3'], cpu: ['2', '3', '2'] },
    },
    {
      title: 'replicas that shrink peak first: 3 × 2 + 1',
      web: {},
      change: { cpu: '1' },
      histories: { 'requests.cpu': ['6', '7', '6'] },
    },
    {
      title: 'replicas that grow peak last: 1 + 3 × 2',
      web: { cpu: '1' },
      change: { cpu: '2' },
      histories: { 'requests.cpu': ['6', '7', '6'] },
    },
    {
      title: 'replicas that shrink in one key and grow in another peak in each on its own',
      web: { resources: { requests: { cpu: '2', memory: '1Gi' } } },
      change: { resources: { requests: { cpu: '500m', memory: '3Gi' } } },
      histories: { cpu: ['6', '6500m', '6'], memory: ['9Gi', '10Gi', '9Gi'] },
    },
  ])('$title', async ({ web, change, policy, histories }, { ns }) => {
    const hard = Object.fromEntries(Object.entries(histories).map(([key, [first]]) => [key, first]));
    await ns.quota(hard);
    await ns.deploy(web);
    const product = await ns.start({ policy });

    await rollToTheEnd(ns, change);

    for (const key of Object.keys(hard)) expect(await ns.history(key), key).toEqual(histories[key]);
    expect(await ns.limits()).toEqual(hard);
    expect(product.story()).toEqual(ONE_LEASE);
  });

  it('a LimitRange’s default for an init container, and only where the scope matches', async ({ ns }) => {
    const limits = [{ type: 'Container', default: { memory: '1536Mi' } }];
    await ns.create(LIMIT_RANGES, { metadata: { name: 'defaults' }, spec: { limits } });
    await ns.quota({ 'limits.memory': '2Gi' }, { spec: { scopes: ['NotTerminating'] } });
    await ns.quota({ 'limits.memory': '1Gi' }, { name: 'jobs', spec: { scopes: ['Terminating'] } });
    const podSpec = { initContainers: [{ name: 'migrate', image: 'migrate' }] };
    await ns.deploy({ replicas: 1, resources: { limits: { memory: '512Mi' } }, podSpec });
    const product = await ns.start();

    await rollToTheEnd(ns);

    expect(await ns.history('limits.memory')).toEqual(['2Gi', '3Gi', '2Gi']);
    expect(new Set((await writesTo(ns, 'resourcequotas')).map(({ objectRef }) => objectRef.name))).toEqual(
      new Set(['compute']),
    );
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
  const proxy = { name: 'proxy', image: 'proxy', resources: { limits: { cpu: '2', memory: '2Gi' } } };
  const review = () => ({ patch: [{ op: 'add', path: '/spec/containers/-', value: proxy }] });
  // A pod with no name passes the mutating webhooks and is then found invalid.
  const inject = (ns) =>
    webhookIn(ns, { type: 'Mutating', resource: PODS, review }, () =>
      ns.create(PODS, ns.template(web)).catch(() => {}),
    );

  it('is counted from the old pod, though the template says that the rollout fits', async ({ ns, onTestFinished }) => {
    onTestFinished((await inject(ns)).stop);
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

  it('is counted from the denial where no old pod has it', async ({ ns, onTestFinished }) => {
    await ns.quota({ 'limits.cpu': '3' });
    await ns.deploy(web);
    onTestFinished((await inject(ns)).stop);
    const product = await ns.start();

    await rollToTheEnd(ns);

    // The old pod's 1, and 1 + 2 for the new one.
    expect(await ns.history('limits.cpu')).toEqual(['3', '4', '3']);
    expect(product.story()).toEqual(ONE_LEASE);
  });

  it('is refused where it makes the workload outgrow the quota', async ({ ns, onTestFinished }) => {
    await ns.quota({ 'limits.cpu': '2' });
    await ns.deploy(web);
    onTestFinished((await inject(ns)).stop);
    const product = await ns.start();

    await ns.roll();

    expect(await refusal(product)).toMatchObject({
      reason: 'ExceedsQuota',
      message: expect.stringContaining('end at limits.cpu=3'),
    });
    expect(await ns.history('limits.cpu')).toEqual(['2']);
  });
});

describe.concurrent('a rollout that no lease may help is refused', () => {
  it('where a container leaves out what the quota limits', async ({ ns }) => {
    await ns.quota({ 'limits.cpu': '2' });
    await ns.deploy({ replicas: 2, resources: { limits: { cpu: '1' } } });
    const product = await ns.start();

    await ns.roll({ podSpec: { initContainers: [{ name: 'migrate', image: 'migrate' }] } });

    expect(await ns.blocked()).toContain('must specify limits.cpu');
    expect(await refusal(product)).toMatchObject({
      reason: 'ResourceNotSpecified',
      message: expect.stringMatching(/limits limits\.cpu.*A higher limit would not help/),
    });
    expect(await writesTo(ns, 'resourcequotas')).toEqual([]);
  });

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
  const guard = (ns, review) =>
    webhookIn(
      ns,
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
    onTestFinished((await guard(ns, () => until(() => isOpen && {}))).stop);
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

  it('gets no lease at all where one needs an extended resource that is not listed', async ({ ns }) => {
    await block(ns);
    const product = await ns.start();

    expect(await refusal(product)).toMatchObject({
      reason: 'ExtendedResourceNotListed',
      quota: 'gpus',
      message: expect.stringContaining(`Add ${GPU} to the policy's extendedResources`),
    });
    await ns.looks();
    expect(await ns.productWrites()).toEqual([]);
  });

  it('gives back the first lease, and stays without, where the second write is denied', async ({
    ns,
    onTestFinished,
  }) => {
    await block(ns);
    onTestFinished((await guard(ns, () => ({ denial: 'GPU quotas are frozen' }))).stop);
    const product = await ns.start({ policy });

    await until(() => product.story().includes('LeaseRevoked WriteDenied'));
    await ns.looks(3);

    expect(await ns.history()).toEqual(['2', '4', '2']);
    expect(await ns.history(`requests.${GPU}`, 'gpus')).toEqual(['1']);
    expect(await writesTo(ns, 'replicasets')).toEqual([]);
  });
});
