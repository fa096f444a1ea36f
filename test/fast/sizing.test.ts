// Recorded from the real API server and Deployment controller. Only the kubelet is a stand-in.
import { describe, expect } from 'vitest';
import { NEVER, STOP_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { LIMIT_RANGES } from '../../shared/kube/resources.js';
import { useCluster } from '../support/cluster.js';
import { injectProxy } from '../support/namespace-webhook.js';
import { blockIn, finishRollout, HELD, rollUntilBlocked, waitForSurge } from '../support/rollout-steps.js';
import { completed, granted, kept, refused } from './support/outcomes.js';
import { useRecordings } from './support/use-recordings.js';

const it = useRecordings('sizing', useCluster);

const GPU = 'nvidia.com/gpu';
const finish = (ns) => finishRollout(ns);

// Unless a row says otherwise, `web` is 3 × 2 CPU with maxSurge 1 and maxUnavailable 0. Each key has the owner's limit
// and the leased one. The last frame exists only because the real rollout finished within the lease.
describe('a blocked rollout is lent its peak, and the owner’s text is restored', () => {
  it.for([
    { name: 'one-pod', sum: '1 + 1', web: { replicas: 1 }, keys: { pods: ['1', '2'] } },
    {
      name: 'default-strategy',
      sum: '25% of 3 rounds up to 1, so 4 × 100m',
      web: { cpu: '100m', strategy: {} },
      keys: { 'requests.cpu': ['300m', '400m'] },
    },
    { name: 'free-room', sum: '4 × 2, of which 7 fit', keys: { 'requests.cpu': ['7', '8'] } },
    { name: 'full-surge', sum: '6 × 2', web: { strategy: { maxSurge: '100%' } }, keys: { cpu: ['6', '12'] } },
    {
      name: 'partial-surge',
      sum: 'the ceiling is 9, and a fifth replica would need 10',
      web: { strategy: { maxSurge: '100%', maxUnavailable: 0 } },
      policy: { maxIncreasePercent: 50 },
      keys: { 'requests.cpu': ['6', '8'] },
    },
    {
      name: 'cover-terminating',
      sum: '3 old and 3 new, × 2',
      policy: { coverTerminating: true },
      keys: { 'requests.cpu': ['6', '12'] },
    },
    {
      name: 'binary-unit',
      sum: '4 × 20Gi',
      web: { resources: { requests: { memory: '20Gi' } } },
      keys: { 'requests.memory': ['60Gi', '80Gi'] },
    },
    {
      name: 'pod-level-resources',
      sum: '3 × 1500m, whatever the containers ask for',
      web: { replicas: 2, cpu: '100m', podSpec: { resources: { requests: { cpu: '1500m' } } } },
      keys: { 'requests.cpu': ['3', '4500m'] },
    },
    {
      name: 'native-sidecar',
      sum: '2 × (1 + 3), as the init step needs more than the 1 + 2 that run',
      web: {
        replicas: 1,
        podSpec: {
          initContainers: [
            { name: 'proxy', image: 'proxy', restartPolicy: 'Always', resources: { requests: { cpu: '1' } } },
            { name: 'migrate', image: 'migrate', resources: { requests: { cpu: '3' } } },
          ],
        },
      },
      keys: { 'requests.cpu': ['4', '8'] },
    },
    {
      name: 'many-keys',
      sum: '3 pods in each key, and limits.cpu has room',
      web: { replicas: 2, resources: { limits: { cpu: '1', 'hugepages-2Mi': '64Mi', 'ephemeral-storage': '1G' } } },
      keys: {
        'requests.hugepages-2Mi': ['128Mi', '192Mi'],
        'limits.ephemeral-storage': ['2G', '3G'],
        pods: ['2', '3'],
        'count/pods': ['2', '3'],
        'limits.cpu': ['3', '3'],
      },
    },
    {
      name: 'listed-gpu',
      sum: '3 × 1',
      web: { replicas: 2, resources: { limits: { [GPU]: '1' } } },
      policy: { extendedResources: [GPU] },
      keys: { [`requests.${GPU}`]: ['2', '3'] },
    },
    {
      name: 'unlisted-gpu-with-room',
      sum: '3 × 1, which the GPU limit allows already',
      web: { replicas: 2, resources: { limits: { cpu: '1', [GPU]: '1' } } },
      keys: { [`requests.${GPU}`]: ['3', '3'], cpu: ['2', '3'] },
    },
    {
      name: 'shrinking-replicas',
      sum: 'the peak comes first, at 3 × 2 + 1',
      change: { cpu: '1' },
      keys: { 'requests.cpu': ['6', '7'] },
    },
    {
      name: 'shrinking-and-growing',
      sum: 'cpu peaks first at 3 × 2 + 0.5, and memory last at 1Gi + 3 × 3Gi',
      web: { resources: { requests: { cpu: '2', memory: '1Gi' } } },
      change: { resources: { requests: { cpu: '500m', memory: '3Gi' } } },
      keys: { cpu: ['6', '6500m'], memory: ['9Gi', '10Gi'] },
    },
  ])('$name: $sum', async ({ name, web, change, policy, keys }, { play }) => {
    const [hard, peak] = [0, 1].map((column) =>
      Object.fromEntries(Object.entries(keys).map(([key, limits]) => [key, limits[column]])),
    );
    const reconcile = play(name, policy);

    expect(await reconcile('blocked', blockIn(hard, web, change))).toMatchObject({
      ...granted(peak),
      woken: ['ReplicaSet'],
    });
    expect(await reconcile('complete', finish)).toMatchObject(completed(hard));
  });

  it('before it is blocked, where its replicas grow: the peak comes last, at 1 + 3 × 2', async ({ play }) => {
    const reconcile = play('growing-replicas');
    const start = async (ns) => {
      await ns.quota({ 'requests.cpu': '6' });
      await ns.deploy({ cpu: '1' });
      await ns.roll({ cpu: '2', ...HELD });
      await waitForSurge(ns);
    };

    expect(await reconcile('first new pod', start)).toMatchObject({ ...granted('7'), woken: [] });
    expect(await reconcile('complete', finish)).toMatchObject(completed('6'));
  });

  it('with a LimitRange’s default for an init container, and only where the scope matches', async ({ play }) => {
    const reconcile = play('limit-range-and-scopes');
    const blocked = await reconcile('blocked', async (ns) => {
      const limits = [{ type: 'Container', default: { memory: '1536Mi' } }];
      await ns.create(LIMIT_RANGES, { metadata: { name: 'defaults' }, spec: { limits } });
      await ns.quota({ 'limits.memory': '2Gi' }, { spec: { scopes: ['NotTerminating'] } });
      await ns.quota({ 'limits.memory': '1Gi' }, { name: 'jobs', spec: { scopes: ['Terminating'] } });
      const podSpec = { initContainers: [{ name: 'migrate', image: 'migrate' }] };
      await ns.deploy({ replicas: 1, resources: { limits: { memory: '512Mi' } }, podSpec });
      await rollUntilBlocked(ns);
    });

    // The init container's 1536Mi is more than the app's 512Mi, so the peak is 2 × 1536Mi.
    expect(blocked).toMatchObject({ ...granted({ 'limits.memory': '3Gi' }), written: ['compute'] });
    expect(await reconcile('complete', finish)).toMatchObject(completed({ 'limits.memory': '2Gi' }));
  });

  it('with a LimitRange’s defaults in two quotas, of which the denial names only one', async ({ play }) => {
    const blocked = await play('limit-range-in-two-quotas')('blocked', async (ns) => {
      const limits = [{ type: 'Container', default: { cpu: '2', memory: '2Gi' } }];
      await ns.create(LIMIT_RANGES, { metadata: { name: 'defaults' }, spec: { limits } });
      await ns.quota({ 'limits.memory': '2Gi' }, { name: 'memory' });
      const web = { replicas: 1, resources: { limits: { cpu: '1', memory: '1Gi' } } };
      const podSpec = { initContainers: [{ name: 'migrate', image: 'migrate' }] };
      await blockIn({ 'limits.cpu': '2' }, web, { podSpec })(ns);
    });

    // The old pod's 1, and 2 for the new one's init container.
    expect(blocked.limitsByQuota).toEqual({ compute: { 'limits.cpu': '3' }, memory: { 'limits.memory': '3Gi' } });
  });
});

it('lends nothing with maxSurge 0, and wakes no controller while its old pod is terminating', async ({ play }) => {
  const reconcile = play('no-surge');
  const web = { strategy: { maxSurge: 0, maxUnavailable: 1 }, annotations: { [STOP_MS_ANNOTATION]: NEVER } };

  expect(await reconcile('old pod terminating', blockIn('6', web))).toMatchObject({
    story: ['LeaseGranted WakeOnly'],
    limits: { 'requests.cpu': '6' },
    woken: [],
  });
  expect(await reconcile('still terminating')).toMatchObject({ ...kept('6'), woken: [] });
});

describe('a proxy of 2 CPU that a webhook injects, and that no old pod has', () => {
  const block = (limit) => async (ns, onTestFinished) => {
    await ns.quota({ 'limits.cpu': limit });
    await ns.deploy({ replicas: 1, resources: { limits: { cpu: '1' } } });
    await injectProxy(ns, onTestFinished);
    await rollUntilBlocked(ns);
  };

  it('is counted from the denial: the old pod’s 1, and 1 + 2 for the new one', async ({ play }) => {
    const reconcile = play('injected-proxy');

    expect(await reconcile('blocked', block('3'))).toMatchObject(granted({ 'limits.cpu': '4' }));
    expect(await reconcile('complete', finish)).toMatchObject(completed({ 'limits.cpu': '3' }));
  });

  it('is refused where 1 + 2 outgrows the quota', async ({ play }) => {
    const blocked = await play('injected-proxy-too-large')('blocked', block('2'));

    expect(blocked).toMatchObject(refused('ExceedsQuota', 'end at limits.cpu=3'));
  });
});
