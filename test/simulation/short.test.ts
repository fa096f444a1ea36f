import { expect, it } from 'vitest';
import { loadSimulation } from './bundle.js';
import { explore } from './explore.js';

/** The first few of the schedules that `simulation.test.ts` runs, for the quick loop. */
const SCHEDULES = 250;

it(`keeps every guarantee in ${SCHEDULES} schedules`, async () => {
  const counts = await explore(await loadSimulation(), SCHEDULES);
  expect(counts['LeaseGranted SurgeNeeded']).toBeGreaterThan(SCHEDULES / 2);
});
