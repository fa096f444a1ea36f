import { describe, expect } from 'vitest';
import { addNode, NEVER, START_MS_ANNOTATION, STOP_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { startWebhook } from '../../sandbox/webhook-server.js';
import { DEPLOYMENTS, EVENTS, JOBS, PODS, REPLICA_SETS, STATEFUL_SETS } from '../../shared/kube/resources.js';
import { DAEMON_SETS } from '../../shared/platforms/kubernetes/daemon-set.js';
import { useSharedCluster } from '../support/cluster.js';
import { contract } from '../support/contract.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();

const denials = async (ns) => (await ns.audit()).filter(({ responseStatus }) => responseStatus.code === 403);
const wakes = async (ns) => (await ns.productWrites()).filter(({ objectRef }) => objectRef.resource === 'daemonsets');

/** A DaemonSet of 1 CPU a pod, at rest on three nodes of its own. */
async function daemonSet(ns, { rollingUpdate = { maxSurge: 1, maxUnavailable: 0 }, annotations = undefined } = {}) {
  const nodeSelector = { pool: ns.name };
  const join = (number: number) => addNode(ns.kube, `${ns.name}-${number}`, nodeSelector);
  const template = (options) => ns.template({ name: 'agent', cpu: '1', podSpec: { nodeSelector }, ...options });
  const roll = (options = {}) => ns.patch(DAEMON_SETS, 'agent', { spec: { template: template(options) } });
  const isFinished = async () => {
    const { metadata, status } = await ns.get(DAEMON_SETS, 'agent');
    const counts = [status.desiredNumberScheduled, status.updatedNumberScheduled, status.numberAvailable];
    return status.observedGeneration === metadata.generation && counts.every((count) => count === 3);
  };
  const blocked = () => until(async () => (await ns.list(EVENTS)).some(({ reason }) => reason === 'FailedCreate'));

  await Promise.all([1, 2, 3].map(join));
  const selector = { matchLabels: { app: 'agent' } };
  const spec = { selector, updateStrategy: { rollingUpdate }, template: template({ annotations }) };
  await ns.create(DAEMON_SETS, { metadata: { name: 'agent' }, spec });
  await until(isFinished);
  return { roll, isFinished, blocked, scaleUp: () => join(4) };
}

/** Has a webhook review the pods of this namespace, and waits until it is in force. */
async function reviewPods(ns, onTestFinished, type, review) {
  let isInForce = false;
  const webhook = await startWebhook(ns.sandbox, {
    name: `${ns.name}.example.com`,
    type,
    resource: PODS,
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': ns.name } },
    review({ object }) {
      isInForce = true;
      return object.metadata.name === 'probe' ? { denial: 'only a probe' } : review(object);
    },
  });
  onTestFinished(webhook.stop);
  // The namespace's quota is full, so it refuses the probe until the webhook does.
  const probe = { metadata: { name: 'probe' }, spec: ns.template({ cpu: '1' }).spec };
  await until(() => ns.create(PODS, probe).catch(() => isInForce));
}

contract(it, 'Deployment', async (ns) => {
  await ns.quota({ 'requests.cpu': '6', 'count/pods': '3' });
  await ns.deploy();
  return {
    kind: 'Deployment',
    limits: { 'requests.cpu': { baseline: '6', peak: '8' }, 'count/pods': { baseline: '3', peak: '4' } },
    roll: () => ns.roll(),
    scaleUp: () => ns.patch(DEPLOYMENTS, 'web', { spec: { replicas: 4 } }),
    blocked: () => ns.blocked(),
    isFinished: () => ns.isFinished(),
  };
});

contract(it, 'DaemonSet on three nodes, where a scale-up is a fourth node', async (ns) => {
  await ns.quota({ pods: '3' });
  return { kind: 'DaemonSet', limits: { pods: { baseline: '3', peak: '4' } }, ...(await daemonSet(ns)) };
});

describe.concurrent('a DaemonSet', () => {
  it('is woken from a long back-off through its status, where nothing stays', async ({ ns }) => {
    await ns.quota({ pods: '3' });
    const agent = await daemonSet(ns, { annotations: { [STOP_MS_ANNOTATION]: '1500' } });
    await agent.roll();
    // Each denial doubles the back-off, and 25 take it to its limit of 1,000 s.
    await until(async () => {
      await ns.patch(DAEMON_SETS, 'agent', { metadata: { labels: { poke: `${Math.random()}` } } });
      return (await denials(ns)).length > 25;
    });
    await until(async () => Date.now() - Date.parse((await denials(ns)).at(-1).stageTimestamp) > 2000);

    await ns.start({ followAuditLog: false });
    await until(agent.isFinished);
    await ns.settled();

    const { metadata, status } = await ns.get(DAEMON_SETS, 'agent');
    expect(await ns.history('pods')).toEqual(['3', '4', '3']);
    expect(new Set((await wakes(ns)).map(({ objectRef }) => objectRef.subresource))).toEqual(new Set(['status']));
    expect(status.conditions).toBeUndefined();
    expect(JSON.stringify(metadata.managedFields)).not.toContain('"manager":"quota-surge"');
  });

  it('is not woken while its surge is in use, though the quota has room for a pod', async ({ ns }) => {
    await ns.quota({ pods: '3' });
    const agent = await daemonSet(ns);
    await ns.start({ policy: { coverTerminating: true } });
    await agent.roll({ annotations: { [START_MS_ANNOTATION]: NEVER } });
    await ns.pods(4);
    await ns.looks();

    const before = (await wakes(ns)).length;
    await ns.looks(3);
    expect(await ns.limits()).toEqual({ pods: '6' });
    expect(await wakes(ns)).toHaveLength(before);
  });

  it('is lent a percentage of its nodes, rounded up', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '3' });
    const agent = await daemonSet(ns, { rollingUpdate: { maxSurge: '50%', maxUnavailable: 0 } });
    await ns.start();
    await agent.roll();
    await until(agent.isFinished);
    await ns.settled();

    expect(await ns.history()).toEqual(['3', '5', '3']);
  });

  it('is refused, and not woken in vain, when a webhook denies its pods', async ({ ns, onTestFinished }) => {
    await ns.quota({ pods: '3' });
    const agent = await daemonSet(ns);
    await reviewPods(ns, onTestFinished, 'Validating', () => ({ denial: 'unsigned image' }));
    await agent.roll();
    await agent.blocked();
    const product = await ns.start({ followAuditLog: false });
    await until(() => product.story().length > 0);
    await ns.looks();

    expect(product.story()).toEqual(['LeaseRefused NotAQuotaDenial']);
    expect(await wakes(ns)).toEqual([]);
  });

  it('is sized from its denial when a webhook makes its new pods dearer', async ({ ns, onTestFinished }) => {
    await ns.quota({ 'requests.cpu': '6' });
    const agent = await daemonSet(ns, { rollingUpdate: { maxSurge: 3, maxUnavailable: 0 } });
    await ns.deploy({ replicas: 1, cpu: '3' });
    const patch = [{ op: 'replace', path: '/spec/containers/0/resources/requests/cpu', value: '1' }];
    await reviewPods(ns, onTestFinished, 'Mutating', () => ({ patch }));
    await agent.roll({ cpu: '100m' });
    await agent.blocked();
    const product = await ns.start({ followAuditLog: false });
    await until(agent.isFinished);
    await ns.settled();

    // By its template, three more pods would need 6300m, which has no room for even one of them.
    expect(product.events('LeaseGranted')[0].limitsAfter).toEqual({ 'requests.cpu': '9' });
  });

  it('gets no lease without maxSurge, and needs none', async ({ ns }) => {
    await ns.quota({ pods: '3' });
    const agent = await daemonSet(ns, { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } });
    const product = await ns.start();
    await agent.roll();
    await until(agent.isFinished);

    expect(product.story()).toEqual([]);
  });
});

describe.concurrent('a neighbour', () => {
  const selector = { matchLabels: { app: 'db' } };

  it('gets no lease: a StatefulSet rolls at a full quota without one', async ({ ns }) => {
    const template = () => ns.template({ name: 'db', cpu: '1' });
    const status = async () => (await ns.get(STATEFUL_SETS, 'db')).status;
    await ns.quota({ pods: '2' });
    await ns.create(STATEFUL_SETS, { metadata: { name: 'db' }, spec: { replicas: 2, selector, template: template() } });
    await until(async () => (await status()).readyReplicas === 2);
    const product = await ns.start();
    const before = (await status()).currentRevision;
    await ns.patch(STATEFUL_SETS, 'db', { spec: { template: template() } });
    await until(async () => (await status()).currentRevision !== before);

    expect(product.story()).toEqual([]);
    expect(await ns.productWrites()).toEqual([]);
  });

  it.for([
    { resource: STATEFUL_SETS, spec: { replicas: 2, selector } },
    { resource: REPLICA_SETS, spec: { replicas: 2, selector } },
    { resource: JOBS, spec: { parallelism: 2 }, podSpec: { restartPolicy: 'Never' } },
  ])(
    'that is short of quota keeps a rollout from a lease: $resource.kind',
    async ({ resource, spec, podSpec }, { ns }) => {
      await ns.quota({ pods: '2' });
      await ns.deploy({ replicas: 1 });
      const template = ns.template({ name: 'db', cpu: '1', podSpec });
      await ns.create(resource, { metadata: { name: 'db' }, spec: { ...spec, template } });
      await ns.pods(2);
      await ns.roll();
      const product = await ns.start({ followAuditLog: false });

      const refusal = await until(() => product.events('LeaseRefused')[0]);
      expect(refusal).toMatchObject({ reason: 'NeighbourStarved', workload: { kind: 'Deployment' } });
      expect(refusal.message).toContain(`${resource.kind} db has 1 of its 2 replicas`);
      expect(await ns.history('pods')).toEqual(['2']);
    },
  );
});

it('lists no resource that the cluster does not have', async ({ ns }) => {
  await ns.quota({ 'requests.cpu': '6' });
  await ns.deploy();
  await ns.start();
  await ns.roll();
  await ns.finished();
  await ns.settled();

  const requests = (await ns.audit()).filter(({ user }) => user.username === 'quota-surge');
  const groups = new Set(requests.map(({ objectRef }) => objectRef.apiGroup ?? ''));
  expect(groups).toEqual(new Set(['', 'apps', 'batch']));
});
