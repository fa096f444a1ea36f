import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startChild } from '../../../sandbox/child-process.js';
import { LOOPBACK } from '../../../sandbox/free-port.js';
import { programPath } from '../../support/programs.js';
import { relay } from './relay.mjs';

const INSIDE = fileURLToPath(new URL('./inside-namespace.mjs', import.meta.url));

type Options = Parameters<typeof startChild>[2] & { directory: string; ports: number[] };

/**
 * Starts a program in a network namespace that has only a loopback interface, so nothing can reach what it listens on.
 * It can reach `ports` on this machine's loopback, through Unix sockets in `directory`, and no other address.
 */
export async function startInNetworkNamespace(command: string[], { directory, ports, ...options }: Options) {
  const routes = ports.map((port) => ({ path: join(directory, `${port}.sock`), address: { host: LOOPBACK, port } }));
  const relays = await Promise.all(routes.map(({ path, address }) => relay({ path }, address)));
  const close = () => relays.map((server) => server.close());
  const inside = [process.execPath, INSIDE, JSON.stringify(routes), ...command];
  try {
    const child = await startChild(programPath('bwrap'), ['--dev-bind', '/', '/', '--unshare-net', ...inside], options);
    return { stop: () => child.stop().then(close) };
  } catch (error) {
    close();
    throw error;
  }
}
