import type { Config } from '../../shared/config.js';
import type { ClusterClients } from '../../shared/kube/cluster-clients.js';
import {
  NAMESPACES,
  PRIORITY_CLASSES,
  RESOURCE_QUOTAS,
  RUNTIME_CLASSES,
  STORAGE_CLASSES,
} from '../../shared/kube/resources.js';
import { WORKLOAD_KINDS } from '../../shared/platforms/platforms.js';
import { isCounted, listCaveats, overruns, strayQuotas, withUnknowns } from './caveats.js';
import { type Forecast, forecast } from './forecast.js';
import { readLiveNamespace } from './live-namespace.js';
import { isKind, type Manifest, readManifests } from './manifests.js';
import { readOfflineNamespace } from './offline-namespace.js';
import type { PlanReport } from './plan-lines.js';

const CLUSTER_WIDE = [PRIORITY_CLASSES, RUNTIME_CLASSES, STORAGE_CLASSES];

export interface PlanRequest {
  paths: readonly string[];
  /** For manifests that name none. */
  namespace: string;
  config: Config;
  live?: { clients: ClusterClients; cluster: string } | undefined;
}

export async function plan({ paths, namespace: defaultNamespace, config, live }: PlanRequest): Promise<PlanReport> {
  const read = await readManifests(paths, defaultNamespace);
  const manifests = read.manifests.filter(isCounted);
  const isClusterWide = (manifest: Manifest) => CLUSTER_WIDE.some((resource) => isKind(resource, manifest));
  const clusterWide = manifests.filter(isClusterWide);

  const workloads: Forecast[] = [];
  for (const [namespace, own] of byNamespace(manifests.filter((manifest) => !isClusterWide(manifest)))) {
    const kinds = [...WORKLOAD_KINDS.map(({ resource }) => resource), ...(live ? [] : [RESOURCE_QUOTAS])];
    if (!own.some((manifest) => kinds.some((resource) => isKind(resource, manifest)))) continue;
    const namespaceRef = { cluster: live?.cluster ?? 'offline', namespace };
    const planned = await (live
      ? readLiveNamespace(live.clients, namespaceRef, own)
      : readOfflineNamespace(namespaceRef, config, [...own, ...clusterWide]));
    for (const each of forecast(planned, config.policies)) workloads.push(withUnknowns(each));
    read.warnings.push(...overruns(planned));
  }
  return {
    workloads,
    warnings: [...read.warnings, ...(live ? [] : strayQuotas(manifests, workloads))],
    caveats: listCaveats(manifests, workloads, live !== undefined),
  };
}

function byNamespace(manifests: readonly Manifest[]): Map<string, Manifest[]> {
  const groups = new Map<string, Manifest[]>();
  for (const manifest of manifests) {
    const namespace = isKind(NAMESPACES, manifest) ? manifest.name : manifest.namespace;
    const group = groups.get(namespace) ?? [];
    group.push(manifest);
    groups.set(namespace, group);
  }
  return groups;
}
