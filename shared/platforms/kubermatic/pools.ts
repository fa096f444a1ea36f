import { z } from 'zod';
import { metadataSchema } from '../../kube/metadata.js';
import type { Reader } from '../../kube/reader.js';
import type { Resource } from '../../kube/resources.js';
import { groupIntoPools, machineDeploymentSchema, machineSetSchema } from '../../workloads/machine-pool.js';
import { countOrPercentSchema } from '../../workloads/strategy.js';
import { providerSpecSchema } from './provider-spec.js';

const resource = (plural: string, kind: string): Resource => ({
  group: 'cluster.k8s.io',
  version: 'v1alpha1',
  plural,
  kind,
});

export const MACHINE_DEPLOYMENTS = resource('machinedeployments', 'MachineDeployment');
export const MACHINE_SETS = resource('machinesets', 'MachineSet');
export const MACHINES = resource('machines', 'Machine');
export const REVISION_ANNOTATION = 'machinedeployment.clusters.k8s.io/revision';

const rollingUpdateSchema = z.object({
  maxSurge: countOrPercentSchema.default(1),
  maxUnavailable: countOrPercentSchema.default(0),
});

const deploymentSchema = machineDeploymentSchema.extend({
  spec: machineDeploymentSchema.shape.spec.extend({
    replicas: z.number().default(1),
    strategy: z.object({ rollingUpdate: rollingUpdateSchema.prefault({}) }).prefault({}),
  }),
});

const setSchema = machineSetSchema.extend({
  spec: machineSetSchema.shape.spec.extend({
    template: z.object({ spec: z.object({ providerSpec: providerSpecSchema }) }),
  }),
});

const machineSchema = z.object({
  metadata: metadataSchema,
  status: z.object({ nodeRef: z.object({ name: z.string().optional() }).nullish() }).nullish(),
});

export async function listPools(reader: Reader) {
  const machines = await reader.list(MACHINES, machineSchema);
  const sets = await reader.list(MACHINE_SETS, setSchema);
  const deployments = await reader.list(MACHINE_DEPLOYMENTS, deploymentSchema);
  return groupIntoPools({ deployments, sets, machines }, REVISION_ANNOTATION);
}

export type KubermaticPool = Awaited<ReturnType<typeof listPools>>[number];
export type MachineSet = KubermaticPool['sets'][number];
