import { setImmediate } from 'node:timers/promises';
import type { Simulation } from './bundle.js';

export async function historyOf({ runSchedule }: Simulation, seed: number) {
  const history: string[] = [];
  const error = await runSchedule(seed, new Set(), history).catch((thrown: Error) => thrown);
  return { text: history.join('\n'), error };
}

/** Stops at the first violation, and runs that schedule again to write its history. */
export async function explore(simulation: Simulation, schedules: number, firstSeed = 1) {
  const counts: Record<string, number> = {};
  for (let seed = firstSeed; seed < firstSeed + schedules; seed += 1) {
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
