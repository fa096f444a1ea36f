import { KubeConfig } from '@kubernetes/client-node';
import { parseConfig } from '../shared/config.js';
import { asError, InputError } from '../shared/errors.js';
import type { ClusterClients } from '../shared/kube/cluster-clients.js';
import { KubeClient } from '../shared/kube/kube-client.js';
import { loadConfig } from './load-config.js';

export interface ClusterOptions {
  config?: string;
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  /** Set by a command that covers every configured cluster. Only then may the current context be none of them. */
  everywhere?: boolean;
}

export interface Connection {
  clients: ClusterClients;
  /** The cluster that `--context`, or else the current context, stands for. */
  cluster: string;
  /** The namespace that `-n`, or else that cluster's context, stands for. */
  namespace: string;
  close(): void;
}

/** For serving every configured cluster: it fails at once unless the kubeconfig has a context for each. */
export async function connect(options: ClusterOptions): Promise<Connection> {
  const connection = await open(options, true);
  await Promise.all(connection.clients.config.clusters.map(({ name }) => connection.clients.client(name)));
  return connection;
}

/** For one task, which needs contexts only for the clusters that it reaches. The connection is closed however it ends. */
export async function connected<T>(options: ClusterOptions, use: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = await open(options, options.everywhere ?? false);
  return use(connection).finally(connection.close);
}

/** With no `clusters` in the configuration there is one, named after its context. */
async function open(options: ClusterOptions, everywhere: boolean): Promise<Connection> {
  const config = await loadConfig(options.config);
  const context = options.context ?? loadKubeConfig(options.kubeconfig).getCurrentContext();
  if (!context && config.clusters.length === 0)
    throw new InputError('The kubeconfig has no current context. Pass --context.');
  const clusters =
    config.clusters.length > 0
      ? config.clusters
      : parseConfig({ clusters: [{ name: context }] }, 'The context name').clusters;
  const contextOf = (cluster: (typeof clusters)[number]) => cluster.context ?? cluster.name;
  const selected =
    clusters.find((cluster) => contextOf(cluster) === context) ?? (options.context ? undefined : clusters[0]);
  if (!selected) {
    throw new InputError(
      `No cluster in ${options.config} uses the context "${context}". Set it as a cluster's context there, or leave --context out.`,
    );
  }

  const kubeConfigOf = (cluster: (typeof clusters)[number]) => {
    const fix =
      config.clusters.length > 0 ? `Set the context of cluster ${cluster.name} in ${options.config} to` : undefined;
    return inContext(options.kubeconfig, contextOf(cluster), fix);
  };
  const selectedConfig = kubeConfigOf(selected);
  if (contextOf(selected) !== context && !everywhere) {
    throw new InputError(
      `No cluster in ${options.config} uses the current context. Pass --context to say which cluster you mean.`,
    );
  }

  const byName = new Map([[selected.name, new KubeClient(selectedConfig)]]);
  const client = async (name: string) => {
    const cluster = clusters.find((each) => each.name === name);
    if (!cluster) throw new Error(`No cluster named ${name} is configured`);
    const found = byName.get(name) ?? new KubeClient(kubeConfigOf(cluster));
    byName.set(name, found);
    return found;
  };
  return {
    clients: { config: { ...config, clusters }, client, namespace: options.namespace },
    cluster: selected.name,
    namespace: options.namespace ?? namespaceOf(selectedConfig),
    close() {
      for (const each of byName.values()) each.close();
    },
  };
}

/** For commands that reach no cluster, and so work without a kubeconfig. There is no context then. */
export function currentContext({
  kubeconfig,
  context,
}: ClusterOptions): { name: string; namespace: string } | undefined {
  try {
    const name = context ?? loadKubeConfig(kubeconfig).getCurrentContext();
    return { name, namespace: namespaceOf(inContext(kubeconfig, name)) };
  } catch (error) {
    if (kubeconfig || context) throw error;
    return undefined;
  }
}

function namespaceOf(kubeConfig: KubeConfig): string {
  return kubeConfig.getContextObject(kubeConfig.getCurrentContext())?.namespace || 'default';
}

function inContext(path: string | undefined, context: string, fix = 'Pass --context with'): KubeConfig {
  const kubeConfig = loadKubeConfig(path);
  if (!kubeConfig.getContextObject(context)) {
    const known = kubeConfig.getContexts().map(({ name }) => name);
    throw new InputError(`The kubeconfig has no context "${context}". ${fix} one of: ${known.join(', ')}`);
  }
  kubeConfig.setCurrentContext(context);
  return kubeConfig;
}

function loadKubeConfig(path: string | undefined): KubeConfig {
  const kubeConfig = new KubeConfig();
  try {
    if (path) kubeConfig.loadFromFile(path);
    // Of several files in KUBECONFIG, kubectl takes the first one's current context. The library's default is the last.
    else kubeConfig.loadFromDefault(undefined, true);
  } catch (error) {
    // Only the first line: a YAML error goes on to quote the file, tokens and all.
    throw new InputError(`Cannot read the kubeconfig: ${asError(error).message.split('\n')[0]}`);
  }
  if (kubeConfig.getCurrentContext() === 'loaded-context') {
    throw new InputError('No kubeconfig was found. Pass --kubeconfig, or set KUBECONFIG.');
  }
  return kubeConfig;
}
