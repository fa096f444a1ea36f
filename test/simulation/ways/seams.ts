import { formatLedger, type Ledger, parseLedger } from '../../../shared/domain/ledger.js';
import type { Quota } from '../../../shared/domain/quota.js';
import type { LedgerRecord } from '../../../shared/quotas/ledger-record.js';
import { type QuotaStorage, readQuota } from '../../../shared/quotas/quota-store.js';
import { joinRecords } from '../../../shared/quotas/recorded-quota.js';
import { describeGroup, describeQuota } from '../describe.js';
import type { Texts } from '../model.js';
import { listBusyNamespaces, readQuotas } from '../reads.js';
import { CLUSTER } from '../scenario.js';
import { callerFor, servicesFor } from '../seams.js';
import { OUTAGE, type Worker } from '../world.js';
import type { Oracle } from './oracle.js';
import { exists, NAMESPACE, type World } from './world.js';

const STALE = { outcome: 'stale' } as const;
const isReset = ({ quota }: World) => JSON.stringify(quota.status.hard) === JSON.stringify(quota.hard);
const LABELS = { 'quota-surge.io/enabled': 'true' };

function describeObject({ quota, isOwnerKnown, keysSetInStatus }: World) {
  const described = describeQuota(quota);
  const owner = { ...described.owner, isKnown: isOwnerKnown };
  return { quota: { ...described, owner, keysSetInStatus }, taken: quota.taken };
}

/** The quota and its record as the API server keeps them. Each patch tests what the real one tests. */
function storageFor(world: World, oracle: Oracle, worker: Worker, ref: Quota['ref']): QuotaStorage {
  const call = callerFor(world, worker);
  const { quota } = world;
  const hasSameSpec = ({ uid, limits }: Quota) =>
    exists(world) && quota.uid === uid && JSON.stringify(quota.hard) === JSON.stringify(limits);

  function patchSpec(read: Quota, hard: Texts, ledger: Ledger, taken: string[]) {
    if (!hasSameSpec(read) || quota.ledgerText !== read.ledgerText) return STALE;
    const before = { ...quota };
    const handBack = taken.length > 0 ? [{ manager: 'owner', operation: 'Apply', apiVersion: 'v1', keys: taken }] : [];
    if (JSON.stringify(hard) !== JSON.stringify(quota.hard)) quota.hard = hard;
    Object.assign(quota, { taken, ledgerText: formatLedger({ ...ledger, handBack }) });
    if (quota.ledgerText) world.annotations.push(quota.ledgerText);
    world.moves += 1;
    oracle.sawSpecWrite(worker, before);
    return { outcome: 'written', quota: describeObject(world) } as const;
  }

  function patchStatus(read: Quota, limits: Texts) {
    if (!hasSameSpec(read)) return STALE;
    const changed = Object.keys(limits).filter((key) => limits[key] !== quota.status.hard[key]);
    world.keysSetInStatus = [...new Set([...world.keysSetInStatus, ...changed])];
    quota.status = { ...quota.status, hard: { ...quota.status.hard, ...limits } };
    world.moves += 1;
    oracle.sawStatusWrite(worker, limits);
    return { outcome: 'written', quota: describeObject(world) } as const;
  }

  function saveRecord(before: LedgerRecord | undefined, content) {
    if (!world.areRecordsUp) throw OUTAGE;
    if (!before && !content) return undefined;
    const { record } = world;
    if (record?.resourceVersion !== before?.resourceVersion) {
      world.reached.add('a save of the record is stale');
      return record?.ledgerText === content?.ledgerText && record?.way === content?.way ? readRecord() : 'stale';
    }
    world.recordWrites += 1;
    world.moves += 1;
    world.record = content && { ...content, quota: ref, resourceVersion: String(world.recordWrites) };
    oracle.sawRecordWrite(worker, record);
    return world.record;
  }

  function readRecord() {
    if (!world.areRecordsUp) throw OUTAGE;
    oracle.sawRecordRead(worker);
    return world.record;
  }

  return {
    ref,
    now: () => world.nowMs,
    records: {
      get: () => call('read record', readRecord),
      save: (_, before, content) => call('save record', () => saveRecord(before, content)),
    },
    writes: {
      get: () => call('read quota', () => (exists(world) ? describeObject(world) : undefined)),
      setSpec({ quota: read, taken }, limits, ledger) {
        const keys = Object.keys(limits).filter((key) => limits[key] !== read.limits[key] || taken.includes(key));
        return call('write spec', () => patchSpec(read, limits, ledger, keys));
      },
      setStatus: ({ quota: read }, limits) => call('write status', () => patchStatus(read, limits)),
      async handBack({ quota: read }) {
        const ledger = parseLedger(read.ledgerText);
        return ledger.handBack.length > 0
          ? call('hand back', () => patchSpec(read, read.limits, ledger, []))
          : undefined;
      },
    },
  };
}

/** The services of the first simulation, with the real quota store in place of its model. */
export function connect(world: World, oracle: Oracle, worker: Worker) {
  const services = servicesFor(world, oracle, worker);
  const call = callerFor(world, worker);

  /** As `QuotaFinder` does: two lists, in either order, of which the records' may fail alone. */
  async function findQuotas() {
    worker.snapshot = readQuotas(world);
    const [quotas, records] = await Promise.all([
      call('list quotas', () => (exists(world) ? [describeObject(world).quota] : [])),
      call('list records', () => (world.areRecordsUp ? [world.record ?? []].flat() : undefined)).catch(() => undefined),
    ]);
    const found = records
      ? joinRecords(quotas, records, CLUSTER, world.nowMs)
      : quotas.map((quota) => ({ ...quota, whySpecOnly: 'Its record could not be read.' }));
    const unread = records ? [] : [{ kind: 'ConfigMap', cluster: CLUSTER, error: OUTAGE, isTransient: true }];
    return {
      ...describeGroup(worker.snapshot, NAMESPACE),
      quotas: found.map((each) => ({ ...each, labels: LABELS })),
      unread,
    };
  }

  const clusters = {
    ...services.clusters,
    findGroup: findQuotas,
    async readSnapshot(group) {
      const snapshot = await services.clusters.readSnapshot(group);
      if (group.unread.length === 0) return snapshot;
      return { ...snapshot, unread: group.unread, isComplete: false, mayHideDemand: true };
    },
    listQuotas: async () => ({
      ...(await findQuotas()),
      findBusyNamespaces: () => call('list workloads', () => listBusyNamespaces(world)),
    }),
    readQuota: (ref) => readQuota(storageFor(world, oracle, worker, ref)),
    async *watchResets(_, untilMs: number) {
      while (world.nowMs <= untilMs) {
        const seen = world.resets;
        if (await call('watch', () => isReset(world))) yield;
        if (seen === world.resets) await new Promise<void>((resolve) => world.watchers.push(resolve));
      }
    },
  };
  return { ...services, clusters };
}
