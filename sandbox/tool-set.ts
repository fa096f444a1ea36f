import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync } from 'node:fs';
import { mkdir, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { asError } from '../shared/errors.js';
import { runChild } from './child-process.js';
import { ETCD_RELEASE, installReleases, kubernetesRelease, type Release } from './release.js';
import { temporaryDirectory } from './temporary-directory.js';

/** Programs that are installed together. `releases` serve a Linux machine without conda. */
export type ToolSet = { name: string; programs: string[]; condaPackages: string[]; releases?: Release[] };
type FindOptions = { env?: NodeJS.ProcessEnv; onProgress?: ((message: string) => void) | undefined };

export const CONTROL_PLANE: ToolSet = {
  name: 'control-plane',
  programs: ['etcd', 'kube-apiserver', 'kube-controller-manager'],
  condaPackages: ['kubernetes-server=1.34', 'etcd'],
  releases: [ETCD_RELEASE, kubernetesRelease('kube-apiserver'), kubernetesRelease('kube-controller-manager')],
};
const CHANNEL_FLAGS = ['--override-channels', '--channel', 'conda-forge'];

/** The folder that holds a set's programs: `QUOTA_SURGE_BIN_DIR`, or else the cache, which is filled on first use. */
export async function findToolSet(set: ToolSet, { env = process.env, onProgress }: FindOptions = {}): Promise<string> {
  if (process.platform === 'win32') throw new Error('The Kubernetes control plane does not run on Windows. Use WSL.');
  if (env.QUOTA_SURGE_BIN_DIR)
    return checkPrograms(set, resolve(env.QUOTA_SURGE_BIN_DIR), 'Add what is missing, or unset QUOTA_SURGE_BIN_DIR.');

  const userCache = env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const cache = resolve(env.QUOTA_SURGE_CACHE_DIR || join(userCache, 'quota-surge'));
  // A change of versions gets a new entry.
  const entry = `${set.name}-${createHash('sha256').update(set.condaPackages.join(' ')).digest('hex').slice(0, 8)}`;
  const bin = join(cache, entry, 'bin');
  const failures: string[] = [];
  for (const { how, install } of listInstallers(set, env)) {
    if (existsSync(bin)) break;
    onProgress?.(`Installing ${set.programs.join(', ')} ${how} into ${cache} (first run only)`);
    await mkdir(cache, { recursive: true });
    const folder = temporaryDirectory(`${entry}.`, cache);
    try {
      await install(folder.path);
      checkPrograms(set, join(folder.path, 'bin'), 'The packages did not provide them.');
      await publish(folder.path, join(cache, entry));
      folder.keep();
    } catch (error) {
      await folder.remove();
      failures.push(`Installing ${how} failed: ${asError(error).message}`);
    }
  }
  if (!existsSync(bin)) throw new Error([...failures, explainInstallation(set)].join('\n\n'));
  return checkPrograms(set, bin, `Delete ${join(cache, entry)}* to install them again.`);
}

function* listInstallers({ condaPackages, releases }: ToolSet, { PATH = '' }: NodeJS.ProcessEnv) {
  const folders = PATH.split(delimiter).filter(Boolean);
  const candidates = ['micromamba', 'mamba', 'conda'].flatMap((name) => folders.map((folder) => join(folder, name)));
  const conda = candidates.find(isExecutable);
  if (conda) {
    const install = async (folder: string) => {
      // conda refuses a prefix that exists, so it gets a subfolder.
      const args = ['create', '--yes', '--prefix', join(folder, 'env'), ...CHANNEL_FLAGS, ...condaPackages];
      await runChild(conda, args, { logFile: join(folder, 'install.log') });
      await symlink(join('env', 'bin'), join(folder, 'bin'));
    };
    yield { how: `with ${basename(conda)}`, install };
  }
  if (releases && process.platform === 'linux')
    yield { how: 'from the official releases', install: (folder: string) => installReleases(releases, folder) };
}

/**
 * Creating a link is atomic, so nobody sees half an install, and the first of several concurrent installs wins.
 * Renaming the folder would break a conda environment, which holds its own path.
 */
async function publish(folder: string, link: string): Promise<void> {
  await symlink(basename(folder), link).catch(async (error) => {
    if (existsSync(link)) throw error;
    // The link is there, but its folder was deleted.
    await rm(link, { force: true });
    await symlink(basename(folder), link);
  });
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function checkPrograms({ programs }: ToolSet, bin: string, advice: string): string {
  const missing = programs.filter((program) => !isExecutable(join(bin, program)));
  if (missing.length > 0) throw new Error(`${bin} has no executable ${missing.join(', ')}. ${advice}`);
  return bin;
}

function explainInstallation({ programs, condaPackages, releases = [] }: ToolSet): string {
  return [
    `Cannot get ${programs.join(', ')}. Do one of these:`,
    '  - Put micromamba, mamba or conda on the PATH and run this again. It will run:',
    `      micromamba create --yes --prefix <cache> ${[...CHANNEL_FLAGS, ...condaPackages].join(' ')}`,
    '  - Put the programs into one folder, and set QUOTA_SURGE_BIN_DIR to that folder.',
    ...releases.map(({ program, url }) => `      ${program} for Linux: ${url}`),
  ].join('\n');
}
