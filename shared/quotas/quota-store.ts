import { type AmountTexts, areEqual, mapValues, parseAmounts } from '../domain/amounts.js';
import { EMPTY_LEDGER, formatLedger, type Ledger, parseLedger } from '../domain/ledger.js';
import type { Quota, QuotaRef } from '../domain/quota.js';
import type { Way } from '../domain/way.js';
import { hasStatus, ignoring } from '../kube/kube-error.js';
import type { StoredQuota, WriteResult } from '../services.js';
import type { LedgerRecord, RecordStore } from './ledger-record.js';
import type { QuotaObject } from './quota-object.js';
import { isDenial, type QuotaWrites } from './quota-writes.js';
import { applyRecord, describeDeletedQuota, planStatus } from './recorded-quota.js';

/** What the store needs of a quota's two objects. The simulation puts its model in their place. */
export interface QuotaStorage {
  ref: QuotaRef;
  writes: Pick<QuotaWrites, 'get' | 'setSpec' | 'setStatus' | 'handBack'>;
  /** Absent for a kind that has no records. */
  records?: Pick<RecordStore, 'get' | 'save'> | undefined;
  now(): number;
}

const STALE = { outcome: 'stale' } as const;

/** The record is read first. If it has a spec lease and the quota then has no annotation, the owner has dropped it. */
export async function readQuota(storage: QuotaStorage): Promise<StoredQuota | undefined> {
  const [read] = await Promise.allSettled([storage.records?.get(storage.ref)]);
  const object = await storage.writes.get();
  if (read.status === 'fulfilled') return object || read.value ? store(storage, object, read.value) : undefined;
  // A spec lease must be able to end from its annotation alone. Otherwise only a missing right means that there is no record.
  if (object?.quota.ledgerText === undefined && !hasStatus(read.reason, 403)) throw read.reason;
  return object && store({ ...storage, records: undefined }, object, undefined);
}

function store(storage: QuotaStorage, object: QuotaObject | undefined, record: LedgerRecord | undefined): StoredQuota {
  const { ref, writes, records, now } = storage;
  const own = object?.quota ?? describeDeletedQuota(ref);
  const quota: Quota = records ? applyRecord(own, record, now()) : own;
  const isLedgerInRecord = quota.record?.ownerLimits !== undefined;
  const written = (next: QuotaObject | undefined, saved: LedgerRecord | undefined) =>
    ({ outcome: 'written', quota: store(storage, next, saved) }) as const;

  function save(way: Way, ledger: Ledger) {
    const ledgerText = formatLedger({ ...ledger, handBack: [], coOwners: [] });
    const wasReverted =
      !own.isDeleted && (quota.record?.wasReverted || ledger.leases.some(({ reverts }) => reverts > 0));
    return records?.save(ref, record, ledgerText || wasReverted ? { way, ledgerText, wasReverted } : undefined);
  }

  /** The copy follows the patch. If it fails, `finish` makes it later. */
  async function writeSpec(before: QuotaObject, limits: AmountTexts, ledger: Ledger): Promise<WriteResult> {
    const result = await writes.setSpec(before, limits, ledger);
    if (result.outcome !== 'written') return result;
    const isNews = ledger.writtenAt !== parseLedger(record?.ledgerText)?.writtenAt || !result.quota.quota.ledgerText;
    const saved = isNews ? await save('spec', ledger)?.catch(() => 'stale' as const) : record;
    return written(result.quota, saved === 'stale' ? record : saved);
  }

  /** The record comes first, so that no raise is ever off the record. `finish` then brings `status.hard` in step. */
  async function writeRecord(way: Way, ledger: Ledger, spec?: AmountTexts): Promise<WriteResult> {
    const saved = await save(way, ledger);
    if (saved === 'stale') return STALE;
    if (!object || !spec) return written(object, saved);

    // The spec changes only when a lease switches from it to the status, or for `revoke --keep`.
    const changesSpec = !areEqual(parseAmounts(spec), parseAmounts(own.limits));
    const cleared =
      changesSpec || (!isLedgerInRecord && own.ledgerText)
        ? await writes.setSpec(object, spec, EMPTY_LEDGER)
        : undefined;
    if (changesSpec && cleared && cleared.outcome !== 'written') return cleared;
    const next = cleared?.outcome === 'written' ? cleared.quota : object;
    const result = await store(storage, next, saved).finish();
    if (result?.outcome !== 'denied' || ledger.leases.length <= (parseLedger(quota.ledgerText)?.leases.length ?? 0))
      return result?.outcome === 'written' ? result : written(next, saved);
    // A lease that may not be raised was never granted.
    await records?.save(ref, saved, record);
    return result;
  }

  async function write(limits: AmountTexts, ledger: Ledger, way?: Way): Promise<WriteResult> {
    const usesSpec = isLedgerInRecord ? way === 'spec' && ledger.leases.length > 0 : way !== 'status';
    if (object && usesSpec) return writeSpec(object, limits, ledger);
    const spec = way && mapValues(limits, (text, key) => ledger.raised[key]?.baseline ?? text);
    return writeRecord(way ?? record?.way ?? 'spec', ledger, spec).catch((error: unknown) => {
      if (isDenial(error) || hasStatus(error, 404)) return { outcome: 'denied', error };
      throw error;
    });
  }

  async function finish(): Promise<WriteResult | undefined> {
    const handedBack = object && (await writes.handBack(object));
    if (handedBack?.outcome === 'written')
      return (await store(storage, handedBack.quota, record).finish()) ?? written(handedBack.quota, record);
    if (handedBack || !quota.record?.needsSync) return handedBack;

    const limits = planStatus(quota, now());
    if (object && Object.keys(limits).length > 0) {
      const result = await writes.setStatus(object, limits);
      if (result.outcome !== 'written') return result;
      // If the lease ended while this raise was on its way, the caller reads again, and takes it back.
      const latest = await records?.get(ref);
      return latest?.resourceVersion === record?.resourceVersion ? written(result.quota, record) : STALE;
    }
    const ledger = parseLedger(quota.ledgerText);
    // A 404 means that the ledger namespace does not exist, so there are no records.
    const saved = ledger && (await ignoring([404], Promise.resolve(save(quota.record.way, ledger))));
    return saved === 'stale' ? STALE : written(object, saved);
  }

  return { ...quota, write, finish };
}
