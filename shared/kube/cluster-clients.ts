import type { Config } from '../config.js';
import type { KubeClient } from './kube-client.js';

export interface ClusterClients {
  config: Config;
  client(cluster: string): Promise<KubeClient>;
  /** Set by `-n`. Only this namespace's workloads gain or lose a lease. */
  namespace?: string | undefined;
}
