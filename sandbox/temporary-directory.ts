import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { whenProcessEnds } from './watchdog.js';

/** A new private folder. It is removed when this process ends, unless `keep` is called. */
export function temporaryDirectory(prefix: string, parent = tmpdir()) {
  const path = mkdtempSync(join(parent, prefix));
  // It is removed twice, because the programs that write there are being killed at the same moment.
  const keep = whenProcessEnds('rm -rf "$1"; sleep 1; rm -rf "$1"', path);
  return { path, keep, remove: () => rm(path, { recursive: true, force: true }).then(keep) };
}
