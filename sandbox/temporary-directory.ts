import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { whenProcessEnds } from './watchdog.js';

export interface TemporaryDirectory {
  path: string;
  remove(): Promise<void>;
  /** Lets it outlive this process. */
  keep(): void;
}

/** A new private folder that is removed, at the latest, when this process ends. */
export function temporaryDirectory(prefix: string, parent = tmpdir()): TemporaryDirectory {
  const path = mkdtempSync(join(parent, prefix));
  // Twice, because the programs that write there are being killed at the same moment.
  const keep = whenProcessEnds('rm -rf "$1"; sleep 1; rm -rf "$1"', path);
  return { path, keep, remove: () => rm(path, { recursive: true, force: true }).then(keep) };
}
