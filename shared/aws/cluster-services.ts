import type { Level } from '../aws-config.js';
import { liveClusters } from '../clusters/live-clusters.js';
import type { Services } from '../services.js';
import { systemClock as clock } from '../system-clock.js';
import { awsClusterClients } from './aws-cluster-clients.js';
import { deployedConfig } from './environment.js';
import { powertoolsTelemetry } from './powertools-telemetry.js';

/** The services shared by all Lambda functions that connect to clusters. */
export function clusterServices(level: Level): Pick<Services, 'config' | 'clusters' | 'telemetry' | 'clock'> {
  const config = deployedConfig();
  return {
    config,
    clusters: liveClusters(awsClusterClients(config, level, clock)),
    telemetry: powertoolsTelemetry(),
    clock,
  };
}
