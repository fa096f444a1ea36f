import { PLANTED_FAULTS } from './planted-faults.js';
import { combine, testSimulation } from './suite.js';

const SIDE_EFFECTS = [
  'write',
  'hand back',
  'publish',
  'wake',
  'create event',
  'send signals',
  'send grants',
  'send revocations',
];

const STATES = [
  ...combine(SIDE_EFFECTS, ['fails', 'loses its reply', 'is followed by a crash']),
  ...combine(combine(['one of the'], ['sweeps', 'signals', 'grants', 'revocations']), [
    'is lost',
    'is repeated',
    'is delayed',
  ]),
  ...combine(['LeaseGranted'], ['SurgeNeeded', 'WakeOnly']),
  ...combine(
    ['LeaseRevoked'],
    ['RolloutComplete', 'Expired', 'Superseded', 'WorkloadDeleted', 'OptedOut', 'OwnerReverts', 'ExceedsQuota'],
  ),
  ...combine(
    ['LeaseRefused'],
    ['ExceedsQuota', 'NeighbourStarved', 'CeilingTooLow', 'WaitingForTurn', 'NoProgress', 'BudgetSpent'],
  ),
  ...combine(['LeaseRefused'], ['Overdrawn', 'OwnerReverts', 'WriteDenied']),
  'LeaseChanged NeedChanged',
  'QuotaChangedByOwner OwnerEdit',
  'QuotaOverdrawn UsageAboveLimit',
  'workers interleave',
  'owner removes a key during a lease',
  'a lease sized before an injected container is seen',
  'a write is stale',
  'an event is published twice',
  'a revocation while the trail is down',
  'a second lease after progress',
  'two leases on one quota',
  'one grant on two quotas',
  'owner applies the leased value',
  'owner writes the leased value unseen',
  'LeaseRefused WorkloadUnreadable',
  'LeaseRefused OptedOut',
  'leases of two namespaces on one quota',
  'a lease for the rest of a ttl',
  'a lease ends from its ledger alone',
  'an overdraft of terminating pods',
  ...combine(['a read always'], ['throws', 'hangs', 'omits Rollouts']),
  ...combine(['the list of'], ['Deployments fails', 'Rollouts fails']),
];

testSimulation({ entry: 'schedule.ts', schedules: 1000, states: STATES, plantedFaults: PLANTED_FAULTS });
