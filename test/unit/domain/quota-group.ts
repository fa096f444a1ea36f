import { parseAmounts } from '../../../shared/domain/amounts.js';
import { decide } from '../../../shared/domain/decide/decide.js';
import { formatLedger, parseLedger } from '../../../shared/domain/ledger.js';
import { namespaceKey } from '../../../shared/domain/namespace-ref.js';
import { policySchema } from '../../../shared/domain/policy.js';
import type { Quota } from '../../../shared/domain/quota.js';
import type { Snapshot, Unread } from '../../../shared/domain/snapshot.js';
import type { Workload } from '../../../shared/domain/workload.js';
import { uniqueBy } from '../../../shared/maps.js';

type Texts = Record<string, string>;

const SHOP = { cluster: 'prod', namespace: 'shop' };

export function buildQuota(name: string, limits: Texts, namespaceRef = SHOP): Quota {
  const amounts = parseAmounts(limits);
  return {
    ref: { kind: 'ResourceQuota', ...namespaceRef, name },
    uid: crypto.randomUUID(),
    limits,
    applied: {},
    enforced: amounts,
    used: amounts,
    usageLagMs: 0,
    scopes: [],
    keyPrefix: '',
    namespaces: [namespaceRef],
    labels: {},
    signalName: namespaceRef.namespace,
    ledgerText: undefined,
    otherAnnotationBytes: 0,
    owner: { name: 'The owner', advice: '' },
  };
}

/** One old replica, whose successor has been denied. */
export function blockedRollout(name: string, size: Texts, namespaceRef = SHOP): Workload {
  const cost = [{ amounts: parseAmounts(size), scopes: {} }];
  return {
    ref: { ...namespaceRef, apiVersion: 'apps/v1', kind: 'Deployment', name, uid: crypto.randomUUID(), revision: '2' },
    generation: 2,
    state: 'rolling',
    replicas: 1,
    maxSurge: 1,
    overlapsTerminating: true,
    replicaCost: cost,
    measured: false,
    current: [],
    outdated: [{ objects: [], cost, terminating: false }],
    waiting: true,
    startedAtMs: 0,
    minReadySeconds: 0,
    progress: { available: 0, step: 0 },
    covers: [],
  };
}

export const finished = (workload: Workload): Workload => ({
  ...workload,
  state: 'steady',
  current: workload.outdated,
  outdated: [],
  waiting: false,
});

/** A quota group on which each plan is carried out at once. */
export function buildGroup(quotas: Quota[], workloads: Workload[], policy = {}) {
  const group = {
    policies: [policySchema.parse({ ...policy, namespaceSelector: {} })],
    quotas,
    workloads,
    unread: [] as Unread[],
    nowMs: Date.UTC(2030, 0, 1),
    trailIsUp: true,
    longestLedger: 0,
    ledger: (index = 0) => parseLedger(quotas[index].ledgerText),

    /** Overrides parts of the snapshot. */
    snapshot: {} as Partial<Snapshot>,

    plan() {
      const { workloads, unread, nowMs } = group;
      const [origin] = quotas[0].namespaces;
      const snapshot = {
        origin,
        namespaces: [{ ...origin, labels: {} }],
        quotas,
        readAtMs: nowMs,
        unread,
        workloads,
        unownedUsage: uniqueBy(
          quotas.flatMap(({ namespaces }) => namespaces),
          namespaceKey,
        ).map((ref) => ({ ...ref, objects: [] })),
        countedKeys: quotas.flatMap(({ limits }) => Object.keys(limits)),
        isComplete: unread.length === 0,
        mayHideDemand: false,
      };
      return decide({ ...snapshot, ...group.snapshot }, group.policies, nowMs);
    },

    /** Writes to any quota but `only` are lost. */
    reconcile(only?: string) {
      const plan = group.plan();
      for (const write of [...(plan.grant?.writes ?? []), ...plan.revocations.map((each) => each.write)]) {
        if (only && write.quota.name !== only) continue;
        const { limits, ledgerText } = write;
        group.longestLedger = Math.max(group.longestLedger, Buffer.byteLength(ledgerText ?? ''));
        const left = group.trailIsUp ? formatLedger({ ...parseLedger(ledgerText), outbox: [] }) : ledgerText;
        const quota = quotas.find(({ ref }) => ref.name === write.quota.name);
        Object.assign(quota, { limits, enforced: parseAmounts(limits), ledgerText: left });
      }
      return plan;
    },
  };
  return group;
}

export const listRefusals = ({ refusals }: ReturnType<typeof decide>) =>
  refusals.map(({ event }) => event.detail.reason);
