import { describe, expect } from 'vitest';
import { STOP_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { DEPLOYMENTS, REPLICA_SETS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { useSharedCluster } from '../support/cluster.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();
const slowToStop = { [STOP_MS_ANNOTATION]: '3000' };

describe.concurrent('a rollout at 100% of its quota', () => {
  it.for([
    { title: 'one pod in a quota of one', key: 'pods', web: { replicas: 1 }, history: ['1', '2', '1'] },
    // 25% of 3 is 0.75, which rounds up to one more pod of 100m.
    {
      title: 'the default strategy',
      key: 'requests.cpu',
      web: { cpu: '100m', strategy: {} },
      history: ['300m', '400m', '300m'],
    },
    {
      title: 'three replicas of 2 CPU',
      key: 'requests.cpu',
      web: { annotations: slowToStop },
      history: ['6', '8', '6'],
    },
    { title: 'free room that covers half the surge', key: 'requests.cpu', web: {}, history: ['7', '8', '7'] },
    { title: 'maxSurge 100%', key: 'cpu', web: { strategy: { maxSurge: '100%' } }, history: ['6', '12', '6'] },
    {
      title: 'a limit written as 60Gi',
      key: 'requests.memory',
      web: { resources: { requests: { memory: '20Gi' } } },
      history: ['60Gi', '80Gi', '60Gi'],
    },
    { title: 'a limit written as 006', key: 'requests.cpu', web: {}, history: ['006', '8', '006'] },
  ])(
    'is lent its peak and no more, finishes, and leaves the owner’s text: $title',
    async ({ key, web, history }, { ns }) => {
      await ns.quota({ [key]: history[0] });
      await ns.deploy(web);
      const product = await ns.start();

      await ns.roll();
      await ns.finished();
      await ns.settled();

      expect(await ns.history(key)).toEqual(history);
      expect(product.story()).toEqual(['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete']);
      expect(product.logs.filter((line) => !line.startsWith('info'))).toEqual([]);
    },
  );

  it.for([
    { title: 'a buffer of one replica', limit: '8', strategy: { maxSurge: 1, maxUnavailable: 0 } },
    { title: 'maxSurge 0', limit: '6', strategy: { maxSurge: 0, maxUnavailable: 1 } },
  ])('is only woken while it waits for its own terminating pods: $title', async ({ limit, strategy }, { ns }) => {
    await ns.quota({ 'requests.cpu': limit });
    await ns.deploy({ strategy, annotations: { [STOP_MS_ANNOTATION]: '6000' } });
    const product = await ns.start();

    await ns.roll();
    await ns.finished();
    await ns.settled();

    expect(await ns.history()).toEqual([limit]);
    expect(product.story()).toEqual(['LeaseGranted WakeOnly', 'LeaseRevoked RolloutComplete']);
    expect(
      (await ns.productWrites()).map(({ objectRef }) => `${objectRef.resource}/${objectRef.subresource}`),
    ).toContain('replicasets/status');
    expect((await ns.get(RESOURCE_QUOTAS, 'compute')).metadata.annotations).toBeUndefined();
  });

  it('covers every terminating pod up front with coverTerminating', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy({ annotations: slowToStop });
    await ns.start({ policy: { coverTerminating: true } });

    await ns.roll();
    await ns.finished();
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '12', '6']);
  });

  it('is lent whole replicas where the ceiling allows only part of the surge', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy({ strategy: { maxSurge: '100%', maxUnavailable: 0 } });
    await ns.start({ policy: { maxIncreasePercent: 50 } });

    await ns.roll();
    await ns.finished();
    await ns.settled();

    // The ceiling is 9, and a fifth replica would need 10.
    expect(await ns.history()).toEqual(['6', '8', '6']);
  });

  it('is found by a sweep and woken when it has long been blocked and is past its progress deadline', async ({
    ns,
  }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy();
    await ns.roll({ spec: { progressDeadlineSeconds: 2 } });
    expect(await ns.blocked()).toContain('exceeded quota: compute, requested: requests.cpu=2');
    await until(async () =>
      JSON.stringify((await ns.get(DEPLOYMENTS, 'web')).status).includes('ProgressDeadlineExceeded'),
    );
    // Each failure doubles the controller's back-off. Twenty of them are as many as a quarter of an hour brings.
    const blockedSet = (await ns.list(REPLICA_SETS)).find(({ status }) => status.conditions);
    const denials = async () => (await ns.audit()).filter(({ responseStatus }) => responseStatus.code === 403).length;
    await until(async () => {
      await ns.patch(REPLICA_SETS, blockedSet.metadata.name, {
        metadata: { annotations: { poke: `${Math.random()}` } },
      });
      return (await denials()) > 25;
    });
    await until(
      async () =>
        Date.now() -
          Date.parse((await ns.audit()).findLast(({ responseStatus }) => responseStatus.code === 403).stageTimestamp) >
        2000,
    );

    await ns.start({ followAuditLog: false });
    await ns.finished();
    await ns.settled();

    expect(await ns.history()).toEqual(['6', '8', '6']);
  });

  it('is on the record with its figures and the user who started it', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6', pods: '10' });
    await ns.deploy();
    await ns.roll();
    await ns.blocked();
    const product = await ns.start();
    await ns.finished();
    await ns.settled();

    const [granted] = product.events('LeaseGranted');
    expect(granted).toMatchObject({
      version: 1,
      cluster: product.cluster,
      namespace: ns.name,
      quota: 'compute',
      workload: { kind: 'Deployment', name: 'web', revision: '2' },
      startedBy: 'tenant',
    });
    expect([granted.limitsBefore, granted.limitsAfter]).toEqual([{ 'requests.cpu': '6' }, { 'requests.cpu': '8' }]);
    expect(product.events('LeaseRevoked')).toMatchObject([
      { leaseId: granted.leaseId, limitsAfter: { 'requests.cpu': '6' } },
    ]);
  });
});
