import { beforeAll, describe, expect } from 'vitest';
import { z } from 'zod';
import { GROUPS } from '../../shared/clusters/rights.js';
import { DEPLOYMENTS, REPLICA_SETS } from '../../shared/kube/resources.js';
import { ROLLOUTS } from '../../shared/platforms/argo-rollouts/argo-rollout.js';
import { ArgoRollouts } from '../stand-ins/argo-rollouts.js';
import { useCluster } from '../support/cluster.js';
import { contract } from '../support/contract.js';
import { installCrds } from '../support/crds.js';
import { until } from '../support/until.js';

const { cluster, it } = useCluster();
beforeAll(() => installCrds(cluster.sandbox, 'argo-rollouts', [ROLLOUTS]));

/** The contract follows the audit log. These tests show that the sweep alone finds a Rollout. */
const bySweep = { followAuditLog: false };

const routed = { canaryService: 'canary', stableService: 'stable', trafficRouting: { smi: {} } };
const dynamic = { ...routed, dynamicStableScale: true };
const blueGreen = { activeService: 'active' };
const weights = (...each: number[]) => each.map((setWeight) => ({ setWeight }));
const pausedAtHalf = [...weights(50), { pause: {} }];

/** Creates a Rollout `web` of four replicas, and does not wait for it. */
async function createRollout(ns, onTestFinished, strategy, source = { template: ns.template({ cpu: '1' }) }) {
  await new ArgoRollouts(ns).start(onTestFinished);
  const spec = { replicas: 4, selector: { matchLabels: { app: 'web' } }, strategy, ...source };
  await ns.create(ROLLOUTS, { metadata: { name: 'web' }, spec });
  const status = async () => (await ns.get(ROLLOUTS, 'web')).status;
  let before: string | undefined;
  return {
    async roll() {
      before = (await status()).currentPodHash;
      await (source.template
        ? ns.patch(ROLLOUTS, 'web', { spec: { template: ns.template({ cpu: '1' }) } })
        : ns.roll());
    },
    scaleUp: () => ns.patch(ROLLOUTS, 'web', { spec: { replicas: 6 } }),
    blocked: () => until(async () => (await ns.list(REPLICA_SETS)).some((set) => set.status.conditions)),
    isFinished: async () => {
      const { phase, currentPodHash } = (await status()) ?? {};
      return phase === 'Healthy' && currentPodHash !== before;
    },
    paused: () => until(async () => (await status()).phase === 'Paused'),
    resume: () => ns.patch(ROLLOUTS, 'web', { status: { pauseConditions: null } }, 'status'),
    abort: () => ns.patch(ROLLOUTS, 'web', { status: { abort: true } }, 'status'),
  };
}

async function rolloutAtRest(ns, onTestFinished, strategy, { pods = '4', source = undefined } = {}) {
  await ns.quota({ pods });
  const rollout = await createRollout(ns, onTestFinished, strategy, source);
  await until(rollout.isFinished);
  return rollout;
}

for (const { title, strategy, baseline = '4', peak } of [
  { title: 'canary', strategy: { canary: { maxSurge: 1, maxUnavailable: 0, steps: weights(50) } }, peak: '5' },
  // With traffic routing, maxSurge is ignored.
  {
    title: 'routed canary',
    strategy: { canary: { ...routed, maxSurge: 1, steps: weights(100) } },
    baseline: '5',
    peak: '8',
  },
  // The last move, from half of the traffic to all of it, takes 4 canary and 2 stable pods.
  { title: 'dynamicStableScale', strategy: { canary: { ...dynamic, steps: weights(25, 50) } }, peak: '6' },
  { title: 'blue-green', strategy: { blueGreen }, peak: '8' },
]) {
  contract(it, `Argo ${title}`, async (ns, onTestFinished) => ({
    kind: 'Rollout',
    limits: { pods: { baseline, peak } },
    ...(await rolloutAtRest(ns, onTestFinished, strategy, { pods: baseline })),
  }));
}

contract(it, 'Argo workloadRef, rolled by an edit of its Deployment', async (ns, onTestFinished) => {
  await ns.deploy({ replicas: 0 });
  const source = { workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } };
  const rollout = await rolloutAtRest(ns, onTestFinished, { blueGreen }, { source });
  return { kind: 'Rollout', limits: { pods: { baseline: '4', peak: '8' } }, ...rollout };
});

describe.concurrent('an Argo Rollout', () => {
  it('holds its lease past Healthy, until the old ReplicaSet is gone', async ({ ns, onTestFinished }) => {
    const canary = { ...routed, steps: weights(100), scaleDownDelaySeconds: 600 };
    const rollout = await rolloutAtRest(ns, onTestFinished, { canary }, { pods: '5' });
    const product = await ns.start(bySweep);
    await rollout.roll();
    await until(rollout.isFinished);
    await ns.looks();
    expect(await ns.history('pods')).toEqual(['5', '8']);

    await ns.patch(ROLLOUTS, 'web', { spec: { strategy: { canary: { scaleDownDelaySeconds: 0 } } } });
    await ns.settled();
    expect(await ns.history('pods')).toEqual(['5', '8', '5']);
    expect(product.story()).toEqual(['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete']);
  });

  it('is lent nothing where the ceiling allows only part of a second set', async ({ ns, onTestFinished }) => {
    const rollout = await rolloutAtRest(ns, onTestFinished, { blueGreen });
    const product = await ns.start({ ...bySweep, policy: { maxIncreasePercent: 50 } });
    await rollout.roll();
    await until(() => product.story().length > 0);

    expect(product.story()).toEqual(['LeaseRefused CeilingTooLow']);
  });

  it('loses its lease when it is aborted', async ({ ns, onTestFinished }) => {
    const rollout = await rolloutAtRest(ns, onTestFinished, { canary: { ...routed, steps: pausedAtHalf } });
    const product = await ns.start(bySweep);
    await rollout.roll();
    await rollout.paused();
    await rollout.abort();
    await ns.settled();

    expect(await ns.history('pods')).toEqual(['4', '8', '4']);
    expect(product.events('LeaseRevoked')).toMatchObject([{ reason: 'RolloutAborted' }]);
  });

  it('is lent the way back from an abort, if its stable set has shrunk', async ({ ns, onTestFinished }) => {
    const rollout = await rolloutAtRest(ns, onTestFinished, { canary: { ...dynamic, steps: pausedAtHalf } });
    const first = await ns.start(bySweep);
    await rollout.roll();
    await rollout.paused();
    await ns.pods(4);
    await ns.optOut();
    await ns.settled();
    await first.stop();
    await rollout.abort();
    await rollout.blocked();

    const product = await ns.start({ ...bySweep, policy: { namespaceSelector: {} } });
    await until(() => product.events('LeaseRevoked')[0]);
    await ns.settled();

    const { stableRS } = (await ns.get(ROLLOUTS, 'web')).status;
    expect(product.events('LeaseRevoked')).toMatchObject([
      { reason: 'RolloutComplete', workload: { revision: stableRS } },
    ]);
    expect((await ns.get(REPLICA_SETS, `web-${stableRS}`)).status.availableReplicas).toBe(4);
    expect(await ns.history('pods')).toEqual(['4', '6', '4', '6', '4']);
  });

  it('loses its lease in a pause that outlasts the ttl, and gets another on resume', async ({ ns, onTestFinished }) => {
    const steps = [{ pause: {} }, ...weights(100)];
    const rollout = await rolloutAtRest(ns, onTestFinished, {
      canary: { ...routed, steps: [...weights(50), ...steps] },
    });
    const first = await ns.start({ ...bySweep, policy: { ttl: '15s' } });
    await rollout.roll();
    await rollout.paused();
    await until(() => first.events('LeaseRevoked')[0]);
    await ns.looks();
    await first.stop();
    expect(first.events('LeaseRevoked')).toMatchObject([{ reason: 'Expired' }]);
    expect(await ns.history('pods')).toEqual(['4', '8', '4']);

    await ns.start(bySweep);
    await rollout.resume();
    await until(rollout.isFinished);
    await ns.settled();
    expect(await ns.history('pods')).toEqual(['4', '8', '4', '8', '4']);
  });

  it.for([
    {
      scaleDown: 'onsuccess',
      story: ['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete'],
      history: ['4', '8', '4'],
    },
    { scaleDown: 'never', story: ['LeaseRefused ExceedsQuota'], history: ['4'] },
  ])(
    'beside the running Deployment that it refers to is surge only if that goes: scaleDown $scaleDown',
    async ({ scaleDown, story, history }, { ns, onTestFinished }) => {
      await ns.quota({ pods: '4' });
      await ns.deploy({ replicas: 4 });
      const product = await ns.start(bySweep);
      const workloadRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web', scaleDown };
      await createRollout(ns, onTestFinished, { canary: { maxSurge: 1 } }, { workloadRef });
      await until(() => product.story().length >= story.length);

      expect(product.story()).toEqual(story);
      expect(await ns.history('pods')).toEqual(history);
      expect((await ns.get(DEPLOYMENTS, 'web')).spec.replicas).toBe(scaleDown === 'never' ? 4 : 0);
    },
  );
});

// This takes a right from the whole cluster, so it runs alone and last.
it('reports a kind that it may not read, serves the others, and still ends its lease', async ({
  ns,
  onTestFinished,
}) => {
  await ns.quota({ 'requests.memory': '3Gi' }, { name: 'memory' });
  await ns.deploy({ name: 'api', resources: { requests: { memory: '1Gi' } } });
  await ns.quota({ 'limits.ephemeral-storage': '4Gi' });
  const template = () =>
    ns.template({ resources: { requests: { memory: '0' }, limits: { 'ephemeral-storage': '1Gi' } } });
  const rollout = await createRollout(
    ns,
    onTestFinished,
    { canary: { ...routed, steps: pausedAtHalf } },
    { template: template() },
  );
  await until(rollout.isFinished);
  const product = await ns.start({ ...bySweep, policy: { ttl: '20s' } });
  await ns.patch(ROLLOUTS, 'web', { spec: { template: template() } });
  await rollout.paused();

  const { admin } = ns.sandbox;
  const roles = { group: 'rbac.authorization.k8s.io', version: 'v1', plural: 'clusterroles', kind: 'ClusterRole' };
  const { rules } = await admin.get(roles, { name: GROUPS.read }, z.any());
  const others = rules.filter(({ apiGroups }) => !apiGroups.includes(ROLLOUTS.group));
  await admin.patch(roles, { name: GROUPS.read }, { rules: others });
  await until(() => product.logs.some((line) => /^error.*rollouts.argoproj.io is forbidden/.test(line)));

  await ns.roll({ name: 'api' });
  await ns.finished('api');
  await Promise.all([ns.settled('memory'), ns.settled()]);

  expect(await ns.history('requests.memory', 'memory')).toEqual(['3Gi', '4Gi', '3Gi']);
  expect(await ns.history('limits.ephemeral-storage')).toEqual(['4Gi', '8Gi', '4Gi']);
  expect(product.events('LeaseRevoked').find(({ workload }) => workload.kind === 'Rollout').reason).toBe('Expired');
});
