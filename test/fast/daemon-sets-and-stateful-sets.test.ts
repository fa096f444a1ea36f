// Recorded from the real API server and controllers. Only the kubelet is a stand-in.
import { describe, expect } from 'vitest';
import { STATEFUL_SETS } from '../../shared/kube/resources.js';
import { useCluster } from '../support/cluster.js';
import { startDaemonSet } from '../support/daemon-set.js';
import { reviewPods } from '../support/namespace-webhook.js';
import { HELD, waitForSurge } from '../support/rollout-steps.js';
import { until } from '../support/until.js';
import { completed, granted, kept, NOTHING, refused } from './support/outcomes.js';
import { useRecordings } from './support/use-recordings.js';

const it = useRecordings('daemon-sets-and-stateful-sets', useCluster);

describe('a DaemonSet of 1 CPU on three nodes', () => {
  it('is lent a percentage of its nodes, rounded up: 3 + 50% of 3 is 5', async ({ play }) => {
    const reconcile = play('percentage');
    let agent: Awaited<ReturnType<typeof startDaemonSet>>;
    const blocked = await reconcile('blocked', async (ns) => {
      await ns.quota({ 'requests.cpu': '3' });
      agent = await startDaemonSet(ns, { rollingUpdate: { maxSurge: '50%', maxUnavailable: 0 } });
      await agent.roll();
      await agent.blocked();
    });

    expect(blocked).toMatchObject({ ...granted('5'), woken: ['DaemonSet'] });
    expect(await reconcile('complete', (ns) => until(agent.isFinished).then(() => ns.pods(3)))).toMatchObject(
      completed('3'),
    );
  });

  it('is not woken while its surge is in use, though the quota has room for a pod', async ({ play }) => {
    const reconcile = play('surge-in-use', { coverTerminating: true });
    const blocked = await reconcile('blocked', async (ns) => {
      await ns.quota({ pods: '3' });
      const agent = await startDaemonSet(ns);
      await agent.roll(HELD);
      await agent.blocked();
    });

    expect(blocked).toMatchObject({ ...granted({ pods: '6' }), woken: ['DaemonSet'] });
    expect(await reconcile('surging', (ns) => ns.pods(4))).toMatchObject({ ...NOTHING, ...kept({ pods: '6' }) });
  });

  it('is refused, and not woken in vain, when a webhook denies its pods', async ({ play }) => {
    const denied = await play('denied-by-webhook')('denied', async (ns, onTestFinished) => {
      await ns.quota({ pods: '3' });
      const agent = await startDaemonSet(ns);
      await reviewPods(ns, onTestFinished, 'Validating', { denial: 'unsigned image' });
      await agent.roll();
      await agent.blocked();
    });

    expect(denied).toMatchObject(refused('NotAQuotaDenial'));
  });

  it('is sized from its denial when a webhook makes its new pods dearer', async ({ play }) => {
    const blocked = await play('dearer-by-webhook')('blocked', async (ns, onTestFinished) => {
      await ns.quota({ 'requests.cpu': '6' });
      const agent = await startDaemonSet(ns, { rollingUpdate: { maxSurge: 3, maxUnavailable: 0 } });
      await ns.deploy({ replicas: 1, cpu: '3' });
      const patch = [{ op: 'replace', path: '/spec/containers/0/resources/requests/cpu', value: '1' }];
      await reviewPods(ns, onTestFinished, 'Mutating', { patch });
      await agent.roll({ cpu: '100m' });
      await agent.blocked();
    });

    // 6 + 3 × 1. By its template it would be 6 + 3 × 100m, which has no room for even one of them.
    expect(blocked).toMatchObject(granted('9'));
  });

  it('gets no lease without maxSurge', async ({ play }) => {
    const rolling = await play('no-surge')('rolling', async (ns) => {
      await ns.quota({ pods: '3' });
      const agent = await startDaemonSet(ns, { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } });
      await agent.roll(HELD);
      await waitForSurge(ns, 'agent');
    });

    expect(rolling).toMatchObject(NOTHING);
  });
});

it('a StatefulSet that rolls at a full quota gets no lease', async ({ play }) => {
  const rolling = await play('stateful-set')('rolling', async (ns) => {
    const template = (options = {}) => ns.template({ name: 'db', cpu: '1', ...options });
    const spec = { replicas: 2, selector: { matchLabels: { app: 'db' } }, template: template() };
    await ns.quota({ pods: '2' });
    await ns.create(STATEFUL_SETS, { metadata: { name: 'db' }, spec });
    await until(async () => (await ns.get(STATEFUL_SETS, 'db')).status.readyReplicas === 2);
    await ns.patch(STATEFUL_SETS, 'db', { spec: { template: template(HELD) } });
    await waitForSurge(ns, 'db');
  });

  expect(rolling).toMatchObject(NOTHING);
});
