import { describe, expect, it } from 'vitest';
import { spentMs } from '../../../shared/domain/budget.js';
import { MAX_OPEN_LEASES, parseLedger } from '../../../shared/domain/ledger.js';
import { blockedRollout, buildGroup, buildQuota, finished, listRefusals } from './quota-group.js';

const KIB = 1024;
const MINUTE = 60_000;
const ANNOTATION_LIMIT = 256 * KIB;

const LONGEST = { cluster: 'c'.repeat(253), namespace: 'n'.repeat(63) };
const shortKeys = (length: number) => Array.from({ length }, (_, index) => `hugepages-${index + 1}Mi`);
const longKeys = (length: number) =>
  Array.from(
    { length },
    (_, index) => `${String(index).padEnd(225, 's')}.storageclass.storage.k8s.io/requests.storage`,
  );
const each = (keys: string[], amount: number) => Object.fromEntries(keys.map((key) => [key, String(amount)]));

function crowd(count: number, keys: string[], hasLongNames = false) {
  const namespaceRef = hasLongNames ? LONGEST : undefined;
  const named = (name: string) => name.padEnd(hasLongNames ? 253 : 0, 'x');
  const workloads = Array.from({ length: count }, (_, index) => ({
    ...blockedRollout(named(`web-${index}-`), each(keys, 1), namespaceRef),
    startedBy: 'é'.repeat(hasLongNames ? 100_000 : 10),
  }));
  return buildGroup([buildQuota(named('compute'), each(keys, count), namespaceRef)], workloads, { dailyBudget: '24h' });
}

function finishLeaseholders(group: ReturnType<typeof buildGroup>) {
  const holders = group.ledger().leases.map(({ workload }) => workload.uid);
  group.workloads = group.workloads.map((workload) =>
    holders.includes(workload.ref.uid) ? finished(workload) : workload,
  );
}

const CROWDS = [
  { title: '300 rollouts', count: 300, keys: shortKeys(2), long: false },
  { title: '300 rollouts with the longest names', count: 300, keys: shortKeys(2), long: true },
  { title: '40 keys', count: 30, keys: shortKeys(40), long: false },
  { title: '12 of the longest keys, and the longest names', count: 30, keys: longKeys(12), long: true },
];

describe('a ledger stays within half of the annotation limit', () => {
  it.each(CROWDS)('with $title and the trail down, and serves them again once it is up', ({ count, keys, long }) => {
    const group = crowd(count, keys, long);
    group.trailIsUp = false;
    for (let round = 0; round < 6; round += 1) {
      group.reconcile();
      finishLeaseholders(group);
      group.reconcile();
    }
    expect(group.longestLedger).toBeLessThan(ANNOTATION_LIMIT / 2);
    expect(group.quotas[0].limits).toEqual(each(keys, count));
    expect(listRefusals(group.plan())).toContain('LedgerFull');

    Object.assign(group, { trailIsUp: true, nowMs: group.nowMs + MINUTE });
    group.reconcile();
    group.reconcile();
    expect(group.ledger().leases).not.toEqual([]);
  });

  it.each([
    { title: 'can be read', unread: [] },
    { title: 'cannot be read', unread: [{ kind: 'Deployment', error: new Error('down') }] },
  ])('while the trail is down, the owner edits key after key, and the workloads $title', ({ unread }) => {
    const keys = shortKeys(12);
    const group = crowd(20, keys);
    group.reconcile();
    Object.assign(group, { trailIsUp: false, unread, workloads: unread.length > 0 ? [] : group.workloads });
    for (const key of keys) {
      group.quotas[0].limits = { ...group.quotas[0].limits, [key]: '1000' };
      group.reconcile();
    }
    expect(group.longestLedger).toBeLessThan(ANNOTATION_LIMIT / 2);
    expect(group.ledger().outbox.at(-1).detail).toMatchObject({ reason: 'LedgerFull' });
    expect(group.quotas[0].limits).toEqual(each(keys, 1000));
  });

  it('when the quota gains many keys while its leases are open', () => {
    const keys = ['pods', ...longKeys(12)];
    const group = crowd(20, keys);
    group.quotas[0].limits = { pods: '20' };
    group.reconcile();
    expect(group.ledger().leases).toHaveLength(MAX_OPEN_LEASES);
    group.quotas[0].limits = { ...each(keys, 20), ...group.quotas[0].limits };
    group.reconcile();
    group.reconcile();
    expect(group.longestLedger).toBeLessThan(ANNOTATION_LIMIT / 2);
  });

  it('when hundreds of rollouts stall, each leaving a mark', () => {
    const group = crowd(400, ['pods']);
    for (let round = 0; round < 24; round += 1) {
      group.reconcile();
      group.nowMs += 30 * MINUTE;
      group.reconcile();
    }
    expect(group.ledger().marks.length).toBeGreaterThan(200);
    expect(group.longestLedger).toBeLessThan(ANNOTATION_LIMIT / 2);
  });
});

it('keeps days of short leases in a few KiB, and counts only the last day of them', () => {
  const group = crowd(1, ['pods']);
  const [rollout] = group.workloads;
  for (let count = 0; count < 3 * 144; count += 1) {
    group.workloads = [rollout];
    group.reconcile();
    Object.assign(group, { workloads: [finished(rollout)], nowMs: group.nowMs + MINUTE });
    group.reconcile();
    group.nowMs += 9 * MINUTE;
  }
  // A minute in every ten is 144 a day. The half hour at the window's edge holds three more.
  const minutes = spentMs(group.ledger().spent, group.nowMs) / MINUTE;
  expect(minutes).toBeGreaterThanOrEqual(144);
  expect(minutes).toBeLessThanOrEqual(147);
  expect(group.longestLedger).toBeLessThan(6 * KIB);
});

it('refuses a lease that alone would fill the ledger', () => {
  const plan = crowd(1, longKeys(100)).plan();
  expect(plan.grant).toBeUndefined();
  expect(listRefusals(plan)).toEqual(['LedgerFull']);
});

it('refuses an oversized ledger, and leaves its quota alone', () => {
  const group = crowd(1, ['pods']);
  const padded = (length: number) => '{"version":1}'.padEnd(length);
  expect(parseLedger(padded(ANNOTATION_LIMIT))).toBeDefined();
  group.quotas[0].ledgerText = padded(ANNOTATION_LIMIT + 1);
  const plan = group.plan();
  expect(plan).toMatchObject({ grant: undefined, revocations: [] });
  expect(listRefusals(plan)).toEqual(['LedgerUnreadable']);
});
