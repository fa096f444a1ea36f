import { z } from 'zod';
import type { Explanation } from '../../domain/reasons.js';
import { conditionsSchema, count, metadataSchema } from '../../kube/metadata.js';
import type { Reader } from '../../kube/reader.js';
import {
  defineMachineApi,
  describeCountedPool,
  isDeleting,
  listPoolNodes,
  machineDeploymentSchema,
  machineSetSchema,
  readPools,
} from '../../workloads/machine-pool.js';
import { countOrPercentSchema, resolveSurge } from '../../workloads/strategy.js';
import type { WorkloadKind } from '../../workloads/workload-kind.js';

export const GARDENER = defineMachineApi(
  'GardenerMachineDeployment',
  'machine.sapcloud.io/v1alpha1',
  'deployment.kubernetes.io/revision',
);

const surgeSchema = (fallback: number) => z.object({ maxSurge: countOrPercentSchema.default(fallback) }).prefault({});

const maxSurgeSchema = z
  .object({ type: z.string().default('RollingUpdate'), rollingUpdate: surgeSchema(1), inPlaceUpdate: surgeSchema(0) })
  .transform(({ type, rollingUpdate, inPlaceUpdate }) => {
    if (type === 'Recreate') return 0;
    return (type === 'InPlaceUpdate' ? inPlaceUpdate : rollingUpdate).maxSurge;
  });

const deploymentSchema = machineDeploymentSchema.extend({
  spec: machineDeploymentSchema.shape.spec.extend({ strategy: maxSurgeSchema.prefault({}) }),
});

const setSchema = machineSetSchema.extend({
  status: z.object({ availableReplicas: count, machineSetCondition: conditionsSchema }).prefault({}),
});

const machineSchema = z.object({
  metadata: metadataSchema,
  status: z.object({ lastOperation: z.object({ errorCode: z.string().optional() }).optional() }).prefault({}),
});

/** Only a quota on the number of Machine objects applies to these pools. Their real limit is the cloud's. */
export const gardenerPool: WorkloadKind = {
  name: GARDENER.name,
  resource: GARDENER.deployments,
  reads: [GARDENER.sets, GARDENER.machines],
  watches: [GARDENER.sets, GARDENER.machines],

  isBusy: z
    .object({
      spec: z.object({ replicas: count }),
      status: z.object({ updatedReplicas: count, availableReplicas: count }).prefault({}),
    })
    .transform(({ spec, status }) => Math.min(status.updatedReplicas, status.availableReplicas) < spec.replicas),

  async describe(reader) {
    return (await listPools(reader)).map((pool) => {
      const { metadata, spec } = pool.deployment;
      const failure = pool.newest?.status.machineSetCondition.find(({ reason }) => reason === 'FailedCreate')?.message;
      const counted = describeCountedPool(reader, GARDENER, pool, resolveSurge(spec.strategy, spec.replicas), failure);
      return { ...counted, obstacle: findCloudLimit(metadata.name, pool.updated) };
    });
  },

  nodes: async (reader) => listPoolNodes(await listPools(reader), ({ metadata }) => ({ name: metadata.labels.node })),

  // Its conditions cannot be cleared, because one of them marks the set as Frozen.
  wake: { resource: GARDENER.sets, statusField: 'observedGeneration' },
};

const listPools = (reader: Reader) => readPools(reader, GARDENER, { deploymentSchema, setSchema, machineSchema });

/** The provider's message is left out, because it can name accounts and credentials. */
function findCloudLimit(pool: string, machines: readonly z.infer<typeof machineSchema>[]): Explanation | undefined {
  const refused = machines.find(
    (each) => !isDeleting(each) && each.status.lastOperation?.errorCode === 'ResourceExhausted',
  );
  if (!refused) return undefined;
  const message = `The cloud provider has no quota or capacity for Machine ${refused.metadata.name} of MachineDeployment ${pool} (ResourceExhausted); its status.lastOperation says which. A lease would not help: raise the provider's limit, or roll with maxSurge 0.`;
  return { reason: 'CloudLimit', message };
}
