import { createHash } from 'node:crypto';
import { chmod, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { runChild } from './child-process.js';

export interface Release {
  program: string;
  url: string;
  /** Holds the bare SHA-256 of the file at `url`, or lines as `sha256sum` prints them. */
  checksumUrl: string;
  /** The program's path inside the file, if that is a .tar.gz. */
  member?: string;
}

const GO_NAMES: Record<string, string> = { x64: 'amd64', ppc64: 'ppc64le' };
export const GO_ARCH = GO_NAMES[process.arch] ?? process.arch;

export function kubernetesRelease(program: string): Release {
  const url = `https://dl.k8s.io/release/v1.34.3/bin/linux/${GO_ARCH}/${program}`;
  return { program, url, checksumUrl: `${url}.sha256` };
}

const ETCD_VERSION = 'v3.6.4';
const ETCD_DOWNLOADS = `https://github.com/etcd-io/etcd/releases/download/${ETCD_VERSION}`;
export const ETCD_RELEASE: Release = {
  program: 'etcd',
  url: `${ETCD_DOWNLOADS}/etcd-${ETCD_VERSION}-linux-${GO_ARCH}.tar.gz`,
  checksumUrl: `${ETCD_DOWNLOADS}/SHA256SUMS`,
  member: `etcd-${ETCD_VERSION}-linux-${GO_ARCH}/etcd`,
};

/** Leaves the programs in `folder/bin`. Nothing is unpacked or made executable before its checksum has matched. */
export async function installReleases(releases: Release[], folder: string): Promise<void> {
  await mkdir(join(folder, 'bin'));
  for (const { program, url, checksumUrl, member } of releases) {
    const published = findChecksum(basename(url), String(await download(checksumUrl)));
    if (!published) throw new Error(`${checksumUrl} has no checksum for ${basename(url)}.`);
    const content = await download(url);
    const actual = createHash('sha256').update(content).digest('hex');
    if (actual !== published)
      throw new Error(`${url} has the SHA-256 ${actual}, but ${checksumUrl} says ${published}.`);

    const file = join(folder, basename(url));
    await writeFile(file, content);
    if (member) {
      const args = ['-xzf', file, '-C', folder, '--no-same-owner', member];
      await runChild('tar', args, { logFile: join(folder, 'install.log') });
      await rm(file);
    }
    const target = join(folder, 'bin', program);
    await rename(member ? join(folder, member) : file, target);
    await chmod(target, 0o755);
  }
}

function findChecksum(fileName: string, checksums: string): string | undefined {
  const lines = [...checksums.matchAll(/^([0-9a-f]{64})(?: +\*?(\S+))?\s*$/gm)];
  return lines.find(([, , name = fileName]) => basename(name) === fileName)?.[1];
}

async function download(url: string): Promise<Buffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (cause) {
    // `fetch` itself only says "fetch failed".
    const reason = cause instanceof Error ? (cause.cause ?? cause.message) : cause;
    throw new Error(`Cannot download ${url}: ${reason}`, { cause });
  }
}
