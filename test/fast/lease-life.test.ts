// Recorded from the real API server and Deployment controller. Only the kubelet is a stand-in.
import { describe, expect } from 'vitest';
import { START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { OPT_IN_LABEL } from '../../shared/domain/policy.js';
import { DEPLOYMENTS, NAMESPACES, REPLICA_SETS } from '../../shared/kube/resources.js';
import { useCluster } from '../support/cluster.js';
import {
  blockIn,
  finishRollout,
  HELD,
  releasePods,
  rollUntilBlocked,
  setPaused,
  waitForSurge,
  wakeReplicaSets,
} from '../support/rollout-steps.js';
import { until } from '../support/until.js';
import { completed, granted, kept, NOTHING, refused, revoked } from './support/outcomes.js';
import { useRecordings } from './support/use-recordings.js';

const it = useRecordings('lease-life', useCluster);

const finish = (ns) => finishRollout(ns);
const PAST_TTL = { after: '30m' };

/** 2 × 2 CPU in a quota of 4, with a lease that takes it to 6. The new pod is held. */
async function startLease(reconcile) {
  expect(await reconcile('blocked', blockIn('4', { replicas: 2 }, HELD))).toMatchObject(granted('6'));
}

/** Does something once the surge pod runs. */
const inMidRollout = (change) => async (ns) => {
  await waitForSurge(ns);
  await change(ns);
};

/** Lets the surge pod replace an old one, and waits for the next surge pod. */
async function advance(ns) {
  const countUpdated = async () => (await ns.get(DEPLOYMENTS, 'web')).status.updatedReplicas;
  await waitForSurge(ns);
  const before = await until(countUpdated);
  await releasePods(ns);
  await until(() => wakeReplicaSets(ns).then(async () => (await countUpdated()) > before));
  await waitForSurge(ns);
}

async function rollBack(ns) {
  const isFirst = ({ metadata }) => metadata.annotations['deployment.kubernetes.io/revision'] === '1';
  const { metadata, spec } = (await ns.list(REPLICA_SETS)).find(isFirst).spec.template;
  const value = { metadata: { ...metadata, labels: { app: 'web' } }, spec };
  await ns.patch(DEPLOYMENTS, 'web', [{ op: 'replace', path: '/spec/template', value }]);
}

describe('a lease', () => {
  it('keeps its size while the rollout advances, and ends when it is complete', async ({ play }) => {
    const reconcile = play('whole-rollout');
    await startLease(reconcile);

    expect(await reconcile('first new pod', (ns) => waitForSurge(ns))).toMatchObject({ ...NOTHING, ...kept('6') });
    expect(await reconcile('last new pod', advance)).toMatchObject({ ...NOTHING, ...kept('6') });
    expect(await reconcile('complete', finish)).toMatchObject(completed('4'));
    expect(await reconcile('restored')).toMatchObject(kept('4'));
  });

  it('ends when the namespace opts out', async ({ play }) => {
    const reconcile = play('opt-out');
    await startLease(reconcile);

    const optOut = inMidRollout((ns) => ns.optOut());
    expect(await reconcile('opted out', optOut)).toMatchObject(revoked('OptedOut', '4'));
  });

  it('ends at its ttl and not before, and is granted again to a rollout that has advanced', async ({ play }) => {
    const reconcile = play('ttl-with-progress');
    expect(await reconcile('blocked', blockIn('6', {}, HELD))).toMatchObject(granted('8'));

    expect(await reconcile('advanced', advance, { after: '29m59s' })).toMatchObject(kept('8'));
    expect(await reconcile('at the ttl')).toMatchObject(revoked('Expired', '6'));
    expect(await reconcile('lowered')).toMatchObject(granted('8'));
    expect(await reconcile('complete', finish)).toMatchObject(completed('6'));
  });

  it('ends when the daily budget is spent, and no revision gets another', async ({ play }) => {
    const reconcile = play('daily-budget', { dailyBudget: '10m' });
    await startLease(reconcile);

    const spent = await reconcile('budget spent', (ns) => waitForSurge(ns), { after: '10m' });
    expect(spent).toMatchObject(revoked('Expired', '4'));
    const fix = async (ns) => {
      await rollUntilBlocked(ns, { annotations: { [START_MS_ANNOTATION]: null } });
      await ns.pods(2);
    };
    expect(await reconcile('next revision', fix)).toMatchObject({ ...kept('4'), story: ['LeaseRefused BudgetSpent'] });
  });

  it('ends when an autoscaler asks for more than fits, and the pod left over is an overdraft', async ({ play }) => {
    const reconcile = play('scaled-up');
    await startLease(reconcile);

    const scaleUp = inMidRollout((ns) => ns.patch(DEPLOYMENTS, 'web', { spec: { replicas: 4 } }, 'scale'));
    expect(await reconcile('scaled up', scaleUp)).toMatchObject(revoked('ExceedsQuota', '4'));
    expect(await reconcile('lowered', undefined, { after: '5s' })).toMatchObject({
      ...kept('4'),
      story: ['QuotaOverdrawn UsageAboveLimit', 'LeaseRefused ExceedsQuota'],
    });
  });

  it('adds nothing to a limit that the owner has raised enough, and ends at their value', async ({ play }) => {
    const reconcile = play('owner-raises');
    await startLease(reconcile);

    const raise = inMidRollout((ns) => ns.setLimits({ 'requests.cpu': '10' }));
    const { story, events, limits } = await reconcile('raised by the owner', raise);
    expect(story[0]).toBe('QuotaChangedByOwner OwnerEdit');
    expect([events[0].limitsAfter, limits]).toEqual([{ 'requests.cpu': '10' }, { 'requests.cpu': '10' }]);
    expect(await reconcile('complete', finish)).toMatchObject(completed('10'));
  });
});

describe('in mid-rollout', () => {
  it('a rollover ends the lease, and the next is sized for the newest revision', async ({ play }) => {
    const reconcile = play('rollover');
    await startLease(reconcile);

    const rollOver = inMidRollout(async (ns) => {
      await ns.roll({ cpu: '1500m', ...HELD });
      await until(async () => (await ns.list(REPLICA_SETS)).filter(({ status }) => status.replicas).length === 2);
    });
    expect(await reconcile('rolled over', rollOver)).toMatchObject(revoked('Superseded', '4'));
    // The pod that never got ready goes first, so the peak is 2 × 2 + 1.5.
    expect(await reconcile('lowered')).toMatchObject(granted('5500m'));
    expect(await reconcile('complete', finish)).toMatchObject(completed('4'));
  });

  it('a rollback before any replica was replaced needs no second lease', async ({ play }) => {
    const reconcile = play('early-rollback');
    await startLease(reconcile);

    const undo = inMidRollout((ns) => rollBack(ns).then(() => ns.pods(2)));
    expect(await reconcile('rolled back', undo)).toMatchObject(revoked('Superseded', '4'));
    expect(await reconcile('lowered')).toMatchObject(kept('4'));
  });

  it('a rollback after replicas were replaced is a rollout with a lease of its own', async ({ play }) => {
    const reconcile = play('late-rollback');
    const first = await reconcile('blocked', async (ns) => {
      await ns.quota({ 'requests.cpu': '6' });
      await ns.createDeployment(HELD);
      await finishRollout(ns);
      await rollUntilBlocked(ns, HELD);
    });
    expect(first).toMatchObject({ ...granted('8'), events: [{ workload: { revision: '2' } }] });

    const undo = async (ns) => {
      await advance(ns);
      await advance(ns);
      await rollBack(ns);
    };
    expect(await reconcile('rolled back', undo)).toMatchObject(revoked('Superseded', '6'));
    expect(await reconcile('lowered')).toMatchObject({ ...granted('8'), events: [{ workload: { revision: '3' } }] });
    expect(await reconcile('complete', finish)).toMatchObject(completed('6'));
  });

  const pause = inMidRollout((ns) => setPaused(ns, true));
  const resume = (ns) => setPaused(ns, false);

  it('a pause leaves the lease as it is', async ({ play }) => {
    const reconcile = play('pause');
    await startLease(reconcile);

    expect(await reconcile('paused', pause)).toMatchObject({ ...NOTHING, ...kept('6') });
    expect(await reconcile('complete', (ns) => resume(ns).then(() => finish(ns)))).toMatchObject(completed('4'));
  });

  it('a pause that outlasts the ttl loses the lease, and the resume gets another', async ({ play }) => {
    const reconcile = play('long-pause');
    await startLease(reconcile);

    expect(await reconcile('paused', pause, PAST_TTL)).toMatchObject(revoked('Expired', '4'));
    expect(await reconcile('lowered')).toMatchObject(kept('4'));
    expect(await reconcile('resumed', resume)).toMatchObject(granted('6'));
  });

  it('a paused rollout gets no lease until it is resumed', async ({ play }) => {
    const reconcile = play('paused-while-blocked');
    const block = (ns) => blockIn('2', { replicas: 1 })(ns).then(() => setPaused(ns, true));

    expect(await reconcile('paused', block)).toMatchObject(NOTHING);
    expect(await reconcile('resumed', resume)).toMatchObject(granted('4'));
  });
});

describe('rollouts that share a quota', () => {
  const deployBoth = async (ns, limit) => {
    await ns.quota({ 'requests.cpu': limit });
    await Promise.all(['web', 'api'].map((name) => ns.deploy({ name, replicas: 1 })));
  };
  const about = (name) => ({ events: [{ workload: { name } }] });
  const blockApi = inMidRollout((ns) => rollUntilBlocked(ns, { name: 'api', ...HELD }));

  // Two replicas of 2 CPU leave 1 of 5 free. The first to roll is lent the other 1, and the second a whole 2.
  it.for([
    { first: 'web', second: 'api', between: '7' },
    { first: 'api', second: 'web', between: '6' },
  ])('count free room once, and each lease ends on its own: $first first', async (row, { play }) => {
    const { first, second, between } = row;
    const reconcile = play(`shared-${first}-ends-first`);
    const blockWeb = (ns) => deployBoth(ns, '5').then(() => rollUntilBlocked(ns, HELD));
    expect(await reconcile('web blocked', blockWeb)).toMatchObject(granted('6'));
    expect(await reconcile('api blocked', blockApi)).toMatchObject(granted('8'));

    const one = await reconcile(`${first} complete`, (ns) => finishRollout(ns, first));
    expect(one).toMatchObject({ ...completed(between), ...about(first) });
    const both = await reconcile(`${second} complete`, (ns) => finishRollout(ns, second));
    expect(both).toMatchObject({ ...completed('5'), ...about(second) });
  });

  it('give no lease to the one that the free room covers', async ({ play }) => {
    const reconcile = play('shared-free-room');
    const rollWeb = async (ns) => {
      await deployBoth(ns, '6');
      await ns.roll(HELD);
      await waitForSurge(ns);
    };

    expect(await reconcile('web surging', rollWeb)).toMatchObject(NOTHING);
    expect(await reconcile('api blocked', blockApi)).toMatchObject({ ...granted('8'), ...about('api') });
  });

  it('stay under one ceiling together, and wait their turn oldest first', async ({ play }) => {
    // The ceiling is 7 + 50% = 10.5 CPU: enough for any one of them, and for no two.
    const reconcile = play('shared-ceiling', { maxIncreasePercent: 50 });
    // Each needs more memory than the one before, so none can use the room that was lent to another.
    const requests = {
      web: { cpu: '2', memory: '1Gi' },
      older: { cpu: '3', memory: '2Gi' },
      newer: { cpu: '2', memory: '3Gi' },
    };
    const all = await reconcile('all blocked', async (ns) => {
      await ns.quota({ 'requests.cpu': '7', 'requests.memory': '6Gi' });
      const names = Object.keys(requests);
      await Promise.all(names.map((name) => ns.deploy({ name, replicas: 1, resources: { requests: requests[name] } })));
      for (const name of names) {
        await rollUntilBlocked(ns, { name });
        // Kubernetes keeps creation times to the second.
        const blockedAt = Date.now();
        await until(() => Date.now() > blockedAt + 1000);
      }
    });
    expect(all.limits['requests.cpu']).toBe('9');
    expect(all.events.map(({ workload, reason }) => `${workload.name} ${reason}`)).toEqual([
      'web SurgeNeeded',
      'older WaitingForTurn',
      'newer WaitingForTurn',
    ]);

    expect(await reconcile('web complete', finish)).toMatchObject(completed('7'));
    expect(await reconcile('turn of older')).toMatchObject({ ...granted('10'), ...about('older') });
    expect(await reconcile('older complete', (ns) => finishRollout(ns, 'older'))).toMatchObject(completed('7'));
    expect(await reconcile('turn of newer')).toMatchObject({ ...granted('9'), ...about('newer') });
  });

  it('lend nothing to any but the holder of an overdraft', async ({ play }) => {
    const reconcile = play('shared-overdraft');
    const blocked = await reconcile('web blocked', async (ns) => {
      await ns.deploy({ name: 'api', replicas: 1 });
      await blockIn('6', { replicas: 2 }, HELD)(ns);
    });
    expect(blocked).toMatchObject(granted('8'));

    // The lease ends, and its pod stays.
    const optOut = inMidRollout((ns) => setPaused(ns, true).then(() => ns.optOut()));
    expect(await reconcile('opted out', optOut)).toMatchObject(revoked('OptedOut', '6'));
    const optIn = (ns) => ns.patch(NAMESPACES, ns.name, { metadata: { labels: { [OPT_IN_LABEL]: 'true' } } });
    expect((await reconcile('opted in', optIn, { after: '5s' })).story).toEqual(['QuotaOverdrawn UsageAboveLimit']);

    expect(await reconcile('api blocked', (ns) => rollUntilBlocked(ns, { name: 'api' }))).toMatchObject(
      refused('Overdrawn', 'overdrawn by requests.cpu=2'),
    );
    const { events } = await reconcile('web resumed', (ns) => setPaused(ns, false));
    expect(events[0]).toMatchObject({ reason: 'SurgeNeeded', workload: { name: 'web' } });
  });
});
