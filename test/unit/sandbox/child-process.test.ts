import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { startChild } from '../../../sandbox/child-process.js';
import { onFreePort } from '../../../sandbox/free-port.js';
import { temporaryDirectory } from '../../../sandbox/temporary-directory.js';
import { processesNaming } from '../../support/processes.js';

let logFile: string;
beforeEach(() => {
  const directory = temporaryDirectory('quota-surge-test-');
  logFile = join(directory.path, 'log');
  return directory.remove;
});

const never = async () => false;
const hasLogged = (text) => async () => readFileSync(logFile, 'utf8').includes(text);

test('stopping a program also ends what it started', async () => {
  const script = `sh -c 'echo started; sleep 100; true' "$0" & wait`;
  const child = await startChild('sh', ['-c', script, logFile], { logFile, ready: hasLogged('started') });
  expect(processesNaming(logFile).length).toBeGreaterThanOrEqual(2);

  await child.stop();

  await expect.poll(() => processesNaming(logFile), { timeout: 10_000 }).toEqual([]);
});

test('a program that exits early is reported with the last 15 lines of its log', async () => {
  await expect(startChild('sh', ['-c', 'seq 100; exit 7'], { logFile, ready: never })).rejects.toThrow(
    /^sh exited with code 7. Its log ends:\n86\n.*\n100$/s,
  );
});

test('a program that does not get ready is ended', async () => {
  const starting = startChild('sh', ['-c', 'sleep 100; true', logFile], { logFile, ready: never, readyWithinMs: 100 });

  await expect(starting).rejects.toThrow('sh was not ready within 0.1 s.');
  await expect.poll(() => processesNaming(logFile), { timeout: 10_000 }).toEqual([]);
});

test('a program that does not exist is named', async () => {
  await expect(startChild('no-such-program', [], { logFile })).rejects.toThrow('no-such-program could not be started');
});

test('a program gets another port if its first was taken', async () => {
  const listen = 'net.createServer().listen(process.argv[1], "127.0.0.1", () => console.log("accepting"))';
  const ports = [];
  const ready = async () => readFileSync(logFile, 'utf8') === 'accepting\n';

  const child = await onFreePort(async (port) => {
    if (ports.push(port) === 1) {
      const rival = createServer().listen(port, '127.0.0.1');
      onTestFinished(() => void rival.close());
      await once(rival, 'listening');
    }
    return startChild(process.execPath, ['-e', listen, String(port)], { logFile, ready });
  });
  await child.stop();

  expect(new Set(ports).size).toBe(2);
});
