import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { findToolSet } from '../../sandbox/tool-set.js';
import { NODE_24 } from '../support/suites.js';

/** Runs a module's text in a new process of Lambda's Node version, and returns what its `result` holds and its peak memory. */
export async function onNode24(code: string, env: Record<string, string> = {}) {
  const node = join(await findToolSet(NODE_24), 'node');
  // Linux counts the parent's memory into maxRSS, and not into VmHWM.
  const peak = `(await import('node:fs')).readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\\s*(\\d+)/)[1] / 1024`;
  const script = `${code}; console.log(JSON.stringify({ ...result, peakMib: ${peak} }))`;
  return JSON.parse(execFileSync(node, ['--input-type=module', '--eval', script], { env, encoding: 'utf8' }));
}
