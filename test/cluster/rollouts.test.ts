import { describe, expect } from 'vitest';
import { LEDGER_ANNOTATION } from '../../shared/domain/ledger.js';
import { RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { useSharedCluster } from '../support/cluster.js';
import { HELD, releasePods, waitForSurge } from '../support/rollout-steps.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();

const release = (ns, name = 'web') => until(() => releasePods(ns, name).then(() => ns.isFinished(name)));

async function hold(ns, name = 'web') {
  await ns.roll({ name, ...HELD });
  await waitForSurge(ns, name);
}

describe.concurrent('rollouts', () => {
  it('that share a quota count free room once, and each lease ends on its own', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '5' });
    await Promise.all(['web', 'api'].map((name) => ns.deploy({ name, replicas: 1 })));
    const product = await ns.start();
    await hold(ns, 'web');
    await hold(ns, 'api');

    await release(ns, 'web');
    await until(() => product.events('LeaseRevoked')[0]);
    expect((await ns.ledger()).leases.map(({ workload }) => workload.name)).toEqual(['api']);
    await release(ns, 'api');
    await ns.settled();

    // Two replicas of 2 CPU leave 1 of 5 free. The first to roll is lent the other 1, and the second a whole 2.
    expect(await ns.history()).toEqual(['5', '6', '8', '7', '5']);
    expect(product.events('LeaseRevoked').map(({ workload }) => workload.name)).toEqual(['web', 'api']);
  });

  it('that replace one another each get a lease, sized for the newest revision', async ({ ns }) => {
    await ns.quota({ 'requests.cpu': '6' });
    await ns.deploy();
    const product = await ns.start();
    await hold(ns);

    await ns.roll({ cpu: '1500m', ...HELD });
    await until(() => product.events('LeaseGranted')[1]);
    await release(ns);
    await ns.settled();

    // The pod that never got ready goes first, so the peak is 3 × 2 + 1.5.
    expect(await ns.history()).toEqual(['6', '8', '6', '7500m', '6']);
    // The next revision may take the headroom before the old lease is gone. On a slow machine that is a brief overdraft.
    expect(product.story().filter((line) => line.startsWith('Lease'))).toEqual([
      'LeaseGranted SurgeNeeded',
      'LeaseRevoked Superseded',
      'LeaseGranted SurgeNeeded',
      'LeaseRevoked RolloutComplete',
    ]);
  });

  it('wait while the ledger is damaged, which is left alone and counted until it is removed', async ({ ns }) => {
    const annotations = { [LEDGER_ANNOTATION]: '{"version":1,"leases":[{' };
    await ns.quota({ 'requests.cpu': '2' }, { metadata: { annotations } });
    await ns.deploy({ replicas: 1 });
    const product = await ns.start();

    await ns.roll();
    expect((await until(() => product.events('LeaseRefused')[0])).reason).toBe('LedgerUnreadable');
    await until(() => product.counts.UnreadableLedgers > 0);
    await ns.looks(1);
    expect(await ns.productWrites()).toEqual([]);

    await ns.patch(RESOURCE_QUOTAS, 'compute', { metadata: { annotations: null } });
    await ns.finished();
    await ns.settled();
    expect(await ns.history()).toEqual(['2', '4', '2']);
  });
});
