import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { readText, requireUtf8 } from '../../shared/read-text.js';

const MAX_FILE_MIB = 32;

/** The text of each file, of the YAML and JSON files below each folder, and of standard input for `-`. */
export async function* readFiles(paths: readonly string[]): AsyncIterable<{ file: string; text: string }> {
  for (const path of paths) {
    if (path === '-') yield { file: 'stdin', text: await readText('stdin', MAX_FILE_MIB, requireUtf8, process.stdin) };
    else
      for (const file of await listFiles(path)) yield { file, text: await readText(file, MAX_FILE_MIB, requireUtf8) };
  }
}

/** A path that cannot be listed is returned as it is, so that reading it reports the error. */
async function listFiles(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => undefined);
  if (!entries) return [path];
  const wanted = entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .filter((entry) => entry.isDirectory() || /\.(ya?ml|json)$/i.test(entry.name));
  return (await Promise.all(wanted.map(({ name }) => listFiles(join(path, name))))).flat().sort();
}
