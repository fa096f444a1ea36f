import type { Replica, Workload } from '../domain/workload.js';
import type { Reader } from '../kube/reader.js';
import { listClaims, listPods } from './pods.js';

/**
 * The pods and volume claims that belong to no workload. They are counted from the objects, because a quota's
 * `status.used` lags behind every deletion and can be too high for minutes after a failed create.
 */
export async function listUnownedUsage(
  reader: Reader,
  workloads: readonly Workload[],
  withClaims: boolean,
): Promise<Replica[]> {
  const replicas = workloads.flatMap(({ current, outdated }) => [...current, ...outdated]);
  const owned = new Set(replicas.flatMap(({ objects }) => objects));
  const pods = (await listPods(reader)).filter(({ metadata }) => !owned.has(metadata.uid));
  // An ephemeral volume's claim is part of its pod's cost until the pod has finished, and goes when the pod goes.
  const finished = new Set(pods.filter((pod) => pod.finished && !pod.terminating).map(({ metadata }) => metadata.uid));
  const claims = (withClaims ? await listClaims(reader) : []).filter(
    ({ metadata: { uid, ownerReferences } }) =>
      !owned.has(uid) && !ownerReferences.some((owner) => owner.kind === 'Pod' && !finished.has(owner.uid)),
  );
  return [
    ...pods,
    ...claims.map(({ metadata, charge }) => ({
      objects: [metadata.uid],
      cost: [charge],
      terminating: metadata.deletionTimestamp !== undefined,
    })),
  ];
}
