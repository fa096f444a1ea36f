import { appendFileSync, readFileSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { invoker } from '../../cli/runner/invoker.js';
import { LogFollower } from '../../cli/runner/log-follower.js';
import { MemoryQueue } from '../../cli/runner/memory-queue.js';
import { readTrailFile, trailFile } from '../../cli/trail-file.js';
import { temporaryDirectory } from '../../sandbox/temporary-directory.js';
import { queueHandler } from '../../shared/handling/batch.js';
import { signalSchema } from '../../shared/signal.js';
import { recordingTelemetry } from '../support/telemetry.js';

describe('the in-process queue', () => {
  const signal = (namespace: string) => ({ version: 1, cluster: 'prod', namespace, cause: 'sweep' });

  function consume(handle) {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const { telemetry, logs } = recordingTelemetry();
    const deadLetters = [];
    const queue = new MemoryQueue(({ body }) => deadLetters.push(body));
    queue.start(
      invoker(queueHandler(telemetry, { schema: signalSchema, handle: async ([message]) => handle(message) })),
    );
    return { queue, deadLetters, logs };
  }

  it('sends a malformed message to the dead letters, handles its neighbours once, and logs no body', async () => {
    const handled = [];
    const { queue, deadLetters, logs } = consume(({ namespace }) => handled.push(namespace));
    const bodies = [JSON.stringify(signal('a')), 'hunter2', '{"version":"hunter2"}', JSON.stringify(signal('b'))];
    for (const body of bodies) queue.sendText(body, 'one group');
    await vi.advanceTimersByTimeAsync(60_000);

    expect(handled).toEqual(['a', 'b']);
    expect(deadLetters.sort()).toEqual(['hunter2', '{"version":"hunter2"}']);
    expect(logs).toHaveLength(10);
    expect(logs.join()).not.toContain('hunter2');
  });

  it('delivers after the delay, and again after a failure', async () => {
    const handle = vi.fn().mockRejectedValueOnce(new Error('down'));
    const { queue, deadLetters } = consume(handle);
    await queue.send([{ body: signal('a'), delaySeconds: 10 }]);

    await vi.advanceTimersByTimeAsync(9000);
    expect(handle).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(60_000);
    expect(handle).toHaveBeenCalledTimes(2);
    expect(deadLetters).toEqual([]);
  });
});

it('keeps an event that is published again after a full disk cut its line', async () => {
  const { path, remove } = temporaryDirectory('quota-surge-trail-');
  onTestFinished(remove);
  const file = join(path, 'trail.jsonl');
  const [granted, revoked] = ['granted', 'revoked'].map((name) =>
    JSON.parse(readFileSync(`test/fixtures/v1/event-lease-${name}.json`, 'utf8')),
  );
  const trail = trailFile(file);
  await trail.publish([granted]);
  truncateSync(file, 100);
  await Promise.all([trail.publish([granted]), trail.publish([revoked])]);

  expect(await readTrailFile(file)).toMatchObject({
    events: [{ type: 'LeaseGranted' }, { type: 'LeaseRevoked' }],
    skippedLines: [1],
  });
});

describe('following a log', () => {
  function follow() {
    const { path, remove } = temporaryDirectory('quota-surge-log-');
    const log = join(path, 'audit.log');
    const follower = new LogFollower(log);
    onTestFinished(() => follower.close().then(remove));
    const read = async () => {
      const lines = [];
      for await (const chunk of follower.read()) lines.push(...chunk);
      return lines;
    };
    return { log, read };
  }

  it('holds a line back until it is whole, even when it breaks within a character', async () => {
    const { log, read } = follow();
    const bytes = Buffer.from('\uFEFFone\n\ntwö\n');
    writeFileSync(log, bytes.subarray(0, -2));
    expect(await read()).toEqual(['one']);
    appendFileSync(log, bytes.subarray(-2));
    expect(await read()).toEqual(['twö']);
  });

  it('reads a rotated file to its end before the new one', async () => {
    const { log, read } = follow();
    writeFileSync(log, 'one\n');
    await read();
    appendFileSync(log, 'two\n');
    renameSync(log, `${log}.1`);
    expect(await read()).toEqual(['two']);
    appendFileSync(`${log}.1`, 'three\n');
    writeFileSync(log, 'four\n');
    expect(await read()).toEqual(['three', 'four']);
  });

  it('starts again when the file is truncated', async () => {
    const { log, read } = follow();
    writeFileSync(log, 'a long first line\n');
    await read();
    writeFileSync(log, 'two\n');
    expect(await read()).toEqual(['two']);
  });
});
