import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { appendFile, stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { TRAIL_SOURCE, type TrailEvent } from '../../shared/domain/trail-event.js';
import type { Trail } from '../../shared/services.js';

/** Appends JSON lines in EventBridge's envelope, the format of the trail's log group on AWS. */
export function trailFile(path: string): Trail {
  let previous = Promise.resolve();
  return {
    publish(events) {
      // A full disk can leave half a line, which would spoil the next. So writes take turns, and each checks for one.
      const append = async () =>
        appendFile(path, ((await endsMidLine(path)) ? '\n' : '') + events.map(formatLine).join(''));
      previous = previous.then(append, append);
      return previous;
    },
  };
}

async function endsMidLine(path: string): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size === 0) return false;
  return (await text(createReadStream(path, { start: stats.size - 1 })).catch(() => '')) !== '\n';
}

function formatLine({ type, time, detail }: TrailEvent): string {
  const origin = { source: TRAIL_SOURCE, account: '', region: '', resources: [] };
  return `${JSON.stringify({ version: '0', id: randomUUID(), 'detail-type': type, ...origin, time, detail })}\n`;
}
