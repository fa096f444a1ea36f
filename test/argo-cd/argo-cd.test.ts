import { beforeAll, describe, expect } from 'vitest';
import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { useCluster } from '../support/cluster.js';
import { enforces, release } from '../support/held-rollout.js';
import { specWrites } from '../support/quota-owner.js';
import { until } from '../support/until.js';
import { createApplication } from './support/application.js';
import { startArgoCd } from './support/argo-cd.js';

const { cluster, it } = useCluster();
beforeAll(() => startArgoCd(cluster.sandbox));

/** Git allows 6 CPU and 6 × 1 CPU run, so the lease goes to 7. No new pod gets ready before `release`. */
async function holdLease(ns) {
  await ns.roll({ annotations: { [START_MS_ANNOTATION]: NEVER } });
  await ns.pods(7);
  await enforces(ns, '7');
}

describe.concurrent('a quota that Argo CD heals', () => {
  it.for([
    { mode: 'client-side apply', syncOptions: [], write: /^patch .*fieldManager=argocd-controller$/ },
    { mode: 'server-side apply', syncOptions: ['ServerSideApply=true'], write: /^patch .*force=true/ },
    { mode: 'Replace=true', syncOptions: ['Replace=true'], write: /^update / },
  ])('lets a rollout finish, stays Synced, and takes a change from Git: $mode', async (row, { ns, onTestFinished }) => {
    const app = await createApplication(ns, { cpu: '6', syncOptions: row.syncOptions }, onTestFinished);
    await ns.deploy({ replicas: 6, cpu: '1' });
    const product = await ns.start();

    await holdLease(ns);
    await app.refresh();
    await app.sync();
    await release(ns);
    await ns.settled();

    await enforces(ns, '6');
    expect(app.statuses()).toEqual(['Synced']);
    expect(product.story()).toEqual(['LeaseGranted SurgeNeeded', 'LeaseRevoked RolloutComplete']);
    expect(product.events('LeaseGranted')).toMatchObject([{ way: 'status', added: { 'requests.cpu': '1' } }]);

    await holdLease(ns);
    await app.commit('10');
    await app.refresh();
    await enforces(ns, '10');
    await release(ns);
    await ns.settled();
    await app.synced();

    expect(await ns.history()).toEqual(['6', '10']);
    expect(await ns.enforced()).toEqual({ 'requests.cpu': '10' });
    expect(await specWrites(ns)).toEqual([]);

    // This shows that Argo CD would have undone an edit, and that it writes in this mode.
    await ns.setLimits({ 'requests.cpu': '11' });
    await until(async () => (await ns.history()).join() === '6,10,11,10');
    const { verb, requestURI } = (await ns.audit()).findLast(
      ({ userAgent, responseObject }) => userAgent.startsWith('argocd') && responseObject?.kind === 'ResourceQuota',
    );
    expect(`${verb} ${requestURI}`).toMatch(row.write);
  });

  // Such a sync copies the live spec.hard into the manifest and drops annotations, which would make a spec lease permanent.
  it('keeps its limit through a replace that respects ignoreDifferences', async ({ ns, onTestFinished }) => {
    const ignoreDifferences = [{ kind: 'ResourceQuota', jsonPointers: ['/spec/hard'] }];
    const syncOptions = ['RespectIgnoreDifferences=true', 'Replace=true'];
    const app = await createApplication(ns, { cpu: '6', syncOptions, ignoreDifferences }, onTestFinished);
    await ns.deploy({ replicas: 6, cpu: '1' });
    await ns.start();

    await holdLease(ns);
    await app.sync();
    await release(ns);
    await ns.settled();

    await enforces(ns, '6');
    expect(await ns.history()).toEqual(['6']);
    expect(app.statuses()).toEqual(['Synced']);
  });
});
