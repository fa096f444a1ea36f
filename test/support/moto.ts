import { join } from 'node:path';
import { startChild } from '../../sandbox/child-process.js';
import { LOOPBACK, onFreePort } from '../../sandbox/free-port.js';
import { temporaryDirectory } from '../../sandbox/temporary-directory.js';
import { programPath } from './programs.js';

/** The account that moto puts in every ARN. */
export const MOTO_ACCOUNT = '123456789012';

/**
 * Starts moto on a loopback port. Give `url` to a client as its endpoint, or to a program as AWS_ENDPOINT_URL.
 * The endpoint that moto reports for an EKS cluster is a made-up public name: never call it.
 */
export async function startMoto() {
  const directory = temporaryDirectory('quota-surge-moto-');
  return onFreePort(async (port) => {
    const url = `http://${LOOPBACK}:${port}`;
    const child = await startChild(programPath('moto_server'), ['--host', LOOPBACK, '--port', String(port)], {
      logFile: join(directory.path, 'moto.log'),
      ready: async () => (await fetch(`${url}/moto-api/config`)).ok,
    });
    return {
      url,
      async stop() {
        await child.stop();
        await directory.remove();
      },
    };
  });
}

export type Moto = Awaited<ReturnType<typeof startMoto>>;
