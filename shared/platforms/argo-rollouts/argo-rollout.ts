import { z } from 'zod';
import { podSpecSchema } from '../../domain/cost/pod-spec.js';
import type { Workload } from '../../domain/workload.js';
import { metadataSchema } from '../../kube/metadata.js';
import type { Reader } from '../../kube/reader.js';
import { DEPLOYMENTS, namespaced, REPLICA_SETS } from '../../kube/resources.js';
import { POD_READS } from '../../workloads/pods.js';
import { identify, type WorkloadKind } from '../../workloads/workload-kind.js';
import { type Deployment, listDeployments } from '../kubernetes/deployment.js';
import { describeReplicaSets, type ReplicaSet, replicaSetsByController } from '../kubernetes/replica-set.js';
import { argoStrategySchema, argoSurge, keepsStableWhole, movesTrafficFirst } from './argo-strategy.js';

export const ROLLOUTS = namespaced('argoproj.io/v1alpha1', 'Rollout');

const NO_TEMPLATE = podSpecSchema.parse({ containers: [] });

const progressSchema = z.object({
  status: z
    .object({
      phase: z.string().optional(),
      observedGeneration: z.string().optional(),
      workloadObservedGeneration: z.string().optional(),
      currentPodHash: z.string().default(''),
      stableRS: z.string().default(''),
      currentStepIndex: z.number().default(0),
      abort: z.boolean().default(false),
      promoteFull: z.boolean().default(false),
      pauseConditions: z.array(z.unknown()).nullish(),
    })
    .prefault({}),
});

const rolloutSchema = progressSchema.extend({
  metadata: metadataSchema,
  spec: z.object({
    replicas: z.number().default(1),
    paused: z.boolean().default(false),
    minReadySeconds: z.number().default(0),
    strategy: argoStrategySchema,
    // With a workloadRef, a client may have stored an empty template, with `containers: null`.
    template: z
      .object({ spec: z.union([podSpecSchema, z.object({ containers: z.null().optional() }).transform(() => null)]) })
      .partial()
      .nullish(),
    workloadRef: z
      .object({ kind: z.string().optional(), name: z.string().optional(), scaleDown: z.string().default('never') })
      .optional(),
  }),
});

type Rollout = z.infer<typeof rolloutSchema>;

export const argoRollout: WorkloadKind = {
  name: 'Rollout',
  resource: ROLLOUTS,
  reads: [REPLICA_SETS, DEPLOYMENTS, ...POD_READS],

  isBusy: progressSchema.transform(({ status }) => status.phase !== 'Healthy'),

  async describe(reader) {
    // Pods are read first, so that none belongs to a Rollout that was not listed.
    await replicaSetsByController(reader);
    const rollouts = await reader.list(ROLLOUTS, rolloutSchema);
    return Promise.all(rollouts.map((rollout) => describeRollout(reader, rollout)));
  },
};

async function describeRollout(reader: Reader, rollout: Rollout): Promise<Workload> {
  const { metadata, spec, status } = rollout;
  const getSets = await replicaSetsByController(reader);
  const own = getSets(metadata.uid);
  const referenced = await findReferencedDeployment(reader, rollout);
  const isRunning = (deployment: Deployment) =>
    deployment.spec.replicas > 0 || getSets(deployment.metadata.uid).some(({ pods }) => pods.length > 0);
  const replaced = referenced && isRunning(referenced) && isReplacing(rollout, own) ? [referenced.metadata.uid] : [];
  const sets = [...own, ...replaced.flatMap(getSets)];

  // After an abort, the target is the stable revision. If that has been scaled down, restoring it is a rollout too.
  const target = (status.abort && status.stableRS) || status.currentPodHash;
  const isAborted = status.abort && keepsStableWhole(spec.strategy);
  const newest = own.find((set) => set.metadata.labels['rollouts-pod-template-hash'] === target);
  const template = spec.template?.spec ?? referenced?.spec.template ?? NO_TEMPLATE;
  const described = await describeReplicaSets(reader, sets, newest, template);
  const step = status.abort || status.promoteFull ? undefined : status.currentStepIndex;
  return {
    ...described,
    ...identify(reader, ROLLOUTS, metadata, isAborted ? status.currentPodHash : target),
    state: isAborted || metadata.deletionTimestamp ? 'aborted' : readState(rollout, sets, newest),
    replicas: spec.replicas,
    // A first revision skips the strategy and starts all its replicas at once.
    maxSurge: replaced.length > 0 ? spec.replicas : argoSurge(spec.strategy, spec.replicas, step),
    needsFullSurge:
      replaced.length > 0 ? spec.workloadRef?.scaleDown === 'onsuccess' : movesTrafficFirst(spec.strategy),
    overlapsTerminating: true,
    startedAtMs: (newest?.metadata ?? metadata).creationTimestamp,
    minReadySeconds: spec.minReadySeconds,
    progress: { available: newest?.status.availableReplicas ?? 0, step: status.currentStepIndex },
    covers: [...described.covers, ...replaced],
  };
}

async function findReferencedDeployment(reader: Reader, { spec }: Rollout): Promise<Deployment | undefined> {
  const { workloadRef } = spec;
  if (workloadRef?.kind !== DEPLOYMENTS.kind) return undefined;
  return (await listDeployments(reader)).find(({ metadata }) => metadata.name === workloadRef.name);
}

/** Only a Rollout's first revision scales its Deployment down. Otherwise both keep running. */
function isReplacing({ spec }: Rollout, sets: readonly ReplicaSet[]): boolean {
  return ['onsuccess', 'progressively'].includes(spec.workloadRef?.scaleDown ?? '') && sets.length <= 1;
}

/** The phase cannot be used: it is already `Healthy` while the old ReplicaSet waits for its scale-down delay. */
function readState(rollout: Rollout, sets: readonly ReplicaSet[], newest: ReplicaSet | undefined): Workload['state'] {
  const { metadata, spec, status } = rollout;
  const isObserved =
    status.observedGeneration === String(metadata.generation) &&
    (!spec.workloadRef ||
      status.workloadObservedGeneration === metadata.annotations['rollout.argoproj.io/workload-generation']);
  if (!isObserved || !newest?.status.observedGeneration) return 'unobserved';
  const hasOldPods = sets.some((set) => set !== newest && set.pods.length > 0);
  const isPromoted = status.abort || status.stableRS === status.currentPodHash || sets.length === 1;
  if (!hasOldPods && isPromoted) return 'steady';
  return spec.paused || status.pauseConditions?.length ? 'paused' : 'rolling';
}
