import { describe, expect, vi } from 'vitest';
import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { startWebhook } from '../../sandbox/webhook-server.js';
import { DEPLOYMENTS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { useSharedCluster } from '../support/cluster.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();

const neverReady = { annotations: { [START_MS_ANNOTATION]: NEVER } };
const healthy = { annotations: { [START_MS_ANNOTATION]: null } };

/** A rollout that has its lease and its surge pod, and goes no further. */
async function holdLease(ns, options = {}) {
  await ns.quota({ 'requests.cpu': '6' });
  await ns.deploy();
  const product = await ns.start(options);
  await ns.roll(neverReady);
  await ns.pods(4);
  await until(() => product.events('LeaseGranted')[0]);
  return product;
}

describe.concurrent('a lease ends', () => {
  it('when a webhook on quotas stops answering, and is ignored after 10 s', async ({ ns, onTestFinished }) => {
    await holdLease(ns);
    const name = `${ns.name}.example.com`;
    const review = vi.fn(() => ({}));
    const inNamespace = (namespace) => ({ matchLabels: { 'kubernetes.io/metadata.name': namespace } });
    const rule = { resource: RESOURCE_QUOTAS, operations: ['UPDATE'], namespaceSelector: inNamespace('none') };
    onTestFinished((await startWebhook(ns.sandbox, { type: 'Validating', name, review, ...rule })).stop);
    // The selector changes with the policy, so the first call shows that both are in force.
    const settings = { failurePolicy: 'Ignore', timeoutSeconds: 10, namespaceSelector: inNamespace(ns.name) };
    await ns.kube.patch(
      { group: 'admissionregistration.k8s.io', version: 'v1', plural: 'validatingwebhookconfigurations' },
      { name },
      Object.entries(settings).map(([key, value]) => ({ op: 'add', path: `/webhooks/0/${key}`, value })),
    );
    const touchQuota = () => ns.patch(RESOURCE_QUOTAS, 'compute', { metadata: { labels: { at: `${Date.now()}` } } });
    await until(() => touchQuota().then(() => review.mock.calls.length > 0));

    review.mockImplementation(() => new Promise(() => {}));
    await ns.optOut();
    await until(async () => (await ns.limits())['requests.cpu'] === '6');
    review.mockImplementation(() => ({}));
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '8', '6']);
  });

  it('when the Deployment is deleted, and its departing pods are no overdraft', async ({ ns }) => {
    const product = await holdLease(ns);
    await ns.delete(DEPLOYMENTS, 'web');
    await ns.settled();
    await until(async () => !(await ns.ledger()).overdraft);

    expect(await ns.history()).toEqual(['6', '8', '6']);
    expect(product.story()).toEqual(['LeaseGranted SurgeNeeded', 'LeaseRevoked WorkloadDeleted']);
  });

  it('at its ttl with no audit feed; then only a fixed revision gets another', async ({ ns }) => {
    const product = await holdLease(ns, { policy: { ttl: '12s' }, followAuditLog: false });
    const overdrawn = await until(() => product.events('QuotaOverdrawn')[0]);
    await ns.looks();

    expect(product.story()).toEqual([
      'LeaseGranted SurgeNeeded',
      'LeaseRevoked Expired',
      'LeaseRefused NoProgress',
      'QuotaOverdrawn UsageAboveLimit',
    ]);
    expect(overdrawn.message).toMatch(/Usage is requests.cpu=8 .* allows requests.cpu=6/);
    expect(await ns.history()).toEqual(['6', '8', '6']);

    await ns.roll(healthy);
    await ns.finished();
    await ns.settled();
    expect(product.events('LeaseGranted')[1].workload.revision).toBe('3');
    expect((await ns.history()).slice(0, 5)).toEqual(['6', '8', '6', '8', '6']);
    expect(await ns.limits()).toEqual({ 'requests.cpu': '6' });
  });
});

describe.concurrent('the owner wins', () => {
  it('who resets the limit: it is leased again, and ends at their value', async ({ ns }) => {
    // Seven replicas of 4 CPU and a neighbour of 2 fill a quota of 30.
    await ns.quota({ 'requests.cpu': '30' });
    await Promise.all([ns.deploy({ replicas: 7, cpu: '4' }), ns.deploy({ name: 'cache', replicas: 1 })]);
    const product = await ns.start({ policy: { raise: 'spec' } });
    await ns.roll({ annotations: { [START_MS_ANNOTATION]: '1000' } });
    await until(() => product.events('LeaseGranted')[0]);

    await ns.setLimits({ 'requests.cpu': '30' });
    await ns.finished();
    await ns.settled();

    expect(await ns.history()).toEqual(['30', '34', '30', '34', '30']);
    expect(product.story()).toEqual([
      'LeaseGranted SurgeNeeded',
      'QuotaChangedByOwner OwnerEdit',
      'LeaseChanged NeedChanged',
      'LeaseRevoked RolloutComplete',
    ]);
  });
});
