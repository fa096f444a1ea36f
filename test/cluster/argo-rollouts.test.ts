import { beforeAll, expect } from 'vitest';
import { z } from 'zod';
import { GROUPS } from '../../shared/clusters/rights.js';
import { ROLLOUTS } from '../../shared/platforms/argo-rollouts/argo-rollout.js';
import { blueGreen, createRollout, pausedAtHalf, rolloutAtRest, routed, weights } from '../support/argo-rollout.js';
import { useCluster } from '../support/cluster.js';
import { contract } from '../support/contract.js';
import { installCrds } from '../support/crds.js';
import { until } from '../support/until.js';

const { cluster, it } = useCluster();
beforeAll(() => installCrds(cluster.sandbox, 'argo-rollouts', [ROLLOUTS]));

contract(it, 'Argo canary', async (ns, onTestFinished) => ({
  kind: 'Rollout',
  limits: { pods: { baseline: '4', peak: '5' } },
  ...(await rolloutAtRest(ns, onTestFinished, { canary: { maxSurge: 1, maxUnavailable: 0, steps: weights(50) } })),
}));

contract(it, 'Argo blue-green with a workloadRef, rolled by an edit of its Deployment', async (ns, onTestFinished) => {
  await ns.deploy({ replicas: 0 });
  const source = { workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } };
  const rollout = await rolloutAtRest(ns, onTestFinished, { blueGreen }, { source });
  return { kind: 'Rollout', limits: { pods: { baseline: '4', peak: '8' } }, ...rollout };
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
  const product = await ns.start({ followAuditLog: false, policy: { ttl: '20s' } });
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
