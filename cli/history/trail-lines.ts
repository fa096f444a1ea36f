import { z } from 'zod';
import { detailSchema, detailTypeSchema, type TrailEvent } from '../../shared/domain/trail-event.js';
import { parseJson } from '../../shared/parse-json.js';
import { readText } from '../../shared/read-text.js';

const envelopeSchema = z
  .object({ 'detail-type': detailTypeSchema, time: z.iso.datetime({ offset: true }), detail: detailSchema })
  .transform(({ 'detail-type': type, time, detail }) => ({ type, time: new Date(time).toISOString(), detail }));

/** Returns each event once, oldest first, and the numbers of the lines that could not be parsed. */
export function parseTrail(lines: readonly string[]): { events: TrailEvent[]; skippedLines: number[] } {
  const byId = new Map<string, TrailEvent>();
  const skippedLines: number[] = [];
  for (const [index, line] of lines.entries()) {
    // `trim` also removes a byte order mark, which `cat` leaves in the middle of joined files.
    const text = line.trim();
    if (!text) continue;
    const event = envelopeSchema.safeParse(parseJson(text)).data;
    const known = event && byId.get(event.detail.eventId);
    if (!event) skippedLines.push(index + 1);
    else if (!known || event.time < known.time) byId.set(event.detail.eventId, event);
  }
  return { events: [...byId.values()].sort((a, b) => Date.parse(a.time) - Date.parse(b.time)), skippedLines };
}

/** Accepts NUL bytes, which a crash can leave in a file whose other lines are whole. */
export function readTrailFile(path: string) {
  return readText(path, 256, (text) => {
    const trail = parseTrail(text.split(/\r\n?|\n/));
    if (trail.events.length > 0 || trail.skippedLines.length === 0) return trail;
    throw new Error('it has no trail event. It must be UTF-8, with one JSON event a line, as `run --trail` writes it.');
  });
}
