import { formatLedger, type Ledger } from '../../shared/domain/ledger.js';
import type { Clusters, Envelope, StoredQuota, WriteResult } from '../../shared/services.js';
import { describeQuota, describeSight, labelsOf } from './describe.js';
import { type ModelQuota, newPods, type Texts } from './model.js';
import type { Oracle } from './oracle.js';
import { PLACE } from './scenario.js';
import { OUTAGE, type QueueName, type Worker, type World } from './world.js';

const telemetry = { log() {}, count() {}, flush() {} };

/** The `Services` of one worker. Every call waits until the schedule performs it. */
export function servicesFor(world: World, oracle: Oracle, worker: Worker) {
  const { namespace, random } = world;
  const call = <T>(name: string, perform: () => T) =>
    new Promise<T>((resolve, reject) => world.calls.push({ worker, name, perform, resolve, reject }));
  const isUnlucky = () => world.calmSinceMs === undefined && random.chance(world.faultRate / 4);

  const queue = (name: QueueName) => ({
    async send(envelopes: readonly Envelope<unknown>[]) {
      if (envelopes.length === 0) return;
      await call(`send ${name}`, () => {
        for (const { body, delaySeconds = 0 } of envelopes) {
          const message = {
            queue: name,
            body,
            dueMs: world.nowMs + delaySeconds * 1000,
            receives: 0,
            sight: worker.sight,
          };
          world.messages.push(message);
          if (name !== 'signals') world.commands.push(message);
        }
      });
    },
  });

  /** As the quota store does: limits and ledger together, if uid, limits and annotations are still as they were read. */
  function patch(quota: ModelQuota, read: ModelQuota, hard: Texts, ledger: Ledger, taken: () => string[]): WriteResult {
    const isSame = (part: keyof ModelQuota) =>
      quota[part] === read[part] || JSON.stringify(quota[part]) === JSON.stringify(read[part]);
    const outcome = !(['uid', 'hard', 'lastApplied', 'ledgerText'] as const).every(isSame)
      ? 'stale'
      : isUnlucky()
        ? 'denied'
        : 'written';
    if (outcome !== 'written') {
      worker.hindered = true;
      world.reached.add(`a write is ${outcome}`);
      world.log?.(`  ${quota.name}: ${outcome}`);
      if (outcome === 'denied') world.meddling.push({ quota: quota.name, what: 'deny' });
      return { outcome, error: OUTAGE };
    }
    const before = { ...quota };
    quota.taken = taken();
    const owner = { manager: 'owner', operation: 'Apply', apiVersion: 'v1', keys: quota.taken };
    quota.hard = hard;
    quota.ledgerText = formatLedger({ ...ledger, handBack: quota.taken.length > 0 ? [owner] : [] });
    world.moves += 1;
    oracle.sawWrite(worker, before, quota);
    return { outcome, quota: stored(quota) };
  }

  function stored(quota: ModelQuota): StoredQuota {
    const read = { ...quota };
    return Object.assign(describeQuota(read), {
      write(limits: Texts, ledger: Ledger) {
        worker.wroteAtMs = world.nowMs;
        const taken = () =>
          Object.keys(limits).filter((key) => limits[key] !== read.hard[key] || quota.taken.includes(key));
        return call('write', () => patch(quota, read, limits, ledger, taken));
      },
      async handBack() {
        const ledger = oracle.ledgerOf(read);
        if (ledger.handBack.length === 0) return undefined;
        return call('hand back', () => patch(quota, read, read.hard, ledger, () => []));
      },
    });
  }

  const clusters: Omit<Clusters, 'observeNodes' | 'labelNode'> = {
    // Two reads, as on a real cluster: anything can happen between them.
    async observe() {
      const tenant = await call('list quotas', () => ({
        ...namespace,
        quotas: namespace.quotas.map((each) => ({ ...each })),
      }));
      return call('list workloads', () => {
        const deployments = namespace.deployments.map((each) => ({ ...each }));
        worker.sight = { ...tenant, deployments, strays: namespace.strays, atMs: world.nowMs, unread: isUnlucky() };
        return [describeSight(worker.sight)];
      });
    },
    survey: () =>
      call('survey', () => {
        const busy = namespace.deployments.some((each) => newPods(each).length < each.replicas);
        const quotas = namespace.quotas.map(describeQuota);
        return { tenants: [{ place: PLACE, labels: labelsOf(namespace), quotas, members: [PLACE], busy }], faults: [] };
      }),
    readQuota: ({ name }) =>
      call('read quota', () => namespace.quotas.filter((each) => each.name === name).map(stored)[0]),
    wake: ({ name }) =>
      call('wake', () => {
        oracle.sawWake(worker);
        world.moves += 1;
        const deployment = namespace.deployments.find((each) => `${each.name}-${each.revision}` === name);
        if (deployment) Object.assign(deployment, { backingOff: false, denial: undefined });
      }),
    wasRecorded: ({ event }) => call('read event', () => world.told.has(event.detail.eventId)),
    tell: ({ event }) => call('create event', () => void world.told.add(event.detail.eventId)),
  };

  return {
    config: world.policy.config,
    clusters,
    signals: queue('signals'),
    grants: queue('grants'),
    revocations: queue('revocations'),
    telemetry,
    clock: { now: () => world.nowMs, sleep: (ms: number) => call('sleep', () => (world.nowMs += ms)) },
    trail: {
      publish: (events) =>
        call('publish', () => {
          // A bus that is failing may still take some entries.
          for (const event of events) if (world.trailIsUp || random.chance(0.2)) oracle.sawEvent(event);
          if (!world.trailIsUp) throw OUTAGE;
        }),
    },
  };
}
