import { setTimeout as sleep } from 'node:timers/promises';
import { NEVER, SCHEDULE_ANNOTATION } from '../../sandbox/kubelet.js';
import { PODS } from '../../shared/kube/resources.js';
import type { TestNamespace } from '../support/test-namespace.js';
import { type Entry, patiently, sinceRoll, withCluster } from './bench-cluster.js';
import { median, type Row, range, ratio } from './measure.js';

const REPLICAS = 10;
const START_GAP_MS = 1100;

/** Ends a pod every second, until `done` settles. The pods ask for no CPU, so no quota can slow their rate. */
async function endPods(ns: TestNamespace, done: Promise<unknown>) {
  const { spec } = ns.template({ cpu: '0' });
  const pod = { metadata: { name: 'ending', annotations: { [SCHEDULE_ANNOTATION]: NEVER } }, spec };
  for (let isDone = false; !isDone; ) {
    const second = sleep(1000, false);
    await ns.create(PODS, pod);
    await ns.delete(PODS, 'ending');
    isDone = await Promise.race([done.then(() => true), second]);
  }
}

/**
 * A neighbour that replaces a pod with one of the same size is refused exactly while `status.used` is above
 * `status.hard`. That time is summed from every version of the quota, because probes would miss gaps of milliseconds.
 */
function measure(entries: Entry[]) {
  const [startMs, endMs] = [entries[0].ms, entries.find(({ completesRollout }) => completesRollout).ms];
  const versions = entries
    .filter(({ quota, ms }) => quota && ms < endMs)
    .sort((a, b) => a.quota.version - b.quota.version);
  const refusedMs = versions.reduce(
    (sum, { quota, ms }, index) =>
      quota.used > quota.hard ? sum + Math.max(0, (versions[index + 1]?.ms ?? endMs) - ms) : sum,
    0,
  );
  return {
    seconds: (endMs - startMs) / 1000,
    refusedPercent: (100 * refusedMs) / (endMs - startMs),
    raises: versions.filter(({ quota }, index) => quota.hard > (versions[index - 1]?.quota.hard ?? 2 * REPLICAS))
      .length,
  };
}

export const statusLease: Row = (repeats) =>
  withCluster({ kubelet: { startMs: 2000, stopMs: 3000 } }, async (bench) => {
    const cases = range(repeats).flatMap(() =>
      [false, true].flatMap((isBusy) => ['status', 'spec'].map((way) => ({ isBusy, way }))),
    );
    const tenants = await Promise.all(
      cases.map(({ way }) => bench.tenant({ replicas: REPLICAS, limit: 2 * REPLICAS, isOwned: way === 'status' })),
    );
    const product = await bench.start();
    await Promise.all(
      tenants.map(async (ns, index) => {
        await sleep(index * START_GAP_MS);
        await ns.roll();
        const done = patiently(() => product.events('LeaseRevoked').find(({ namespace }) => namespace === ns.name));
        if (cases[index].isBusy) await endPods(ns, done);
        const { way, reason } = await done;
        if (way !== cases[index].way || reason !== 'RolloutComplete')
          throw new Error(
            `A lease that was meant to raise the ${cases[index].way} raised the ${way}, and ended as ${reason}`,
          );
      }),
    );

    const audit = await bench.audit();
    const figures = cases.map((each, index) => ({ ...each, ...measure(sinceRoll(audit.get(tenants[index].name))) }));
    return [
      { isBusy: false, bound: 1.15, where: 'in a quiet namespace' },
      { isBusy: true, bound: 1.25, where: 'where a pod ends every second' },
    ].flatMap(({ isBusy, bound, where }) => {
      const runs = figures.filter((run) => run.isBusy === isBusy);
      const middle = (way, figure) => median(runs.filter((run) => run.way === way).map((run) => run[figure]));
      const [status, spec] = [middle('status', 'seconds'), middle('spec', 'seconds')];
      const refused = middle('status', 'refusedPercent');
      return [
        {
          what: `Rollout time with a status lease ${where}, against a spec lease`,
          target: `at most ${bound}×`,
          met: status / spec <= bound,
          measured: `${ratio(status / spec)} (${status.toFixed(1)} s against ${spec.toFixed(1)} s; ${middle('status', 'raises')} raises)`,
          figures: runs,
        },
        {
          what: `Share of that time in which a neighbour's pod is refused ${where}`,
          target: 'at most 10%',
          met: refused <= 10,
          measured: `${refused.toFixed(1)}% (${middle('spec', 'refusedPercent').toFixed(1)}% with a spec lease)`,
        },
      ];
    });
  });
