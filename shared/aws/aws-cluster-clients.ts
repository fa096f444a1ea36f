import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import type { Level } from '../aws-config.js';
import { credentialFor } from '../aws-config.js';
import { liveClusters } from '../clusters/live-clusters.js';
import type { Cluster, Config } from '../config.js';
import { MINUTE_MS } from '../domain/time.js';
import { failWith } from '../errors.js';
import type { ClusterClients } from '../kube/kube-client.js';
import { KubeClient } from '../kube/kube-client.js';
import type { Clock } from '../services.js';
import { systemClock } from '../services.js';
import { cached } from './cached.js';
import { logInToEks } from './eks-login.js';
import { deployedConfig } from './environment.js';
import { kubeconfigLogin, type Login } from './kubeconfig-login.js';
import { powertoolsTelemetry } from './powertools-telemetry.js';
import { readSecret } from './read-secret.js';

/** A third of an EKS token's lifetime. It also bounds how long a rotated CA or secret goes unnoticed. */
const LOGIN_TTL_MS = 5 * MINUTE_MS;

export function awsClusterClients(config: Config, level: Level, clock: Clock): ClusterClients {
  const byName = new Map(config.clusters.map((cluster) => [cluster.name, refreshingClient(cluster, level, clock)]));
  return {
    config,
    async client(name) {
      const client = byName.get(name);
      if (!client) throw new Error(`No cluster named ${name} is configured`);
      return client();
    },
  };
}

/** Each login goes into the same kubeconfig, so the client keeps its connections. */
function refreshingClient(cluster: Cluster, level: Level, clock: Clock): () => Promise<KubeClient> {
  const kubeConfig = new KubeConfig();
  const client = new KubeClient(kubeConfig);
  return cached(clock, LOGIN_TTL_MS, async () => {
    const login = await logIn(cluster, level, clock).catch(failWith(`Cannot log in to cluster ${cluster.name}`));
    kubeConfig.loadFromClusterAndUser(login.cluster, login.user);
    return client;
  });
}

async function logIn(cluster: Cluster, level: Level, clock: Clock): Promise<Login> {
  const { name, eksName = name, region, roleArn, kubeconfigSecret } = cluster;
  const pickCredential = (credential: NonNullable<typeof roleArn>) => {
    const found = credentialFor(credential, level);
    if (!found) throw new Error(`it has no credential for ${level}`);
    return found;
  };
  if (kubeconfigSecret) return kubeconfigLogin(await readSecret(pickCredential(kubeconfigSecret)));
  return logInToEks({ name: eksName, region, roleArn: roleArn && pickCredential(roleArn) }, clock.now());
}

export function clusterServices(level: Level) {
  const [config, clock] = [deployedConfig(), systemClock];
  const clusters = liveClusters(awsClusterClients(config, level, clock));
  return { config, clusters, telemetry: powertoolsTelemetry(), clock };
}
