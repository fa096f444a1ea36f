import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { temporaryDirectory } from '../../sandbox/temporary-directory.js';
import { BINARY } from '../support/binary.js';

const scratch = temporaryDirectory('quota-surge-bundle-');
afterAll(scratch.remove);

const files = readdirSync(dirname(BINARY)).map((name) => ({
  name,
  text: readFileSync(join(dirname(BINARY), name), 'utf8'),
}));
/** esbuild puts each source file's path in a comment above its code. */
const hasSandboxCode = ({ text }) => /^\/\/ sandbox\//m.test(text);

it('keeps the sandbox in one chunk, which only one dynamic import names', () => {
  const chunks = files.filter(hasSandboxCode).map(({ name }) => name);
  const mentions = files.flatMap(({ text }) => text.split('\n').filter((line) => line.includes(chunks[0])));

  expect(chunks).toEqual([expect.stringMatching(/^run-demo-/)]);
  expect(mentions).toEqual([expect.stringContaining('await import(')]);
});

it('loads the sandbox for `demo`, and not for help or another command', () => {
  writeFileSync(join(scratch.path, 'package.json'), '{ "type": "module" }');
  const tripwire = 'throw new Error("The sandbox was loaded");';
  for (const file of files) writeFileSync(join(scratch.path, file.name), hasSandboxCode(file) ? tripwire : file.text);
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [join(scratch.path, 'main.js'), ...args], { encoding: 'utf8' });

  expect(run('rbac')).toMatchObject({ status: 0, stderr: '' });
  expect(run('demo', '--help')).toMatchObject({ status: 0, stderr: '' });
  expect(run('demo')).toMatchObject({ status: 1, stderr: expect.stringContaining('The sandbox was loaded') });
});
