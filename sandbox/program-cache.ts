import { existsSync } from 'node:fs';
import { mkdir, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { temporaryDirectory } from './temporary-directory.js';

export function cacheDirectory(env: NodeJS.ProcessEnv): string {
  return resolve(env.QUOTA_SURGE_CACHE_DIR || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'quota-surge'));
}

/**
 * Fills a new folder, then publishes it as the symbolic link `cache/name`. Making a link is atomic, so nobody sees half
 * an install, and of several concurrent ones the first to finish wins. A rename would not do: a conda environment holds
 * its own path.
 */
export async function installIntoCache(cache: string, name: string, install: (folder: string) => Promise<void>) {
  const link = join(cache, name);
  await mkdir(cache, { recursive: true });
  const folder = temporaryDirectory(`${name}.`, cache);
  try {
    await install(folder.path);
    await symlink(basename(folder.path), link).catch(async (error) => {
      if (existsSync(link)) throw error;
      // The link is there but its folder was deleted.
      await rm(link, { force: true });
      await symlink(basename(folder.path), link);
    });
    folder.keep();
  } catch (error) {
    await folder.remove();
    if (!existsSync(link)) throw error;
  }
}
