import { z } from 'zod';
import { parseDenial } from '../../domain/denial.js';
import type { Workload } from '../../domain/workload.js';
import { conditionsSchema, count, type Metadata, metadataSchema } from '../../kube/metadata.js';
import { oncePerSnapshot, type Reader } from '../../kube/reader.js';
import { DEPLOYMENTS, REPLICA_SETS } from '../../kube/resources.js';
import { POD_READS, podTemplateSchema } from '../../workloads/pods.js';
import { countOrPercentSchema, resolveSurge } from '../../workloads/strategy.js';
import { identify, type WorkloadKind } from '../../workloads/workload-kind.js';
import { describeReplicaSets, type ReplicaSet, replicaSetsByController } from './replica-set.js';

const progressSchema = z.object({
  spec: z.object({ replicas: z.number().default(1) }),
  status: z
    .object({
      observedGeneration: count,
      replicas: count,
      updatedReplicas: count,
      availableReplicas: count,
      conditions: conditionsSchema,
    })
    .prefault({}),
});

const deploymentSchema = progressSchema.extend({
  metadata: metadataSchema,
  spec: progressSchema.shape.spec.extend({
    paused: z.boolean().default(false),
    minReadySeconds: count,
    template: podTemplateSchema,
    strategy: z
      .object({
        type: z.string().default('RollingUpdate'),
        rollingUpdate: z.object({ maxSurge: countOrPercentSchema.default('25%') }).prefault({}),
      })
      .prefault({}),
  }),
});

export type Deployment = z.infer<typeof deploymentSchema>;

export const listDeployments = oncePerSnapshot((reader) => reader.list(DEPLOYMENTS, deploymentSchema));

export const deployment: WorkloadKind = {
  name: 'Deployment',
  resource: DEPLOYMENTS,
  reads: [REPLICA_SETS, ...POD_READS],

  isBusy: progressSchema.transform(
    ({ spec, status }) =>
      status.updatedReplicas < Math.max(spec.replicas, status.replicas) ||
      status.conditions.some(({ reason }) => reason === CANNOT_CREATE_SET),
  ),

  async describe(reader) {
    const [, deployments] = await Promise.all([replicaSetsByController(reader), listDeployments(reader)]);
    return Promise.all(deployments.map((each) => describeDeployment(reader, each)));
  },
};

const CANNOT_CREATE_SET = 'ReplicaSetCreateError';

const readRevision = ({ annotations }: Metadata) => annotations['deployment.kubernetes.io/revision'] ?? '0';

/** `displaced` are the ReplicaSets of other Deployments that this one replaces. */
export async function describeDeployment(
  reader: Reader,
  object: Deployment,
  displaced: readonly ReplicaSet[] = [],
): Promise<Workload> {
  const { metadata, spec } = object;
  const revision = readRevision(metadata);
  const own = (await replicaSetsByController(reader))(metadata.uid);
  const sets = [...own, ...displaced];
  const newest = own.find((set) => readRevision(set.metadata) === revision);
  const isRolling = spec.strategy.type === 'RollingUpdate';
  return {
    ...(await describeReplicaSets(reader, sets, newest, spec.template)),
    ...identify(reader, DEPLOYMENTS, metadata, revision),
    state: readState(object, sets, newest),
    replicas: spec.replicas,
    maxSurge: isRolling ? resolveSurge(spec.strategy.rollingUpdate.maxSurge, spec.replicas) : 0,
    overlapsTerminating: isRolling,
    obstacle: findObstacle(object),
    startedAtMs: (newest?.metadata ?? metadata).creationTimestamp,
    minReadySeconds: spec.minReadySeconds,
    progress: { available: newest?.status.availableReplicas ?? 0, step: 0 },
  };
}

function readState(
  { metadata, spec, status }: Deployment,
  sets: readonly ReplicaSet[],
  newest?: ReplicaSet,
): Workload['state'] {
  if (metadata.deletionTimestamp) return 'aborted';
  // Wait until the new ReplicaSet has been observed. Only then is there a pod or a denial to size the lease from.
  if (status.observedGeneration < metadata.generation || !newest?.status.observedGeneration) return 'unobserved';
  const hasOldPods = sets.some((set) => set !== newest && set.pods.length > 0);
  const isComplete =
    newest.status.availableReplicas >= spec.replicas ||
    status.conditions.some(({ reason }) => reason === 'NewReplicaSetAvailable');
  if (!hasOldPods && (isComplete || sets.length === 1)) return 'steady';
  return spec.paused ? 'paused' : 'rolling';
}

function findObstacle({ metadata, status }: Deployment): Workload['obstacle'] {
  const denial = parseDenial(status.conditions.find(({ reason }) => reason === CANNOT_CREATE_SET)?.message ?? '');
  if (denial?.type !== 'exceeded') return undefined;
  const message = `Quota ${denial.quota} allows Deployment ${metadata.name} no further ReplicaSet, and a new one would be kept permanently. Lower its revisionHistoryLimit and delete the old ReplicaSets, or raise count/replicasets.apps.`;
  return { reason: 'ReplicaSetLimit', message, quota: denial.quota };
}
