import type { Config } from '../config.js';
import type { KubeClient } from './kube-client.js';

/** The clusters that one installation serves, and how to reach each. */
export interface ClusterClients {
  config: Config;
  client(cluster: string): Promise<KubeClient>;
  /** Set by `-n`. Only this namespace's workloads gain or lose a lease. */
  namespace?: string | undefined;
}
