import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { REPLICA_SETS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { until } from '../support/until.js';
import { type Bench, CPU, isPodCreation, patiently, sinceRoll, withCluster } from './bench-cluster.js';
import { median, type Row, range, ratio, repeated } from './measure.js';

/** Long enough that the controller's own next retry is many seconds away. */
const BACK_OFF_MS = 25_000;

/** The product with an audit feed that the benchmark writes, and no sweep or recheck but those asked for. */
async function startFed(bench: Bench, settings: object = { sweepInterval: '15m', recheckInterval: '15m' }) {
  const auditLog = join(bench.sandbox.directory, 'feed.log');
  writeFileSync(auditLog, '');
  const product = await bench.start({ auditLog, settings });
  const feed = (events: object[]) =>
    appendFileSync(auditLog, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  return { product, feed };
}

/** Rollouts that are blocked, and whose first new pod, once it is admitted, never gets ready. */
async function blockedTenants(bench: Bench, count: number) {
  const tenants = await Promise.all(range(count).map(() => bench.tenant({ limit: 6 })));
  for (const ns of tenants) await ns.roll({ annotations: { [START_MS_ANNOTATION]: NEVER } });
  await sleep(BACK_OFF_MS);
  return repeated(count, async (index) => {
    const ns = tenants[index];
    const denial = (await ns.audit()).find(({ responseStatus }) => responseStatus.code === 403);
    return {
      ns,
      denial,
      blockedSet: (await ns.list(REPLICA_SETS)).find(({ status }) => status.conditions).metadata.name,
    };
  });
}

async function script({ ns, blockedSet }) {
  await ns.setLimits({ [CPU]: '8' });
  await until(async () => (await ns.get(RESOURCE_QUOTAS, 'compute')).status.hard[CPU] === '8', 10_000, 10);
  await ns.patch(REPLICA_SETS, blockedSet, { status: { conditions: null } }, 'status');
}

export const latency: Row = (repeats) =>
  withCluster({}, async (bench) => {
    const { feed } = await startFed(bench);
    const tenants = await blockedTenants(bench, 6 * repeats);
    const starts = await repeated(tenants.length, async (index) => {
      const startMs = Date.now();
      if (index % 2) await script(tenants[index]);
      else feed([tenants[index].denial]);
      await sleep(700);
      return startMs;
    });

    const audit = await bench.audit();
    const times = tenants.map(({ ns }, index) => sinceRoll(audit.get(ns.name)).find(isPodCreation).ms - starts[index]);
    const [product, rival] = [0, 1].map((parity) => median(times.filter((_, index) => index % 2 === parity)));
    const measured = `${ratio(product / rival)} (${product} ms against ${rival} ms)`;
    return [
      {
        what: 'Audit line to first admitted pod, against a script',
        target: 'at most 3×',
        met: product / rival <= 3,
        measured,
        figures: times,
      },
    ];
  });

export const lostFeed: Row = (repeats) =>
  withCluster({}, async (bench) => {
    const tenants = await Promise.all(range(repeats).map(() => bench.tenant({ limit: 6 })));
    const { product, feed } = await startFed(bench, {});
    // The worst moment for a rollout to start is just after a sweep.
    await until(() => product.counts.Sweeps, 10_000, 5);
    await Promise.all(tenants.map((ns) => ns.roll()));
    await patiently(() => product.events('LeaseRevoked').length === repeats);
    for (const ns of tenants) await until(async () => !(await ns.ledger()).overdraft);

    const lateMs = Date.now();
    for (const ns of tenants) feed(await ns.audit());
    await sleep(5000);
    const audit = await bench.audit();
    const rollouts = tenants.map((ns) => sinceRoll(audit.get(ns.name)));
    const seconds = median(rollouts.map((entries) => (entries.find(isPodCreation).ms - entries[0].ms) / 1000));
    const lateWrites = rollouts
      .flat()
      .filter(({ ms, byProduct, request }) => ms > lateMs && byProduct && request.startsWith('patch')).length;
    const measured = `${seconds.toFixed(1)} s; ${lateWrites} writes when the feed came after all`;
    return [
      {
        what: 'Unblocked with the audit feed lost or late',
        target: 'within 32 s',
        met: seconds <= 32 && lateWrites === 0,
        measured,
      },
    ];
  });

export const denialStorm: Row = (repeats) =>
  withCluster({}, async (bench) => {
    const { feed } = await startFed(bench);
    const tenants = await blockedTenants(bench, 2 * repeats);
    await repeated(tenants.length, async (index) => {
      const { denial } = tenants[index];
      // A thousand come in a hundred deliveries over a second.
      if (index % 2) await repeated(100, () => sleep(10, feed(range(10).map(() => denial))));
      else feed([denial]);
      await sleep(2000);
    });

    const audit = await bench.audit();
    const count = (parity, request) =>
      median(
        tenants
          .filter((_, index) => index % 2 === parity)
          .map(
            ({ ns }) =>
              audit.get(ns.name).filter((entry) => entry.byProduct && entry.request === request && entry.code === 200)
                .length,
          ),
      );
    const [one, many] = [0, 1].map((parity) => ({
      writes: count(parity, 'patch resourcequotas'),
      looks: count(parity, 'list pods'),
    }));
    return [
      {
        what: '1,000 denials in one namespace, against one',
        target: 'the same quota writes; evaluations coalesced',
        met: many.writes === one.writes && many.looks < 100,
        measured: `${many.writes} quota writes against ${one.writes}; ${many.looks} evaluations against ${one.looks}`,
      },
    ];
  });
