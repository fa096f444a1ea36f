import { beforeAll, describe, expect, it } from 'vitest';
import { loadSimulation } from './bundle.js';
import { explore, historyOf, type Simulation } from './explore.js';
import { PLANTED_FAULTS } from './planted-faults.js';

/** `SIMULATION_SCHEDULES=200000` runs more. `SIMULATION_SEED=42` runs that one alone and prints its history. */
const { SIMULATION_SCHEDULES = '10000', SIMULATION_SEED } = process.env;
const SCHEDULES = Number(SIMULATION_SCHEDULES);
const TIMEOUT_MS = Math.max(SCHEDULES, 10_000) * 100;

it.runIf(SIMULATION_SEED)(`holds in schedule ${SIMULATION_SEED}`, async () => {
  const { text, error } = await historyOf(await loadSimulation(), Number(SIMULATION_SEED));
  console.log(text);
  expect(error).toBeUndefined();
});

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
const combine = (firsts: string[], seconds: string[]) =>
  firsts.flatMap((first) => seconds.map((second) => `${first} ${second}`));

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

describe.skipIf(SIMULATION_SEED)('the simulation', { timeout: TIMEOUT_MS }, () => {
  let simulation: Simulation;
  beforeAll(async () => {
    simulation = await loadSimulation();
  });

  it(`keeps every guarantee in ${SCHEDULES} schedules, which reach every state of interest`, async () => {
    const counts = await explore(simulation, SCHEDULES);
    const rare = STATES.filter((state) => (counts[state] ?? 0) < SCHEDULES / 1000);
    expect(rare, 'states that fewer than one schedule in a thousand reached').toEqual([]);
    expect(counts['LeaseGranted SurgeNeeded']).toBeGreaterThan(SCHEDULES / 2);
  });

  it('repeats a schedule from its seed', async () => {
    const [first, again, other] = [
      await historyOf(simulation, 7),
      await historyOf(simulation, 7),
      await historyOf(simulation, 8),
    ];
    expect(again.text).toBe(first.text);
    expect(other.text).not.toBe(first.text);
  });

  it.each(PLANTED_FAULTS)('catches $fault', async ({ breaks, ...mutation }) => {
    await expect(explore(await loadSimulation(mutation), 1000)).rejects.toThrow(
      new RegExp(`^(${breaks}): .*\\nReplay it with SIMULATION_SEED=\\d+\\n +0.00s policy`),
    );
  });
});
