import { z } from 'zod';
import { conditionsSchema, metadataSchema } from '../../kube/metadata.js';
import type { Reader } from '../../kube/reader.js';
import {
  defineMachineApi,
  type MachineApi,
  machineDeploymentSchema,
  machineSetSchema,
  readPools,
} from '../../workloads/machine-pool.js';
import { countOrPercentSchema } from '../../workloads/strategy.js';

const [GROUP, REVISION] = ['cluster.x-k8s.io', 'machinedeployment.clusters.x-k8s.io/revision'];
export const CLUSTER_API_V1BETA1 = defineMachineApi('ClusterApiV1beta1MachineDeployment', `${GROUP}/v1beta1`, REVISION);
export const CLUSTER_API_V1BETA2 = defineMachineApi('ClusterApiV1beta2MachineDeployment', `${GROUP}/v1beta2`, REVISION);

const maxSurgeSchema = z
  .object({
    type: z.string().default('RollingUpdate'),
    rollingUpdate: z.object({ maxSurge: countOrPercentSchema.default(1) }).prefault({}),
  })
  .transform(({ type, rollingUpdate }) => (type === 'RollingUpdate' ? rollingUpdate.maxSurge : 0));

const machineSpecSchema = z.object({
  clusterName: z.string(),
  infrastructureRef: z.object({ kind: z.string(), name: z.string() }),
  minReadySeconds: z.number().default(0),
});

/** This reads both versions. v1beta2 moved the strategy under `rollout`, and minReadySeconds into the template. */
const deploymentSchema = machineDeploymentSchema.extend({
  spec: machineDeploymentSchema.shape.spec
    .extend({
      template: z.object({ spec: machineSpecSchema }),
      strategy: maxSurgeSchema.prefault({}),
      rollout: z.object({ strategy: maxSurgeSchema.optional() }).optional(),
    })
    .transform(({ replicas, paused, minReadySeconds, template, strategy, rollout }) => ({
      replicas,
      paused,
      minReadySeconds: minReadySeconds || template.spec.minReadySeconds,
      maxSurge: rollout?.strategy ?? strategy,
      infrastructureRef: template.spec.infrastructureRef,
    })),
});

/** v1beta2 keeps the condition that quotes a denial among the deprecated ones. */
const setSchema = machineSetSchema.extend({
  status: z
    .object({
      availableReplicas: z.number().default(0),
      conditions: conditionsSchema,
      deprecated: z.object({ v1beta1: z.object({ conditions: conditionsSchema }).prefault({}) }).prefault({}),
    })
    .transform(({ availableReplicas, conditions, deprecated }) => ({
      availableReplicas,
      failure: [...conditions, ...deprecated.v1beta1.conditions].find(
        ({ type, status }) => type === 'MachinesCreated' && status === 'False',
      )?.message,
    }))
    .prefault({}),
});

const machineSchema = z.object({
  metadata: metadataSchema,
  spec: machineSpecSchema,
  status: z.object({ nodeRef: z.object({ name: z.string() }).optional() }).prefault({}),
});

export type ClusterApiMachine = z.infer<typeof machineSchema>;
export type ClusterApiPool = Awaited<ReturnType<typeof listPools>>[number];

export const listMachineDeployments = (reader: Reader, api: MachineApi) =>
  reader.list(api.deployments, deploymentSchema);
export const listPools = (reader: Reader, api: MachineApi) =>
  readPools(reader, api, { deploymentSchema, setSchema, machineSchema });
