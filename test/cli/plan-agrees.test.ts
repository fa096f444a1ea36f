import { describe, expect } from 'vitest';
import { DEPLOYMENTS, LIMIT_RANGES, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { quotaSurge } from '../support/binary.js';
import { useSharedCluster } from '../support/cluster.js';
import { until } from '../support/until.js';

const { it, cluster } = useSharedCluster();

const YEAR = 365 * 24 * 3600;
const cpu = (limit: string) => ({ 'requests.cpu': limit });
const initContainers = [{ name: 'init', image: 'init' }];

async function forecastOf(ns, objects: object[], ...flags: string[]) {
  const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects });
  const { stdout, stderr } = await quotaSurge(['plan', '-f', '-', '-n', ns.name, '-o', 'json', ...flags], { input });
  expect(stderr).toBe('');
  const { reason, keys } = JSON.parse(stdout).workloads.find(({ name }) => name === 'web');
  return reason ?? Object.fromEntries(keys.filter(({ lease }) => lease).map(({ key, lease }) => [key, lease]));
}

const live = () => ['--live', '--kubeconfig', cluster.sandbox.kubeconfigFor('read')];

async function liveOutcome(ns, manifest) {
  const product = await ns.start();
  await ns.patch(DEPLOYMENTS, 'web', { spec: manifest.spec });
  const event = await until(() => product.events('LeaseGranted')[0] ?? product.events('LeaseRefused')[0]);
  return event.added ?? event.reason;
}

/** The live Deployment's manifest, with a new image and whatever else is given. */
async function nextManifest(ns, { resources = undefined, spec = {} } = {}) {
  const { apiVersion, kind, spec: before } = await ns.get(DEPLOYMENTS, 'web');
  const [container] = before.template.spec.containers;
  before.template.spec.containers = [{ ...container, image: 'app:next', resources: resources ?? container.resources }];
  return { apiVersion, kind, metadata: { name: 'web' }, spec: { ...before, ...spec } };
}

describe.concurrent('plan agrees with what the product then does', () => {
  it.for([
    { title: 'one pod', hard: { pods: '1' }, web: { replicas: 1 }, expected: { pods: '1' } },
    { title: 'the default strategy', hard: cpu('300m'), web: { cpu: '100m', strategy: {} }, expected: cpu('100m') },
    { title: 'free room', hard: cpu('7'), expected: cpu('1') },
    { title: 'maxSurge 0', hard: cpu('6'), web: { strategy: { maxSurge: 0, maxUnavailable: 1 } }, expected: {} },
    { title: 'a quoted leading zero', hard: cpu('10'), web: { replicas: 1, cpu: '010' }, expected: cpu('10') },
    {
      title: 'a LimitRange default for an init container',
      hard: { 'limits.memory': '2Gi' },
      limitRange: { type: 'Container', default: { memory: '1536Mi' } },
      web: { replicas: 1, resources: { limits: { memory: '512Mi' } }, podSpec: { initContainers } },
      expected: { 'limits.memory': '1Gi' },
    },
    {
      title: 'a container with no limit',
      hard: { 'limits.cpu': '20' },
      web: { resources: { limits: { cpu: '1' } } },
      next: { resources: { requests: { cpu: '1' } } },
      expected: 'ResourceNotSpecified',
    },
    {
      title: 'growth',
      hard: cpu('3'),
      web: { replicas: 2, cpu: '1' },
      next: { resources: { requests: { cpu: '2' } } },
      expected: 'ExceedsQuota',
    },
    { title: 'a scale-up', hard: cpu('6'), next: { spec: { replicas: 8 } }, expected: 'ExceedsQuota' },
    {
      title: 'a year to be ready',
      hard: cpu('6'),
      next: { spec: { minReadySeconds: YEAR, progressDeadlineSeconds: YEAR + 1 } },
      expected: 'SlowerThanTtl',
    },
  ])('offline and with --live: $title', async ({ hard, limitRange, web, next, expected }, { ns }) => {
    await ns.quota(hard);
    const limitRanges = limitRange
      ? [await ns.create(LIMIT_RANGES, { metadata: { name: 'defaults' }, spec: { limits: [limitRange] } })]
      : [];
    await ns.deploy({ annotations: { 'sandbox.quota-surge.io/stop-ms': '5000' }, ...web });
    const manifest = await nextManifest(ns, next);

    expect(await forecastOf(ns, [await ns.get(RESOURCE_QUOTAS, 'compute'), ...limitRanges, manifest])).toEqual(
      expected,
    );
    expect(await forecastOf(ns, [manifest], ...live())).toEqual(expected);
    expect(await liveOutcome(ns, manifest)).toEqual(expected);
  });

  it('with --live, which sees the neighbours, the size of the old replicas and the autoscaler’s count', async ({
    ns,
  }) => {
    await ns.quota(cpu('8'));
    await Promise.all([ns.deploy(), ns.deploy({ name: 'cache', replicas: 1 })]);
    const manifest = await nextManifest(ns, { resources: { requests: { cpu: '1' } }, spec: { replicas: undefined } });

    // The peak is three old replicas of 2 and one new one of 1, beside a neighbour of 2.
    expect(await forecastOf(ns, [manifest], ...live())).toEqual(cpu('1'));
    expect(await liveOutcome(ns, manifest)).toEqual(cpu('1'));
  });
});
