import { type AmountTexts, filterKeys, getAmount, parseAmounts } from '../domain/amounts.js';
import { readBaseline } from '../domain/baseline.js';
import { deriveLimits, formatLedger, type Ledger, needsReconcile, parseLedger } from '../domain/ledger.js';
import { parseQuantity } from '../domain/quantity.js';
import { type Quota, type QuotaRef, quotaKey } from '../domain/quota.js';
import type { Way } from '../domain/way.js';
import type { LedgerRecord, RecordContent } from './ledger-record.js';
import { toSignalName } from './quota-object.js';

/** Joins a quota object and its record into the one quota that `decide` sees. */
export function applyRecord(own: Quota, record: LedgerRecord | undefined, nowMs: number): Quota {
  const wasReverted = record?.wasReverted ?? false;
  if (!record || isAnnotationCurrent(own, record)) {
    const ledger = parseLedger(own.ledgerText);
    const isCopyBehind = ledger && (formatForRecord(ledger) !== record?.ledgerText || record?.way === 'status');
    const quota: Quota = { ...own, record: { way: 'spec', wasReverted, needsSync: false } };
    const needsSync = isCopyBehind || Object.keys(planStatus(quota, nowMs)).length > 0;
    return { ...quota, record: { way: 'spec', wasReverted, needsSync } };
  }
  const { way, ledgerText, configMap } = record;
  const state = { way, wasReverted, ownerLimits: own.limits, configMap, needsSync: false };
  const quota = { ...own, ledgerText, applied: {}, otherAnnotationBytes: 0, record: state };
  const needsSync =
    Object.keys(planStatus(quota, nowMs)).length > 0 ||
    (parseLedger(own.ledgerText)?.handBack.length ?? 0) > 0 ||
    (ledgerText === undefined && (!wasReverted || own.isDeleted === true));
  return { ...quota, limits: deriveLimits(own.limits, readBaseline(quota).leases), record: { ...state, needsSync } };
}

/** Whether the annotation is the ledger. One that an owner has written back, or that a status lease has left, is not. */
function isAnnotationCurrent(own: Quota, { way, ledgerText, annotatedAt = '' }: LedgerRecord): boolean {
  if (own.ledgerText === undefined) return false;
  const { ledger, isLedgerReadable, keysChangedByOwner } = readBaseline(own);
  const { writtenAt = '' } = ledger;
  const recordedAt = parseLedger(ledgerText)?.writtenAt;
  if (writtenAt > (recordedAt ?? annotatedAt)) return true;
  // Writes can land out of order, and clocks differ. Without its ledger, a raise of the spec would stay for good.
  const isSpecRaised = Object.keys(ledger.raised).length > keysChangedByOwner.length;
  if (way === 'status') return isSpecRaised && writtenAt > annotatedAt;
  return isSpecRaised || ledger.writtenAt === recordedAt || !isLedgerReadable;
}

/** The record that is to replace `before`. Undefined if there is nothing to remember. */
export function buildRecord(
  own: Quota,
  before: LedgerRecord | undefined,
  way: Way,
  ledger: Ledger,
): RecordContent | undefined {
  const ledgerText = formatForRecord(ledger);
  const wasReverted = !own.isDeleted && (before?.wasReverted || ledger.leases.some(({ reverts }) => reverts > 0));
  const annotation = !before || isAnnotationCurrent(own, before) ? parseLedger(own.ledgerText) : undefined;
  const annotatedAt = annotation?.writtenAt ?? before?.annotatedAt;
  return ledgerText || wasReverted ? { way, ledgerText, wasReverted, annotatedAt } : undefined;
}

/** Field ownership is a matter of the quota object alone. */
const formatForRecord = (ledger: Ledger) => formatLedger({ ...ledger, handBack: [], coOwners: [] });

/** A quota that is gone is left out while its record holds only recent history. */
export function joinRecords(
  quotas: readonly Quota[],
  records: readonly LedgerRecord[],
  cluster: string,
  nowMs: number,
): Quota[] {
  const byQuota = new Map(records.map((record) => [quotaKey({ ...record.quota, cluster }), record]));
  const joined = quotas.map((quota) => applyRecord(quota, byQuota.get(quotaKey(quota.ref)), nowMs));
  for (const { ref } of quotas) byQuota.delete(quotaKey(ref));
  const deleted = [...byQuota.values()].flatMap((record) => {
    const ledger = parseLedger(record.ledgerText);
    const needsWork = record.ledgerText === undefined || (ledger && needsReconcile(ledger, nowMs));
    return needsWork ? applyRecord(describeDeletedQuota({ ...record.quota, cluster }), record, nowMs) : [];
  });
  return [...joined, ...deleted];
}

/** The keys of `status.hard` to write: those that a lease raises and that were reset, and our raises that have no lease. */
export function planStatus(quota: Quota, nowMs: number): AmountTexts {
  const { record, enforced, keysSetInStatus = [] } = quota;
  const spec = record?.ownerLimits ?? quota.limits;
  const leases = record?.way === 'status' ? readBaseline(quota).leases : [];
  const wanted = deriveLimits(
    spec,
    leases.filter(({ expiresAt }) => Date.parse(expiresAt) > nowMs),
  );
  const limits = parseAmounts(spec);
  // A key that the quota controller has not put in the status yet has no usage either, so it is left to the controller.
  return filterKeys(wanted, (key, text) => {
    const [amount, current] = [parseQuantity(text), enforced[key]];
    if (current === undefined || current === amount) return false;
    return amount > getAmount(limits, key) || (current > amount && keysSetInStatus.includes(key));
  });
}

/** What stands in for a quota that is gone while its record is not, so that its leases can be closed on the trail. */
export function describeDeletedQuota(ref: QuotaRef): Quota {
  const { cluster, namespace, name } = ref;
  const nothing = { limits: {}, applied: {}, enforced: {}, used: {}, scopes: [], usageLagMs: 0, keyPrefix: '' };
  const owner = { name: 'Its owner', advice: '' };
  const home = { namespaces: namespace ? [{ cluster, namespace }] : [], signalName: namespace ?? toSignalName(name) };
  return { ref, uid: '', isDeleted: true, ...nothing, ...home, ledgerText: undefined, otherAnnotationBytes: 0, owner };
}
