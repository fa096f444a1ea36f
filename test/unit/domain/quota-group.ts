import { parseAmounts } from '../../../shared/domain/amounts.js';
import { decide } from '../../../shared/domain/decide/decide.js';
import { formatLedger, parseLedger } from '../../../shared/domain/ledger.js';
import { policySchema } from '../../../shared/domain/policy.js';
import type { Quota } from '../../../shared/domain/quota.js';
import type { Snapshot, Unread } from '../../../shared/domain/snapshot.js';
import type { Workload } from '../../../shared/domain/workload.js';

type Texts = Record<string, string>;

const PLACE = { cluster: 'prod', namespace: 'shop' };

export function quotaOf(name: string, limits: Texts, place = PLACE): Quota {
  const amounts = parseAmounts(limits);
  return {
    ref: { kind: 'ResourceQuota', ...place, name },
    uid: crypto.randomUUID(),
    limits,
    applied: {},
    enforced: amounts,
    used: amounts,
    usageLagMs: 0,
    scopes: [],
    keyPrefix: '',
    namespaces: [place],
    labels: {},
    signalName: place.namespace,
    ledgerText: undefined,
    otherAnnotationBytes: 0,
    owner: { name: 'The owner', advice: '' },
  };
}

/** One old replica, whose successor has been denied. */
export function blockedRollout(name: string, size: Texts, place = PLACE): Workload {
  const cost = [{ amounts: parseAmounts(size), scopes: {} }];
  return {
    ref: { ...place, apiVersion: 'apps/v1', kind: 'Deployment', name, uid: crypto.randomUUID(), revision: '2' },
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

/** A namespace on which each plan is carried out at once. */
export function tenantOf(quotas: Quota[], workloads: Workload[], policy = {}) {
  const tenant = {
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
      const { workloads, unread, nowMs } = tenant;
      const [origin] = quotas[0].namespaces;
      const snapshot = {
        origin,
        namespaces: [{ ...origin, labels: {} }],
        quotas,
        readAtMs: nowMs,
        unread,
        workloads,
        unownedUsage: [],
        countedKeys: quotas.flatMap(({ limits }) => Object.keys(limits)),
        isComplete: unread.length === 0,
        mayHideDemand: false,
      };
      return decide({ ...snapshot, ...tenant.snapshot }, tenant.policies, nowMs);
    },

    /** Writes to any quota but `only` are lost. */
    look(only?: string) {
      const plan = tenant.plan();
      for (const write of [...(plan.grant?.writes ?? []), ...plan.revocations.map((each) => each.write)]) {
        if (only && write.quota.name !== only) continue;
        const { limits, ledgerText } = write;
        tenant.longestLedger = Math.max(tenant.longestLedger, Buffer.byteLength(ledgerText ?? ''));
        const left = tenant.trailIsUp ? formatLedger({ ...parseLedger(ledgerText), outbox: [] }) : ledgerText;
        const quota = quotas.find(({ ref }) => ref.name === write.quota.name);
        Object.assign(quota, { limits, enforced: parseAmounts(limits), ledgerText: left });
      }
      return plan;
    },
  };
  return tenant;
}

export const refusalsOf = ({ refusals }: ReturnType<typeof decide>) => refusals.map(({ event }) => event.detail.reason);
