import { describe, expect } from 'vitest';
import { DEPLOYMENTS, EVENTS, LIMIT_RANGES, PODS, STATEFUL_SETS } from '../../shared/kube/resources.js';
import { useSharedCluster } from '../support/cluster.js';
import { startFaultProxy } from '../support/fault-proxy.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();

const AUTOSCALERS = {
  group: 'autoscaling',
  version: 'v2',
  plural: 'horizontalpodautoscalers',
  kind: 'HorizontalPodAutoscaler',
};

const refusal = (product) => until(() => product.events('LeaseRefused')[0]);
const writtenResources = async (ns) => (await ns.productWrites()).map(({ objectRef }) => objectRef.resource);

describe.concurrent('what is not surge gets nothing', () => {
  it('refuses a template that outgrows the quota, once, with the numbers', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '3' });
    await ns.deploy({ replicas: 2, cpu: '1' });
    const product = await ns.start();

    await ns.roll({ cpu: '2' });
    const { reason, message } = await refusal(product);
    await ns.looks();

    expect(reason).toBe('ExceedsQuota');
    expect(message).toMatch(/end at requests.cpu=4, .* allows requests.cpu=3.* 1 would fit/);
    expect(await writtenResources(ns)).toEqual([]);
    expect(product.counts.LeaseRefused).toBe(1);
    expect((await ns.list(EVENTS)).filter(({ source }) => source.component === 'quota-surge')).toMatchObject([
      { reason, message, type: 'Warning', involvedObject: { kind: 'Deployment', name: 'web' } },
    ]);
  });

  it('refuses a scale-up, and names the count that would fit', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '4' });
    await ns.deploy({ replicas: 4, cpu: '1' });
    const product = await ns.start();

    await ns.patch(DEPLOYMENTS, 'web', { spec: { replicas: 8 } }, 'scale');

    expect(await refusal(product)).toMatchObject({
      reason: 'ExceedsQuota',
      message: expect.stringContaining('4 would fit'),
    });
    expect(await ns.history()).toEqual(['4']);
  });

  it('refuses a first deploy that does not fit', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '4' });
    const product = await ns.start();

    await ns.createDeployment();

    expect(await refusal(product)).toMatchObject({
      reason: 'ExceedsQuota',
      message: expect.stringContaining('2 would fit'),
    });
    expect(await ns.history()).toEqual(['4']);
  });

  it('refuses a rollout whose minReadySeconds outlasts the ttl', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy({ strategy: { maxSurge: '100%', maxUnavailable: 0 } });
    const product = await ns.start();

    const year = 365 * 24 * 3600;
    await ns.roll({ spec: { minReadySeconds: year, progressDeadlineSeconds: year + 1 } });

    expect((await refusal(product)).reason).toBe('SlowerThanTtl');
    expect(await ns.history()).toEqual(['6']);
  });

  it('refuses where the ceiling does not allow one replica', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy();
    const product = await ns.start({ policy: { maxIncreasePercent: 25 } });

    await ns.roll();

    expect(await refusal(product)).toMatchObject({
      reason: 'CeilingTooLow',
      message: expect.stringContaining('7500m'),
    });
    expect(await ns.history()).toEqual(['6']);
  });

  it('reads replicas: 0 as zero, whatever an autoscaler’s minimum says', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '2' });
    await ns.deploy({ replicas: 1 });
    await ns.deploy({ name: 'off', replicas: 0 });
    const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'off' };
    await ns.create(AUTOSCALERS, {
      metadata: { name: 'off' },
      spec: { scaleTargetRef, minReplicas: 1, maxReplicas: 3 },
    });
    const product = await ns.start();

    await ns.roll({ name: 'off' });
    await ns.finished('off');
    await ns.looks();
    expect(product.story()).toEqual([]);

    // Were it counted as one replica, this neighbour would be refused.
    await ns.roll();
    await ns.finished();
    await ns.settled();
    expect(product.events('LeaseGranted').map(({ workload }) => workload.name)).toEqual(['web']);
    expect(await ns.history()).toEqual(['2', '4', '2']);
  });
});

describe.concurrent('the policy', () => {
  it('never writes to a namespace that no policy matches', async ({ ns }) => {
    await ns.optOut();
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy();
    const product = await ns.start();

    await ns.roll();
    await ns.blocked();
    await ns.looks();

    expect(await writtenResources(ns)).toEqual([]);
    expect((await ns.list(EVENTS)).filter(({ source }) => source.component === 'quota-surge')).toEqual([]);
    expect(product.story()).toEqual([]);
  });

  it('in observe mode reports what it would grant, and writes no quota', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy();
    const product = await ns.start({ policy: { mode: 'observe' } });

    await ns.roll();
    const told = await refusal(product);
    await ns.looks();

    expect(told).toMatchObject({ reason: 'ObserveMode', limitsAfter: { 'requests.cpu': '8' } });
    expect(await writtenResources(ns)).toEqual([]);
    expect(await ns.isFinished()).toBe(false);
  });
});

describe.concurrent('what is odd or unseen neither funds growth nor stops a rollout', () => {
  it('a quota with a figure too large to read', async ({ ns }) => {
    await ns.quota({ 'count/configmaps': '1e102' }, { name: 'odd' });
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy();
    await ns.start({ followAuditLog: false });

    await ns.roll();
    await ns.finished();
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '8', '6']);
  });

  it('a StatefulSet whose smaller template no pod will get', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    const template = (cpu) => ns.template({ name: 'db', cpu });
    const spec = { replicas: 1, selector: { matchLabels: { app: 'db' } }, updateStrategy: { type: 'OnDelete' } };
    await ns.create(STATEFUL_SETS, { metadata: { name: 'db' }, spec: { ...spec, template: template('4') } });
    await ns.deploy({ replicas: 1 });
    await ns.pods(2);
    await ns.patch(STATEFUL_SETS, 'db', { spec: { template: template('1') } });
    await until(async () => (await ns.get(STATEFUL_SETS, 'db')).status.observedGeneration === 2);
    const product = await ns.start();

    await ns.roll({ cpu: '4' });

    expect(await refusal(product)).toMatchObject({
      reason: 'ExceedsQuota',
      message: expect.stringContaining('requests.cpu=8'),
    });
    expect(await ns.history()).toEqual(['6']);
  });

  it('a list of neighbours that fails for a while', async ({ ns, onTestFinished }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy();
    let isFailing = true;
    const proxy = await startFaultProxy(ns.sandbox, ({ path }) =>
      isFailing && path.includes('/jobs') ? { status: 429, headers: { 'retry-after': '60' } } : undefined,
    );
    onTestFinished(proxy.close);
    await ns.roll();
    await ns.blocked();
    await ns.start({ kubeconfig: ns.sandbox.kubeconfigFor('product', proxy.url) });

    await ns.looks();
    expect(await ns.history()).toEqual(['6']);
    isFailing = false;
    await ns.finished();
  });

  it('a denial that has passed, and still stands in the ReplicaSet’s condition', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy();
    const limits = [{ type: 'Pod', min: { memory: '1Gi' } }];
    await ns.create(LIMIT_RANGES, { metadata: { name: 'strict' }, spec: { limits } });
    await until(() =>
      ns
        .create(PODS, { ...ns.template({ cpu: '1' }), metadata: { name: 'probe' } })
        .catch(({ message }) => message.includes('minimum memory')),
    );
    await ns.roll();
    expect(await ns.blocked()).toContain('minimum memory');

    await ns.delete(LIMIT_RANGES, 'strict');
    await ns.start();
    await ns.finished();
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '8', '6']);
  });
});
