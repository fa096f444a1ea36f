import { combine, testSimulation } from './suite.js';
import { PLANTED_FAULTS } from './ways/planted-faults.js';

const STATES = [
  ...combine(
    ['read record', 'save record', 'read quota', 'write spec', 'write status', 'hand back', 'list records', 'watch'],
    ['fails', 'loses its reply', 'is followed by a crash'],
  ),
  ...combine(['one of the holds'], ['is lost', 'is repeated', 'is delayed']),
  ...combine(
    combine(['owner'], ['edits', 'reverts', 'replaces', 'deletes', 'writes an older annotation']),
    combine(['in a'], ['spec lease', 'status lease']),
  ),
  ...combine(combine(['LeaseRevoked'], ['RolloutComplete', 'Expired', 'Superseded', 'QuotaDeleted']), [
    'in the spec',
    'in the status',
  ]),
  ...combine(['LeaseRefused'], ['BudgetSpent', 'CeilingTooLow', 'NoProgress', 'OwnerReverts']),
  ...combine(['grant', 'hold', 'revoke'], ['raises the status']),
  ...combine(['a rollout finishes under an owner that'], ['is quiet', 'is busy', 'reverts', 'replaces']),
  'owner writes the leased value in a status lease',
  'a lease switches to the status',
  'a raise lands after its lease has ended',
  'a raise is left to the sweep',
  'a reset at rest',
  'a save of the record is stale',
  'a spec lease is written without its record',
  'a third raise against a replacing owner',
];

testSimulation({ entry: 'ways/schedule.ts', schedules: 600, states: STATES, plantedFaults: PLANTED_FAULTS });
