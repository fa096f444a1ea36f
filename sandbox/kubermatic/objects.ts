import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import { metadataSchema } from '../../shared/kube/metadata.js';
import { apiVersionOf, type Resource } from '../../shared/kube/resources.js';
import { MACHINE_DEPLOYMENTS, MACHINE_SETS, MACHINES } from '../../shared/platforms/kubermatic/pools.js';

/** The stand-ins act in rounds and count time in them, so on a busy machine all slows down alike. */
export const ROUND_MS = 250;

const count = z.number().default(0);
const metadata = metadataSchema.extend({ resourceVersion: z.string() });
const templateSchema = z.object({
  metadata: metadataSchema.pick({ labels: true, annotations: true }),
  spec: z.unknown(),
});
const statusSchema = z
  .object({ observedGeneration: count, replicas: count, updatedReplicas: count, availableReplicas: count })
  .prefault({});

const deploymentSchema = z.object({
  metadata,
  spec: z.object({
    replicas: z.number(),
    strategy: z.object({ rollingUpdate: z.object({ maxSurge: count, maxUnavailable: count }) }),
    template: templateSchema,
  }),
  status: statusSchema,
});
const setSchema = z.object({
  metadata,
  spec: z.object({ replicas: z.number(), template: templateSchema }),
  status: statusSchema,
});
const machineSchema = z.object({
  metadata,
  spec: z.unknown(),
  status: z.object({ nodeRef: z.object({ name: z.string() }) }).optional(),
});

export type MachineDeployment = z.infer<typeof deploymentSchema>;
export type MachineSet = z.infer<typeof setSchema>;
export type Machine = z.infer<typeof machineSchema>;
type Owner = MachineDeployment | MachineSet;

export async function listObjects(kube: KubeClient) {
  const [deployments, sets, machines] = await Promise.all([
    kube.list(MACHINE_DEPLOYMENTS, {}, deploymentSchema),
    kube.list(MACHINE_SETS, {}, setSchema),
    kube.list(MACHINES, {}, machineSchema),
  ]);
  return { deployments, sets, machines };
}

export function referenceTo(resource: Resource, { metadata: { name, uid } }: Owner) {
  return { apiVersion: apiVersionOf(resource), kind: resource.kind, name, uid };
}

export async function setStatus(kube: KubeClient, resource: Resource, owner: Owner, counts: Partial<Owner['status']>) {
  const status = { ...owner.status, ...counts, observedGeneration: owner.metadata.generation };
  if (isDeepStrictEqual(status, owner.status)) return;
  await kube.patch(resource, { ...owner.metadata, subresource: 'status' }, { status });
}
