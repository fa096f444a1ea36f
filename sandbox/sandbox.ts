import { join } from 'node:path';
import { loadKubeConfig } from '../cli/kubeconfig.js';
import { KubeClient } from '../shared/kube/kube-client.js';
import { startApiServer } from './api-server.js';
import { startControllerManager } from './controller-manager.js';
import { type Identity, locateCertificate, writeKubeconfig } from './credentials.js';
import { startEtcd } from './etcd.js';
import { addNode, DEFAULT_NODE, type KubeletDelays, startKubelet } from './kubelet.js';
import { temporaryDirectory } from './temporary-directory.js';
import { CONTROL_PLANE, findToolSet } from './tool-set.js';

export interface SandboxOptions {
  /** By default pods start and stop in 200 ms. With `false`, they stay unbound. */
  kubelet?: KubeletDelays | false;
  /** Names as kube-controller-manager takes them. With `false`, it is not started. */
  controllers?: string[] | false;
  apiServerFlags?: string[];
  onProgress?(message: string): void;
}

export type Sandbox = Awaited<ReturnType<typeof startSandbox>>;
export type SandboxAccess = ReturnType<typeof accessSandbox>;

/** How to reach a running sandbox, from any process. `directory` holds its data, credentials and logs. */
export function accessSandbox(directory: string, url: string) {
  /** Returns the path of a new kubeconfig. Pass `server` to go through a proxy. */
  const kubeconfigFor = (identity: Identity, server = url) => writeKubeconfig(directory, identity, server);
  const kubeconfig = kubeconfigFor('admin');
  const admin = new KubeClient(loadKubeConfig(kubeconfig), { userAgent: 'sandbox', timeoutMs: 30_000 });
  const files = { caFile: locateCertificate(directory), auditLog: join(directory, 'audit.log') };
  return { url, directory, ...files, admin, kubeconfig, kubeconfigFor };
}

/** Starts a real Kubernetes control plane on loopback ports. Its programs and files do not outlive this process. */
export async function startSandbox(options: SandboxOptions = {}) {
  const { kubelet = { startMs: 200, stopMs: 200 }, controllers, apiServerFlags = [], onProgress } = options;
  const bin = await findToolSet(CONTROL_PLANE, { onProgress });
  const { path: directory, remove } = temporaryDirectory('quota-surge-sandbox-');
  const cleanUps: (() => unknown)[] = [remove];
  const stop = async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  try {
    onProgress?.('Starting etcd');
    const etcd = await startEtcd(bin, directory);
    cleanUps.push(etcd.stop);

    onProgress?.('Starting kube-apiserver');
    const apiServer = await startApiServer(bin, directory, [`--etcd-servers=${etcd.url}`, ...apiServerFlags]);
    const access = accessSandbox(directory, apiServer.url);
    cleanUps.push(apiServer.stop, () => access.admin.close());

    await addNode(access.admin, DEFAULT_NODE);
    if (kubelet) cleanUps.push(startKubelet(loadKubeConfig(access.kubeconfigFor('kubelet')), kubelet));
    if (controllers !== false) {
      onProgress?.('Starting kube-controller-manager');
      cleanUps.push((await startControllerManager(bin, access, controllers)).stop);
    }
    // A restarted API server keeps its URL and its data.
    return { ...access, restartApiServer: apiServer.restart, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
