import { accessSync, constants } from 'node:fs';
import { symlink } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { runChild } from './child-process.js';

const INSTALLERS = ['micromamba', 'mamba', 'conda'];

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of the fastest conda installer on the PATH. */
export function findConda({ PATH = '' }: NodeJS.ProcessEnv): string | undefined {
  const folders = PATH.split(delimiter).filter(Boolean);
  return INSTALLERS.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

export function condaArguments(prefix: string, packages: string[]): string[] {
  return ['create', '--yes', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge', ...packages];
}

/** Leaves the packages' programs in `folder/bin`. */
export async function installWithConda(conda: string, packages: string[], folder: string): Promise<void> {
  // The installers refuse a prefix that exists.
  await runChild(conda, condaArguments(join(folder, 'env'), packages), { logFile: join(folder, 'install.log') });
  await symlink(join('env', 'bin'), join(folder, 'bin'));
}
