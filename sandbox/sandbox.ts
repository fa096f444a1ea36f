import { join } from 'node:path';
import { KubeClient } from '../shared/kube/kube-client.js';
import { startApiServer } from './api-server.js';
import { DEFAULT_CONTROLLERS, startControllerManager } from './controller-manager.js';
import { Credentials, type Identity } from './credentials.js';
import { startEtcd } from './etcd.js';
import { addNode, DEFAULT_NODE, type KubeletDelays, startKubelet } from './kubelet.js';
import { findControlPlane } from './programs.js';
import { temporaryDirectory } from './temporary-directory.js';

export interface SandboxOptions {
  /** By default pods start and stop in 200 ms. With `false`, they stay unbound. */
  kubelet?: KubeletDelays | false;
  /** Names as kube-controller-manager takes them. With `false`, it is not started. */
  controllers?: string[] | false;
  /** The path of a kubeconfig that names a receiver of audit events. The audit log is still written. */
  auditWebhookKubeconfig?: string;
  /** These come last, so they override the sandbox's own. */
  apiServerFlags?: string[];
  onProgress?(message: string): void;
}

export interface Sandbox {
  url: string;
  caFile: string;
  /** Holds the data, credentials and logs. It is removed on stop. */
  directory: string;
  auditLog: string;
  admin: KubeClient;
  /** The path of the admin's kubeconfig. */
  kubeconfig: string;
  /** The path of a new kubeconfig. `server` replaces the URL, for going through a proxy. */
  kubeconfigFor(identity: Identity, server?: string): string;
  /** Kills the API server and waits until it is ready again, at the same URL and with the same data. */
  restartApiServer(): Promise<void>;
  stop(): Promise<void>;
}

type CleanUp = () => void | Promise<void>;

/** Starts a real Kubernetes control plane on loopback ports. Nothing of it outlives this process. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const cleanUps: CleanUp[] = [];
  const cleanUpAll = async () => {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  };
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= cleanUpAll());
  try {
    return { ...(await startParts(options, (cleanUp) => cleanUps.push(cleanUp))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function startParts(options: SandboxOptions, defer: (cleanUp: CleanUp) => void): Promise<Omit<Sandbox, 'stop'>> {
  const { kubelet = { startMs: 200, stopMs: 200 }, controllers = DEFAULT_CONTROLLERS, onProgress } = options;
  const programs = await findControlPlane({ onProgress });
  const { path: directory, remove } = temporaryDirectory('quota-surge-sandbox-');
  defer(remove);
  const credentials = new Credentials(directory);

  onProgress?.('Starting etcd');
  const etcd = await startEtcd(programs.etcd, directory);
  defer(etcd.stop);

  onProgress?.('Starting kube-apiserver');
  const auditLog = join(directory, 'audit.log');
  const apiServer = await startApiServer(programs['kube-apiserver'], {
    directory,
    credentials,
    etcdUrl: etcd.url,
    auditLog,
    extraFlags: [...webhookFlags(options.auditWebhookKubeconfig), ...(options.apiServerFlags ?? [])],
  });
  defer(apiServer.stop);
  const { url } = apiServer;
  const kubeconfigFor = (identity: Identity, server = url) => credentials.writeKubeconfig(identity, server);
  const admin = new KubeClient(credentials.kubeConfig('admin', url), { userAgent: 'sandbox', timeoutMs: 30_000 });
  defer(() => admin.close());

  await addNode(admin, DEFAULT_NODE);
  if (kubelet) defer(startKubelet(credentials.kubeConfig('kubelet', url), kubelet).stop);

  if (controllers) {
    onProgress?.('Starting kube-controller-manager');
    const settings = { directory, kubeconfig: kubeconfigFor('controller-manager'), controllers, admin };
    defer((await startControllerManager(programs['kube-controller-manager'], settings)).stop);
  }

  return {
    url,
    caFile: credentials.caFile,
    directory,
    auditLog,
    admin,
    kubeconfig: kubeconfigFor('admin'),
    kubeconfigFor,
    restartApiServer: apiServer.restart,
  };
}

function webhookFlags(kubeconfig: string | undefined): string[] {
  // By default a batch waits for 30 s, and the retry of a failed one for 10 s.
  const prompt = ['--audit-webhook-batch-max-wait=100ms', '--audit-webhook-initial-backoff=200ms'];
  return kubeconfig ? [`--audit-webhook-config-file=${kubeconfig}`, ...prompt] : [];
}
