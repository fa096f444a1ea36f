import {
  type AmountTexts,
  areEqual,
  describeAmounts,
  filterKeys,
  formatAmounts,
  isZero,
  mapValues,
  mask,
  parseAmounts,
  sum,
} from '../amounts.js';
import { digest, shorten } from '../digest.js';
import { type Lease, MAX_MESSAGE_BYTES } from '../ledger.js';
import { covers } from '../quota.js';
import type { Explanation } from '../reasons.js';
import type { Snapshot } from '../snapshot.js';
import { timestamp } from '../time.js';
import type { TrailEvent } from '../trail-event.js';
import { formatName, type WorkloadRef } from '../workload.js';
import type { Verdict } from './allocate.js';
import type { Endings } from './endings.js';
import type { QuotaChange } from './quota-change.js';
import type { QuotaState } from './quota-state.js';

type Details = Explanation & Partial<TrailEvent['detail']>;

/** A refusal, which goes to the trail and becomes a Kubernetes Event on the workload. */
export interface RefusalEvent {
  workload: WorkloadRef;
  event: TrailEvent;
}

/** The trail events for a change. They are stored in the ledger by the same write, so their ids are stable. */
export function buildChangeEvents(
  change: QuotaChange,
  endings: Endings,
  snapshot: Snapshot,
  nowMs: number,
): TrailEvent[] {
  const { quota, ledger } = change;
  const events: TrailEvent[] = [];
  const add = (type: TrailEvent['type'], details: Details) => {
    const eventId = digest(quota.uid, quota.ledgerText, nowMs, type, details.leaseId);
    const way = type.startsWith('Lease') ? { way: change.way } : {};
    events.push(buildEvent(type, { eventId, ...way, ...details }, quota, snapshot, nowMs));
  };
  const changedLimits = (keys: AmountTexts) => compareLimits(quota.limits, mask(change.limits, keys));

  if (quota.keysChangedByOwner.length > 0 && !quota.isDeleted) add('QuotaChangedByOwner', describeOwnerEdit(quota));
  for (const lease of quota.leases) {
    const ending = endings.get(lease.workload.uid);
    if (ending) add('LeaseRevoked', { ...describeLease(lease), ...changedLimits(lease.added), ...ending });
  }
  for (const lease of ledger.leases) {
    const stored = quota.ledger.leases.find(({ id }) => id === lease.id);
    const afterOwnerEdit = quota.leases.find(({ id }) => id === lease.id);
    const addsTheSame = (was?: Lease) => was && areEqual(parseAmounts(was.added), parseAmounts(lease.added));
    if (addsTheSame(stored) && addsTheSame(afterOwnerEdit)) continue;
    const details = { ...describeLease(lease), ...changedLimits({ ...stored?.added, ...lease.added }) };
    if (stored) add('LeaseChanged', { ...details, reason: 'NeedChanged' });
    else add('LeaseGranted', details);
  }
  if (ledger.overdraft?.reported && !quota.ledger.overdraft?.reported)
    add('QuotaOverdrawn', { ...describeOverdraft(quota), leaseId: ledger.overdraft.leaseId });
  return events;
}

/** In observe mode, a lease that would be granted is reported as a refusal too. */
export function buildRefusalEvent(verdict: Verdict, snapshot: Snapshot, nowMs: number): RefusalEvent | undefined {
  const { ref, generation, replicas, startedBy } = verdict.workload;
  const refusal = verdict.outcome === 'observed' ? describeObservedLease(verdict) : verdict.refusal;
  if (!refusal) return undefined;
  const { quota, ...details } = refusal;
  // Usage that has not yet been reported as overdrawn is probably about to go.
  if (details.reason === 'Overdrawn' && !quota?.ledger.overdraft?.reported) return undefined;
  // The id stands for what was asked and what was allowed. The same refusal is reported once, and a new request again.
  const eventId = digest(
    ref.cluster,
    ref.uid,
    ref.revision,
    details.reason,
    generation,
    replicas,
    quota?.baselineTexts,
  );
  const all = { eventId, ...describeWorkload(ref), startedBy, ...details };
  return { workload: ref, event: buildEvent('LeaseRefused', all, quota, snapshot, nowMs) };
}

function buildEvent(
  type: TrailEvent['type'],
  { eventId, ...details }: Details & { eventId: string },
  quota: QuotaState | undefined,
  { origin }: Snapshot,
  nowMs: number,
): TrailEvent {
  const isAtOrigin = !quota || (!quota.ref.namespace && covers(quota, origin));
  const { cluster, namespace } = isAtOrigin ? origin : { cluster: quota.ref.cluster, namespace: quota.signalName };
  const message = shorten(details.message, MAX_MESSAGE_BYTES);
  const detail = { version: 1, eventId, cluster, namespace, quota: quota?.name ?? '', ...details, message } as const;
  return { type, time: timestamp(nowMs), detail };
}

function compareLimits(before: AmountTexts, after: AmountTexts) {
  const limitsAfter = filterKeys(after, (key, text) => text !== before[key]);
  return { limitsBefore: mask(before, limitsAfter), limitsAfter };
}

function describeWorkload({ cluster, namespace, kind, name, revision }: WorkloadRef) {
  return { cluster, namespace, workload: { kind, name, revision } };
}

function describeLease({ id, workload, added, expiresAt, startedBy }: Lease): Details {
  const details = { ...describeWorkload(workload), leaseId: id, added, expiresAt, startedBy };
  const name = formatName(workload);
  return Object.keys(added).length > 0
    ? {
        ...details,
        reason: 'SurgeNeeded',
        message: `${name} is lent ${describeAmounts(parseAmounts(added))} to reach its peak.`,
      }
    : {
        ...details,
        reason: 'WakeOnly',
        message: `${name} needs no more quota. Its controller is prompted to retry whenever the next replica fits.`,
      };
}

function describeObservedLease({ workload, leasing }: Verdict) {
  const [first] = leasing;
  if (!first) return undefined;
  const { quota, added } = first;
  const loans = leasing.flatMap((each) =>
    isZero(each.added) ? [] : `${describeAmounts(each.added)} on quota ${each.quota.name}`,
  );
  const action =
    loans.length > 0
      ? `would be lent ${loans.join(' and ')}, and its controller would be prompted to retry`
      : `fits quota ${quota.name}. quota-surge would only prompt the controller to retry`;
  return {
    quota,
    reason: 'ObserveMode',
    message: `${formatName(workload.ref)} ${action}. Set the policy's mode to enforce to allow that.`,
    added: formatAmounts(added),
    ...compareLimits(quota.limits, formatAmounts(mask(sum([quota.leasedLimit, added]), added))),
  } as const;
}

function describeOwnerEdit({ keysChangedByOwner, ledger, limits, owner }: QuotaState): Details {
  const changed = filterKeys(ledger.raised, (key) => keysChangedByOwner.includes(key));
  const limitsAfter = mask(limits, changed);
  const values = keysChangedByOwner.map((key) => `${key}=${limitsAfter[key] ?? 'unlimited'}`).join(', ');
  return {
    reason: 'OwnerEdit',
    message: `${owner.editor ?? owner.name} set ${values} during a lease. That is the new baseline.`,
    limitsBefore: mapValues(changed, ({ leased }) => leased),
    limitsAfter,
  };
}

function describeOverdraft({ name, overdrawn, overdraftHolders, leasedLimit }: QuotaState): Details {
  const limits = mask(leasedLimit, overdrawn);
  const holders = overdraftHolders.slice(0, 3).map(({ ref }) => formatName(ref));
  const who = holders.length > 0 ? ` The extra replicas belong to ${holders.join(', ')}.` : '';
  return {
    reason: 'UsageAboveLimit',
    message: `Usage is ${describeAmounts(sum([limits, overdrawn]))} after a lease, and quota ${name} allows ${describeAmounts(limits)}.${who} Nothing is evicted: finish or undo the rollout, remove pods that do not terminate, or raise the quota.`,
  };
}
