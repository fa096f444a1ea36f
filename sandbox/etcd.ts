import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { startChild } from './child-process.js';
import { freePort, LOOPBACK, onFreePort } from './free-port.js';

export function startEtcd(bin: string, directory: string) {
  return onFreePort(async (port) => {
    const name = `etcd-${randomUUID()}`;
    const url = `http://${LOOPBACK}:${port}`;
    const peerUrl = `http://${LOOPBACK}:${await freePort()}`;
    const flags = [
      `--name=${name}`,
      `--data-dir=${join(directory, name)}`,
      `--listen-client-urls=${url}`,
      `--advertise-client-urls=${url}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=${name}=${peerUrl}`,
      '--unsafe-no-fsync',
      // A lone member still waits for an election time-out before it leads.
      '--heartbeat-interval=20',
      '--election-timeout=100',
    ];
    // If another sandbox took the port, its etcd would pass a plain health check. Only ours has this name.
    const ready = async () => {
      const request = { method: 'POST', body: '{}', signal: AbortSignal.timeout(2_000) };
      return (await (await fetch(`${url}/v3/cluster/member/list`, request)).text()).includes(name);
    };
    const logFile = join(directory, 'etcd.log');
    return { url, ...(await startChild(join(bin, 'etcd'), flags, { logFile, ready })) };
  });
}
