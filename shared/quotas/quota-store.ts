import { z } from 'zod';
import type { AmountTexts } from '../domain/amounts.js';
import { formatLedger, LEDGER_ANNOTATION, type Ledger, parseLedger } from '../domain/ledger.js';
import type { QuotaRef } from '../domain/quota.js';
import { type KubeClient, type PatchOperation, pointer } from '../kube/kube-client.js';
import { KubeError } from '../kube/kube-error.js';
import type { StoredQuota, WriteResult } from '../services.js';
import { ownershipAfterWrite, planHandBack } from './field-ownership.js';
import type { QuotaKind } from './quota-kind.js';
import { parseQuotaObject, type QuotaObject } from './quota-object.js';

/** Reads and conditionally writes the quotas of one kind in one cluster. */
export class QuotaStore {
  constructor(
    private readonly client: KubeClient,
    private readonly kind: QuotaKind,
  ) {}

  async read(ref: QuotaRef): Promise<StoredQuota | undefined> {
    const object = await this.get(ref);
    return object && this.stored(object);
  }

  private async get(ref: QuotaRef): Promise<QuotaObject | undefined> {
    const raw = await this.client.get(this.kind.resource, ref, z.unknown());
    return raw === undefined ? undefined : parseQuotaObject(this.kind, ref.cluster, raw);
  }

  private stored(object: QuotaObject): StoredQuota {
    return {
      ...object.quota,
      write: (limits, ledger) => this.write(object, limits, ledger),
      handBack: () => this.handBack(object),
    };
  }

  private write(object: QuotaObject, limits: AmountTexts, ledger: Ledger): Promise<WriteResult> {
    const { limitsPath } = this.kind;
    const changed = Object.keys(limits).filter((key) => limits[key] !== object.quota.limits[key]);
    const ownership = ownershipAfterWrite(object.metadata.managedFields, limitsPath, changed, ledger);
    const setLimits = changed.map(
      (key): PatchOperation => ({ op: 'replace', path: pointer(...limitsPath, key), value: limits[key] }),
    );
    return this.patch(object, setLimits, formatLedger({ ...ledger, ...ownership }));
  }

  private async handBack(object: QuotaObject): Promise<WriteResult | undefined> {
    const ledger = parseLedger(object.quota.ledgerText);
    if (!ledger) return undefined;
    const { operations, ...ownership } = planHandBack(object.metadata.managedFields, this.kind.limitsPath, ledger);
    if (operations.length + ledger.handBack.length === 0) return undefined;
    return this.patch(object, operations, formatLedger({ ...ledger, ...ownership }));
  }

  /** The condition is not the resourceVersion, which moves with every pod, but all that the write was decided on. */
  private async patch(
    object: QuotaObject,
    operations: PatchOperation[],
    ledgerText: string | undefined,
  ): Promise<WriteResult> {
    const { quota, metadata, storedLimits } = object;
    const { [LEDGER_ANNOTATION]: _, ...others } = metadata.annotations;
    const annotations = Object.keys(metadata.annotations).length > 0 ? metadata.annotations : null;
    try {
      const written = await this.client.patch(this.kind.resource, quota.ref, [
        { op: 'test', path: '/metadata/uid', value: quota.uid },
        // A test for null passes where the field is absent.
        { op: 'test', path: pointer(...this.kind.limitsPath), value: storedLimits ?? null },
        { op: 'test', path: '/metadata/annotations', value: annotations },
        ...operations,
        { op: 'add', path: '/metadata/annotations', value: { ...others, [LEDGER_ANNOTATION]: ledgerText } },
      ]);
      return { outcome: 'written', quota: this.stored(parseQuotaObject(this.kind, quota.ref.cluster, written)) };
    } catch (error) {
      if (!(error instanceof KubeError)) throw error;
      return this.classifyFailure(error, object, ledgerText);
    }
  }

  private async classifyFailure(
    error: KubeError,
    before: QuotaObject,
    ledgerText: string | undefined,
  ): Promise<WriteResult> {
    // A webhook or a policy chooses its own HTTP code.
    if (error.status === 400 || error.status === 403 || /denied (the )?request/.test(error.message))
      return { outcome: 'denied', error };
    if (error.transient || error.status === 401) throw error;

    const now = await this.get(before.quota.ref);
    // A failed test is a 422 like an invalid value. On an unchanged object it is no race, and would fail for ever.
    if (now && now.metadata.resourceVersion === before.metadata.resourceVersion) return { outcome: 'denied', error };
    // If a reply was lost, the retry fails its tests against our own write.
    const isOurWrite = ledgerText && ledgerText !== before.quota.ledgerText && now?.quota.ledgerText === ledgerText;
    return isOurWrite ? { outcome: 'written', quota: this.stored(now) } : { outcome: 'stale' };
  }
}
