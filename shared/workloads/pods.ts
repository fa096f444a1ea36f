import { z } from 'zod';
import { withStorageClass } from '../domain/cost/admit.js';
import { claimCharge } from '../domain/cost/claim-cost.js';
import { finishedPodCost, podCost } from '../domain/cost/pod-cost.js';
import {
  claimSchema,
  type PodSpec,
  podSpecSchema,
  podStatusSchema,
  resourceAmountsSchema,
} from '../domain/cost/pod-spec.js';
import { SECOND_MS } from '../domain/time.js';
import type { Replica, Workload } from '../domain/workload.js';
import { byController, type Metadata, metadataSchema } from '../kube/metadata.js';
import { oncePerSnapshot, type Reader } from '../kube/reader.js';
import type { Resource } from '../kube/resources.js';
import { PERSISTENT_VOLUME_CLAIMS, PODS } from '../kube/resources.js';
import { ADMISSION_READS, defaultStorageClass, estimateCost, needsStorageClass } from './admission.js';
import { AT_REST, identify } from './workload-kind.js';

export const POD_READS = [PODS, PERSISTENT_VOLUME_CLAIMS, ...ADMISSION_READS];

const podSchema = z.object({
  metadata: metadataSchema,
  spec: podSpecSchema.extend({ nodeName: z.string().optional() }),
  status: podStatusSchema.prefault({}),
});

export const podTemplateSchema = z.object({ spec: podSpecSchema }).transform(({ spec }) => spec);

export interface Pod extends Replica {
  metadata: Metadata;
  spec: PodSpec;
  node: string | undefined;
  /** Ended, or past its grace period: it counts only as an object. */
  finished: boolean;
}

export const listPods = oncePerSnapshot(async (reader): Promise<Pod[]> => {
  const pods = await reader.list(PODS, podSchema);
  const storageClass = pods.some(({ spec }) => needsStorageClass(spec)) ? await defaultStorageClass(reader) : undefined;
  const awaiting = await findPodsAwaitingClaims(reader, pods);
  return pods.map(({ metadata, spec, status }) => {
    const { uid, deletionTimestamp, deletionGracePeriodSeconds = 0 } = metadata;
    const terminating = deletionTimestamp !== undefined;
    const overstayed = terminating && Date.now() > deletionTimestamp + deletionGracePeriodSeconds * SECOND_MS;
    const finished = overstayed || status.phase === 'Succeeded' || status.phase === 'Failed';
    const cost = finished ? finishedPodCost(spec) : podCost(withStorageClass(spec, storageClass), status);
    return {
      metadata,
      spec,
      node: spec.nodeName,
      objects: [uid],
      cost,
      terminating,
      deletionDeadlineMs: deletionTimestamp,
      finished,
      incomplete: awaiting.has(uid),
    };
  });
});

/** Unfinished pods by controller. Call it before listing controllers, so that each pod's controller is listed. */
export const podsByController = oncePerSnapshot(async (reader) =>
  byController((await listPods(reader)).filter(({ finished }) => !finished)),
);

export interface PodRevisions {
  /** The template for new pods. `updated` are the pods made from it so far. */
  template: PodSpec;
  updated: readonly Pod[];
  old: readonly Pod[];
  /** An old pod with the template it was made from. The difference is what webhooks inject. */
  precedent?: { pod: PodSpec; template: PodSpec } | undefined;
}

export async function describePods(reader: Reader, { template, updated, old, precedent }: PodRevisions) {
  const newest = updated.toSorted((a, b) => b.metadata.creationTimestamp - a.metadata.creationTimestamp)[0];
  return {
    replicaCost: newest?.cost ?? (await estimateCost(reader, template, precedent)),
    measured: newest !== undefined,
    current: updated.filter(({ terminating }) => !terminating),
    outdated: [...old, ...updated.filter(({ terminating }) => terminating)],
  };
}

/** A workload that never surges gets no lease, but the replicas that it still wants count against the quota. */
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
    waiting: !metadata.deletionTimestamp && pods.updated.length + pods.old.length < replicas,
    wake: { ...reader.namespaceRef, kind: resource.kind, name: metadata.name },
  };
}

const storedClaimSchema = claimSchema
  .and(
    z.object({
      metadata: metadataSchema,
      status: z.object({ allocatedResources: resourceAmountsSchema }).prefault({}),
    }),
  )
  .transform(({ metadata, spec, status }) => ({ metadata, charge: claimCharge(spec, status.allocatedResources) }));

export const listClaims = oncePerSnapshot((reader) => reader.list(PERSISTENT_VOLUME_CLAIMS, storedClaimSchema));

/**
 * The uids of pods that still lack the claim of an ephemeral volume. A quota admits such a pod and then refuses its
 * claim, so its controller sees no failure while the pod stays pending.
 */
async function findPodsAwaitingClaims(reader: Reader, pods: readonly z.infer<typeof podSchema>[]) {
  const wanted = ({ volumes }: PodSpec) => volumes.filter(({ ephemeral }) => ephemeral).length;
  const pending = pods.filter(({ spec, status }) => status.phase === 'Pending' && wanted(spec) > 0);
  const getClaims = byController(pending.length > 0 ? await listClaims(reader) : []);
  const awaiting = pending.filter(({ metadata, spec }) => getClaims(metadata.uid).length < wanted(spec));
  return new Set(awaiting.map(({ metadata }) => metadata.uid));
}
