import { expect, it } from 'vitest';
import { formatLedger } from '../../../shared/domain/ledger.js';
import { blockedRollout, buildGroup, buildQuota, listRefusals } from './quota-group.js';

const web = () => blockedRollout('web', { pods: '1' });

it.each(['NoProgress', 'RevokedByOperator'])('holds to %s while another quota still has the lease', (reason) => {
  const quotas = [buildQuota('first', { pods: '1' }), buildQuota('second', { pods: '1' })];
  const group = buildGroup(quotas, [web()]);
  group.reconcile('first');
  group.nowMs += 60_000;
  group.reconcile();
  // The first lease expires a minute before the second, whose revocation is lost.
  group.nowMs += 29 * 60_000;
  group.reconcile('first');
  if (reason !== 'NoProgress') quotas[0].ledgerText = quotas[0].ledgerText.replace('Expired', reason);
  expect(quotas.map(({ limits }) => limits.pods)).toEqual(['1', '2']);

  expect(group.reconcile().grant).toBeUndefined();
  expect(quotas.map(({ limits }) => limits.pods)).toEqual(['1', '1']);
  expect(listRefusals(group.plan())).toEqual([reason]);
});

it.each([
  { title: 'no time', writtenAt: undefined },
  { title: 'a time in the future', writtenAt: '2099-01-01T00:00:00.000Z' },
])('settles the debts of a ledger with $title', ({ writtenAt }) => {
  const group = Object.assign(buildGroup([buildQuota('compute', { pods: '1' })], [web()]), { trailIsUp: false });
  group.reconcile();
  expect(group.plan().revocations).toEqual([]);
  group.quotas[0].ledgerText = formatLedger({ ...group.ledger(), writtenAt });
  expect(group.plan().revocations).toMatchObject([{ write: { ledgerText: group.quotas[0].ledgerText } }]);
});

it.each([
  { title: 'a baseline above the limit', from: '"baseline":"1"', to: '"baseline":"9"' },
  { title: 'no baseline', from: '"raised"', to: '"lost"' },
  { title: 'no lease behind its raise', from: '"leases"', to: '"lost"' },
])('leaves a ledger with $title alone', ({ from, to }) => {
  const group = buildGroup([buildQuota('compute', { pods: '1' })], [web()]);
  group.reconcile();
  group.quotas[0].ledgerText = group.quotas[0].ledgerText.replace(from, to);
  group.quotas[0].used = group.quotas[0].enforced;
  expect(listRefusals(group.reconcile())).toEqual(['LedgerUnreadable']);
  expect(group.quotas[0].limits).toEqual({ pods: '2' });
});

it('keeps a lease that needs no write when a write is denied', () => {
  const group = buildGroup([buildQuota('compute', { pods: '1' })], [web()]);
  group.reconcile();
  group.quotas[0].owner = { name: 'The API server', advice: '', locked: 'WriteDenied' };
  expect(group.plan()).toMatchObject({ revocations: [], verdicts: [{ outcome: 'leased' }] });
});

it("tells in a lease's event of its own limits only", () => {
  const workloads = [web(), blockedRollout('api', { 'requests.cpu': '2' })];
  const group = buildGroup([buildQuota('compute', { pods: '1', 'requests.cpu': '2' })], workloads);
  Object.assign(group, { trailIsUp: false }).reconcile();
  expect(group.ledger().outbox.map(({ detail }) => detail.limitsAfter)).toEqual([
    { 'requests.cpu': '4' },
    { pods: '2' },
  ]);
});

it("refuses a workload that specifies none of the quota's keys", () => {
  const replicaCost = [{ amounts: {}, scopes: {}, unspecified: ['limits.cpu'] }];
  const workload = { ...web(), replicaCost, outdated: [], denial: { type: 'unspecified', quota: 'compute' } as const };
  expect(listRefusals(buildGroup([buildQuota('compute', { 'limits.cpu': '1' })], [workload]).plan())).toEqual([
    'ResourceNotSpecified',
  ]);
});

it.each([
  { terminating: true, later: ['web-2'] },
  { terminating: false, later: undefined },
])(
  'tries a wake again before the next reconcile only if room is on its way: terminating $terminating',
  ({ terminating, later }) => {
    const workload = { ...web(), wake: { cluster: 'prod', namespace: 'shop', kind: 'ReplicaSet', name: 'web-2' } };
    const group = buildGroup([buildQuota('compute', { pods: '1' })], [workload]);
    expect(group.reconcile().laterGrant).toBeUndefined();
    group.quotas[0].used = group.quotas[0].enforced;
    workload.outdated[0].terminating = terminating;

    const { grant, laterGrant } = group.plan();
    expect(grant).toBeUndefined();
    expect(laterGrant?.wakes.map(({ target }) => target.name)).toEqual(later);
  },
);
