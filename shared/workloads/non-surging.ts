import type { Workload } from '../domain/workload.js';
import type { Metadata } from '../kube/metadata.js';
import type { Reader } from '../kube/reader.js';
import type { Resource } from '../kube/resources.js';
import { describePods, type PodRevisions } from './pods.js';
import { AT_REST, identify } from './workload-kind.js';

/** A workload that never surges. It gets no lease, but what it still wants counts against those who ask for one. */
export async function describeNonSurging(
  reader: Reader,
  resource: Resource,
  { metadata, replicas, ...pods }: { metadata: Metadata; replicas: number } & PodRevisions,
): Promise<Workload> {
  return {
    ...AT_REST,
    ...(await describePods(reader, pods)),
    ...identify(reader, resource, metadata, String(metadata.generation)),
    state: 'nonSurging',
    replicas: metadata.deletionTimestamp ? 0 : replicas,
  };
}
