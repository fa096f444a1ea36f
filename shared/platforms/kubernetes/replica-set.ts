import { z } from 'zod';
import type { PodSpec } from '../../domain/cost/pod-spec.js';
import { parseDenial } from '../../domain/denial.js';
import { byController, conditionsSchema, count, metadataSchema } from '../../kube/metadata.js';
import { oncePerSnapshot, type Reader } from '../../kube/reader.js';
import { EVENTS, REPLICA_SETS } from '../../kube/resources.js';
import { lastFailedCreate } from '../../workloads/failed-create.js';
import {
  describeNonSurging,
  describePods,
  POD_READS,
  type Pod,
  podsByController,
  podTemplateSchema,
} from '../../workloads/pods.js';
import type { WorkloadKind } from '../../workloads/workload-kind.js';

const replicaSetSchema = z.object({
  metadata: metadataSchema,
  spec: z.object({ replicas: z.number().default(1), template: podTemplateSchema }),
  status: z.object({ observedGeneration: count, availableReplicas: count, conditions: conditionsSchema }).prefault({}),
});

export type ReplicaSet = z.infer<typeof replicaSetSchema> & { pods: readonly Pod[] };

const listReplicaSets = oncePerSnapshot(async (reader): Promise<ReplicaSet[]> => {
  const getPods = await podsByController(reader);
  const sets = await reader.list(REPLICA_SETS, replicaSetSchema);
  return sets.map((set) => ({ ...set, pods: getPods(set.metadata.uid) }));
});

export const replicaSetsByController = oncePerSnapshot(async (reader) => byController(await listReplicaSets(reader)));

/** A bare ReplicaSet is counted but never surges. One that belongs to a workload is the object to wake. */
export const replicaSet: WorkloadKind = {
  name: 'ReplicaSet',
  resource: REPLICA_SETS,
  reads: [EVENTS, ...POD_READS],

  async describe(reader) {
    const inUse = (await listReplicaSets(reader)).filter(({ spec, pods }) => spec.replicas + pods.length > 0);
    return Promise.all(
      inUse.map(({ metadata, spec, pods }) =>
        describeNonSurging(reader, REPLICA_SETS, { metadata, ...spec, updated: pods, old: [] }),
      ),
    );
  },

  wake: { resource: REPLICA_SETS, statusField: 'conditions' },
};

/** `template` is used until there is a `newest` ReplicaSet. */
export async function describeReplicaSets(
  reader: Reader,
  sets: readonly ReplicaSet[],
  newest: ReplicaSet | undefined,
  template: PodSpec,
) {
  const older = sets.filter((set) => set !== newest);
  const pods = await describePods(reader, {
    template: newest?.spec.template ?? template,
    updated: newest?.pods ?? [],
    old: older.flatMap((set) => set.pods),
    precedent: older.flatMap(({ spec, pods: [pod] }) => (pod ? { pod: pod.spec, template: spec.template } : []))[0],
  });
  const isShort = newest && pods.current.length < newest.spec.replicas;
  const failure = isShort ? newest.status.conditions.find(({ reason }) => reason === 'FailedCreate') : undefined;
  const first = failure && parseDenial(failure.message);
  const denial = (first && (await reader.resolveDenial?.(first))) ?? first;
  // The condition keeps its first message while creates keep failing, so an old error can hide a quota denial.
  const sinceMs = Date.parse(failure?.lastTransitionTime ?? '') || 0;
  const later =
    newest && failure && denial?.type !== 'exceeded' && denial?.type !== 'unspecified'
      ? await lastFailedCreate(reader, { uid: newest.metadata.uid, sinceMs, estimate: pods.replicaCost })
      : undefined;
  return {
    ...pods,
    waiting: failure !== undefined,
    denial: later ?? denial,
    wake: newest && { ...reader.namespaceRef, kind: replicaSet.name, name: newest.metadata.name },
    covers: sets.map(({ metadata }) => metadata.uid),
  };
}
