import { z } from 'zod';
import { formatLedger, LEDGER_ANNOTATION, type Ledger, parseLedger } from '../domain/ledger.js';
import type { QuotaRef } from '../domain/quota.js';
import { type KubeClient, type PatchOperation, pointer } from '../kube/kube-client.js';
import { KubeError } from '../kube/kube-error.js';
import type { StoredQuota, WriteResult } from '../services.js';
import { ownershipAfterWrite, planHandBack } from './field-ownership.js';
import type { QuotaKind } from './quota-kind.js';
import { parseQuotaObject, type QuotaObject } from './quota-object.js';

export async function readQuota(client: KubeClient, kind: QuotaKind, ref: QuotaRef): Promise<StoredQuota | undefined> {
  const { resource, limitsPath } = kind;

  async function get(): Promise<QuotaObject | undefined> {
    const raw = await client.get(resource, ref, z.unknown());
    return raw === undefined ? undefined : parseQuotaObject(kind, ref.cluster, raw);
  }

  const withWrites = (object: QuotaObject): StoredQuota => ({
    ...object.quota,
    write(limits, ledger) {
      const changed = Object.keys(limits).filter((key) => limits[key] !== object.quota.limits[key]);
      const ownership = ownershipAfterWrite(object.metadata.managedFields, limitsPath, changed, ledger);
      const setLimits = changed.map(
        (key): PatchOperation => ({ op: 'replace', path: pointer(...limitsPath, key), value: limits[key] }),
      );
      return patch(object, setLimits, { ...ledger, ...ownership });
    },
    async handBack() {
      const ledger = parseLedger(object.quota.ledgerText);
      if (!ledger) return undefined;
      const { operations, ...ownership } = planHandBack(object.metadata.managedFields, limitsPath, ledger);
      if (operations.length + ledger.handBack.length === 0) return undefined;
      return patch(object, operations, { ...ledger, ...ownership });
    },
  });

  /** Tests every field that the write was decided on. It cannot test the resourceVersion, which changes with every pod. */
  async function patch(before: QuotaObject, operations: PatchOperation[], ledger: Ledger): Promise<WriteResult> {
    const { quota, metadata, storedLimits } = before;
    const ledgerText = formatLedger(ledger);
    const { [LEDGER_ANNOTATION]: _, ...others } = metadata.annotations;
    const annotations = Object.keys(metadata.annotations).length > 0 ? metadata.annotations : null;
    try {
      const written = await client.patch(resource, quota.ref, [
        { op: 'test', path: '/metadata/uid', value: quota.uid },
        // A test for null passes where the field is absent.
        { op: 'test', path: pointer(...limitsPath), value: storedLimits ?? null },
        { op: 'test', path: '/metadata/annotations', value: annotations },
        ...operations,
        { op: 'add', path: '/metadata/annotations', value: { ...others, [LEDGER_ANNOTATION]: ledgerText } },
      ]);
      return { outcome: 'written', quota: withWrites(parseQuotaObject(kind, ref.cluster, written)) };
    } catch (error) {
      if (!(error instanceof KubeError)) throw error;
      // A webhook or a policy chooses its own HTTP code.
      if (error.status === 400 || error.status === 403 || /denied (the )?request/.test(error.message))
        return { outcome: 'denied', error };
      if (error.transient || error.status === 401) throw error;

      const now = await get();
      // A failed test and an invalid value are both a 422. If the object has not changed, a retry would fail too.
      if (now && now.metadata.resourceVersion === metadata.resourceVersion) return { outcome: 'denied', error };
      // If a reply was lost, the retry fails its tests against our own write.
      const isOurWrite = ledgerText && ledgerText !== quota.ledgerText && now?.quota.ledgerText === ledgerText;
      return isOurWrite ? { outcome: 'written', quota: withWrites(now) } : { outcome: 'stale' };
    }
  }

  const object = await get();
  return object && withWrites(object);
}
