import {
  type AmountTexts,
  areEqual,
  describeAmounts,
  filterKeys,
  mapValues,
  mask,
  parseAmounts,
  sum,
} from '../amounts.js';
import { digest } from '../digest.js';
import type { Lease } from '../ledger.js';
import type { Explanation } from '../reasons.js';
import { timestamp } from '../time.js';
import type { TrailEvent } from '../trail-event.js';
import { nameOf, type Workload, type WorkloadRef } from '../workload.js';
import type { Account } from './account.js';
import type { Change, Occasion } from './next-ledger.js';
import type { Refusal } from './verdict.js';

type Particulars = Explanation & Partial<TrailEvent['detail']>;

/** The events that tell of a change. They go into the ledger with it, which is what makes their ids stable. */
export function eventsOf(change: Change, occasion: Occasion): TrailEvent[] {
  const { account, ledger } = change;
  const event = (type: TrailEvent['type'], particulars: Particulars) => {
    const eventId = digest(account.quota.uid, account.quota.ledgerText, occasion.nowMs, type, particulars.leaseId);
    return trailEvent(type, eventId, account, particulars, occasion);
  };
  const events: TrailEvent[] = [];
  if (account.baseline.changedKeys.length > 0) events.push(event('QuotaChangedByOwner', ownerEdit(account)));

  const limitsOf = (keys: AmountTexts) => limitChanges(account.quota.limits, mask(change.limits, keys));
  for (const lease of account.baseline.leases) {
    const ending = change.endings.get(lease.workload.uid);
    if (ending) events.push(event('LeaseRevoked', { ...aboutLease(lease), ...limitsOf(lease.added), ...ending }));
  }
  for (const lease of ledger.leases) {
    const before = account.ledger.leases.find(({ id }) => id === lease.id);
    const afterOwner = account.baseline.leases.find(({ id }) => id === lease.id);
    if ([before, afterOwner].every((was) => was && areEqual(parseAmounts(was.added), parseAmounts(lease.added))))
      continue;
    const told = { ...aboutLease(lease), ...limitsOf({ ...before?.added, ...lease.added }), ...explainLease(lease) };
    events.push(before ? event('LeaseChanged', { ...told, reason: 'NeedChanged' }) : event('LeaseGranted', told));
  }
  if (ledger.overdraft?.reported && !account.ledger.overdraft?.reported) {
    events.push(event('QuotaOverdrawn', { ...overdraft(account), leaseId: ledger.overdraft.leaseId }));
  }
  return events;
}

/** Its id depends on the revision and the reason alone, so that it is told once. */
export function refusalEvent(workload: Workload, refusal: Refusal & Particulars, occasion: Occasion): TrailEvent {
  const { account, ...particulars } = refusal;
  const { ref, startedBy } = workload;
  const eventId = digest(ref.cluster, ref.uid, ref.revision, refusal.reason);
  return trailEvent('LeaseRefused', eventId, account, { ...aboutWorkload(ref), startedBy, ...particulars }, occasion);
}

export function limitChanges(before: AmountTexts, after: AmountTexts) {
  const limitsAfter = filterKeys(after, (key, text) => text !== before[key]);
  return { limitsBefore: mask(before, limitsAfter), limitsAfter };
}

function trailEvent(
  type: TrailEvent['type'],
  eventId: string,
  account: Account | undefined,
  particulars: Particulars,
  { snapshot: { place }, nowMs }: Occasion,
): TrailEvent {
  const { cluster, namespace } = place;
  const detail = {
    version: 1,
    eventId,
    cluster,
    namespace,
    quota: account?.quota.ref.name ?? '',
    ...particulars,
  } as const;
  return { type, time: timestamp(nowMs), detail };
}

function aboutWorkload({ cluster, namespace, kind, name, revision }: WorkloadRef) {
  return { cluster, namespace, workload: { kind, name, revision } };
}

function aboutLease({ id, workload, added, expiresAt, startedBy }: Lease) {
  return { ...aboutWorkload(workload), leaseId: id, added, expiresAt, startedBy };
}

function explainLease({ workload, added }: Lease): Explanation {
  const name = nameOf(workload);
  return Object.keys(added).length > 0
    ? { reason: 'SurgeNeeded', message: `${name} is lent ${describeAmounts(parseAmounts(added))} to reach its peak.` }
    : { reason: 'WakeOnly', message: `${name} needs no more quota. It is woken whenever its next replica fits.` };
}

function ownerEdit({ baseline, ledger, quota }: Account): Particulars {
  const changed = filterKeys(ledger.raised, (key) => baseline.changedKeys.includes(key));
  const limitsAfter = mask(quota.limits, changed);
  const values = baseline.changedKeys.map((key) => `${key}=${limitsAfter[key] ?? 'unlimited'}`).join(', ');
  return {
    reason: 'OwnerEdit',
    message: `${quota.owner.name} set ${values} during a lease. That is the new baseline.`,
    limitsBefore: mapValues(changed, ({ leased }) => leased),
    limitsAfter,
  };
}

function overdraft({ overdrawn, limit, quota }: Account): Particulars {
  const limits = mask(limit, overdrawn);
  return {
    reason: 'UsageAboveLimit',
    message: `Usage is ${describeAmounts(sum([limits, overdrawn]))} after a lease, and quota ${quota.ref.name} allows ${describeAmounts(limits)}. Nothing is evicted: finish or undo the rollout, or raise the quota.`,
  };
}
