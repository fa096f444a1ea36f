import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { findToolSet, type ToolSet } from '../../sandbox/tool-set.js';
import { isInSuite, NODE_24, SUITES } from './suites.js';

/**
 * Gets the programs that the selected test files need, once, so that the workers do not race to install them. Starts the
 * shared control plane if any of those files uses it.
 */
export default async function setup(project: TestProject) {
  const files = project.vitest.state.getPaths();
  const selected = Object.entries(SUITES).filter(([suite]) =>
    files.some((file) => isInSuite(file, suite, project.config.root)),
  );

  const programPaths: Record<string, string> = {};
  const failures = new Map<ToolSet, string>();
  for (const set of new Set(selected.flatMap(([, sets]) => sets))) {
    try {
      const bin = await findToolSet(set, { onProgress: console.log });
      for (const program of set.programs) programPaths[set === NODE_24 ? 'node24' : program] = join(bin, program);
    } catch (error) {
      failures.set(set, (error as Error).message);
    }
  }
  const unavailable = selected.filter(([, sets]) => sets.some((set) => failures.has(set))).map(([suite]) => suite);
  project.provide('programPaths', programPaths);
  project.provide('unavailableSuites', unavailable);

  const isWanted = files.some((file) => readFileSync(file, 'utf8').includes('useSharedCluster('));
  const shared =
    isWanted && programPaths.etcd
      ? await (await import('./shared-control-plane.js')).startSharedControlPlane()
      : undefined;
  project.provide('sharedControlPlane', shared && { directory: shared.directory, url: shared.url });

  // This runs after the summary, so it is the last thing on the screen.
  return async () => {
    await shared?.stop();
    if (unavailable.length === 0) return;
    const inCi = process.env.CI === 'true';
    const rule = '!'.repeat(80);
    const verdict = `THESE SUITES DID NOT RUN: ${unavailable.join(', ')}`;
    const consequence = inCi ? 'Under CI=true that is a failure.' : 'The summary above does not cover them.';
    console.error([rule, ...failures.values(), `${verdict}\n${consequence}`, rule].join('\n\n'));
    if (inCi) process.exitCode = 1;
  };
}
