import { setImmediate } from 'node:timers/promises';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadSimulation, type Mutation } from './bundle.js';

/** `SIMULATION_SCHEDULES=200000` runs more. `SIMULATION_SEED=42` runs that one alone and prints its history. */
const { SIMULATION_SCHEDULES = '10000', SIMULATION_SEED } = process.env;
const SCHEDULES = Number(SIMULATION_SCHEDULES);
const TIMEOUT_MS = Math.max(SCHEDULES, 10_000) * 100;

type Simulation = Awaited<ReturnType<typeof loadSimulation>>;

async function historyOf({ runSchedule }: Simulation, seed: number) {
  const history: string[] = [];
  const error = await runSchedule(seed, new Set(), history).catch((thrown: Error) => thrown);
  return { text: history.join('\n'), error };
}

/** Stops at the first violation, and runs that schedule again to write its history. */
async function explore(simulation: Simulation, schedules: number) {
  const counts: Record<string, number> = {};
  for (let seed = 1; seed <= schedules; seed += 1) {
    const reached = new Set<string>();
    try {
      await simulation.runSchedule(seed, reached);
    } catch (cause) {
      const { text } = await historyOf(simulation, seed);
      throw new Error(`${(cause as Error).message}\nReplay it with SIMULATION_SEED=${seed}\n${text}`, { cause });
    }
    for (const state of reached) counts[state] = (counts[state] ?? 0) + 1;
    // A schedule never yields to the event loop, which the test runner needs.
    if (seed % 50 === 0) await setImmediate();
  }
  return counts;
}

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
];

const FAULTS: (Mutation & { fault: string; breaks: string })[] = [
  {
    fault: 'subtracting on revoke',
    breaks: 'The owner wins',
    file: 'shared/domain/decide/next-ledger.ts',
    from: 'limitsOf(baseline.texts, open);',
    to: `limitsOf(baseline.texts, open);
      for (const [key, lent] of Object.entries(addedBy(open.length === 0 ? ledger.leases : []))) {
        const rest = parseAmounts(quota.limits)[key] - lent;
        if (rest !== parseAmounts(limits)[key]) limits[key] = String(rest / 1_000_000_000n);
      }`,
  },
  {
    fault: 'writing to a quota that has changed since the decision',
    breaks: 'The owner wins|On the record|Repeatable',
    file: 'shared/handling/writing.ts',
    from: 'fingerprint(quota) !== write.decidedOn',
    to: 'false',
  },
  {
    fault: 'lending for growth',
    breaks: 'Surge only',
    file: 'shared/domain/decide/refuse-rollout.ts',
    from: 'isZero(over) || isZero(share.cost)',
    to: 'isZero(over) || !share.lease',
  },
  {
    fault: 'overlooking free room',
    breaks: 'Minimal',
    file: 'shared/domain/decide/claim.ts',
    from: 'min(shortfall, subtractNonNegative(peak, sum([share.end, kept])))',
    to: 'subtractNonNegative(peak, sum([share.end, kept]))',
  },
  {
    fault: 'a sweep that overlooks open leases',
    breaks: 'Time-boxed',
    file: 'functions/sweep/sweep.ts',
    from: 'parseLedger(ledgerText) ?? []',
    to: '[]',
  },
  {
    fault: 'applying a grant of any age',
    breaks: 'Repeatable',
    file: 'functions/grant/grant.ts',
    from: '> MAX_AGE_MS',
    to: '> Infinity',
  },
  {
    fault: 'clearing events that the trail did not take',
    breaks: 'On the record',
    file: 'shared/handling/writing.ts',
    from: 'await publish(services, events);',
    to: 'await publish(services, events).catch(() => {});',
  },
  {
    fault: 'waking nobody',
    breaks: 'Convergence',
    file: 'functions/grant/grant.ts',
    from: 'wake(services, command.wakes)',
    to: 'wake(services, [])',
  },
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

  it.each(FAULTS)('catches $fault', async ({ breaks, ...mutation }) => {
    await expect(explore(await loadSimulation(mutation), 1000)).rejects.toThrow(
      new RegExp(`^(${breaks}): .*\\nReplay it with SIMULATION_SEED=\\d+\\n +0.00s policy`),
    );
  });
});
