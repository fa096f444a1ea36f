import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startSandbox } from '../../sandbox/sandbox.js';
import { temporaryDirectory } from '../../sandbox/temporary-directory.js';
import { BUNDLE } from '../../scripts/bundles.js';
import { processesNaming } from '../support/processes.js';

const PATIENTLY = { timeout: 60_000 };

// Bundled once, because tsx would take seconds to load it for each case.
let script: string;
beforeAll(() => {
  const { path, remove } = temporaryDirectory('quota-surge-test-');
  script = join(path, 'hold-sandbox.mjs');
  buildSync({ ...BUNDLE, entryPoints: [join(import.meta.dirname, 'fixtures/hold-sandbox.ts')], outfile: script });
  return remove;
});

let parent: string;
beforeEach(() => {
  const directory = temporaryDirectory('quota-surge-test-');
  parent = directory.path;
  vi.stubEnv('TMPDIR', parent);
  return () => {
    vi.unstubAllEnvs();
    return directory.remove();
  };
});

function remains() {
  const folders = readdirSync(parent).filter((name) => name.startsWith('quota-surge'));
  return [...folders, ...processesNaming(join(parent, 'quota-surge'))];
}

// A terminal signals its whole foreground process group.
const signal = (name) => (holder) => process.kill(-holder.pid, name);

// Only one case waits for a whole control plane, since that takes seconds.
test.each([
  ['Ctrl-C', 'Ready', signal('SIGINT')],
  ['SIGTERM', 'Starting kube-apiserver', signal('SIGTERM')],
  ['SIGHUP', 'Starting kube-apiserver', signal('SIGHUP')],
  ['SIGKILL', 'Starting kube-apiserver', signal('SIGKILL')],
  ['process.exit', 'Starting kube-apiserver', (holder) => holder.stdin.write('exit')],
])('%s after "%s" leaves no process and no folder', async (_, stage, end) => {
  const holder = spawn(process.execPath, [script], { detached: true, stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void holder.kill('SIGKILL'));
  let output = '';
  holder.stdout.on('data', (chunk) => {
    output += chunk;
  });
  await expect.poll(() => output, PATIENTLY).toContain(stage);
  expect(remains()).toContainEqual(expect.stringContaining('etcd --name'));

  end(holder);

  await expect.poll(remains, PATIENTLY).toEqual([]);
});

test("a failed start reports the program's log and leaves nothing", async () => {
  await expect(startSandbox({ apiServerFlags: ['--no-such-flag'] })).rejects.toThrow(
    /kube-apiserver exited with code 1. Its log ends:.*unknown flag: --no-such-flag/s,
  );

  await expect.poll(remains, PATIENTLY).toEqual([]);
});
