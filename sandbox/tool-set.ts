import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { condaArguments, findConda, installWithConda, isExecutable } from './conda.js';
import { cacheDirectory, installIntoCache } from './program-cache.js';
import { installReleases, type Release } from './release.js';

/** Programs that are installed together. */
export interface ToolSet {
  name: string;
  programs: string[];
  condaPackages: string[];
  /** For a Linux machine without conda. */
  releases?: Release[];
}

export interface FindOptions {
  env?: NodeJS.ProcessEnv;
  onProgress?: ((message: string) => void) | undefined;
}

/** The folder that holds a set's programs: `QUOTA_SURGE_BIN_DIR`, or else the cache, which is filled on first use. */
export async function findToolSet(set: ToolSet, { env = process.env, onProgress }: FindOptions = {}): Promise<string> {
  if (process.platform === 'win32') throw new Error('The Kubernetes control plane does not run on Windows. Use WSL.');
  if (env.QUOTA_SURGE_BIN_DIR) {
    return checked(set, resolve(env.QUOTA_SURGE_BIN_DIR), 'Add what is missing, or unset QUOTA_SURGE_BIN_DIR.');
  }

  const cache = cacheDirectory(env);
  // A change of versions gets a new entry.
  const entry = `${set.name}-${createHash('sha256').update(set.condaPackages.join(' ')).digest('hex').slice(0, 8)}`;
  const bin = join(cache, entry, 'bin');
  const failures: string[] = [];
  for (const { how, install } of installers(set, env)) {
    if (existsSync(bin)) break;
    onProgress?.(`Installing ${set.programs.join(', ')} ${how} into ${cache} (first run only)`);
    await installIntoCache(cache, entry, async (folder) => {
      await install(folder);
      checked(set, join(folder, 'bin'), 'The packages did not provide them.');
    }).catch((error) => failures.push(`Installing ${how} failed: ${error instanceof Error ? error.message : error}`));
  }
  if (!existsSync(bin)) throw new Error([...failures, instructions(set)].join('\n\n'));
  return checked(set, bin, `Delete ${join(cache, entry)}* to install them again.`);
}

function* installers({ condaPackages, releases }: ToolSet, env: NodeJS.ProcessEnv) {
  const conda = findConda(env);
  if (conda) {
    yield {
      how: `with ${basename(conda)}`,
      install: (folder: string) => installWithConda(conda, condaPackages, folder),
    };
  }
  if (releases && process.platform === 'linux') {
    yield { how: 'from the official releases', install: (folder: string) => installReleases(releases, folder) };
  }
}

function checked({ programs }: ToolSet, bin: string, advice: string): string {
  const missing = programs.filter((program) => !isExecutable(join(bin, program)));
  if (missing.length > 0) throw new Error(`${bin} has no executable ${missing.join(', ')}. ${advice}`);
  return bin;
}

function instructions({ programs, condaPackages, releases = [] }: ToolSet): string {
  return [
    `Cannot get ${programs.join(', ')}. Do one of these:`,
    '  - Put micromamba, mamba or conda on the PATH and run this again. It will run:',
    `      micromamba ${condaArguments('<cache>', condaPackages).join(' ')}`,
    '  - Put the programs into one folder, and set QUOTA_SURGE_BIN_DIR to that folder.',
    ...releases.map(({ program, url }) => `      ${program} for Linux: ${url}`),
  ].join('\n');
}
