import { z } from 'zod';
import { claimCharge } from '../domain/cost/claim-cost.js';
import { claimSchema, type PodSpec, type PodStatus, resourceAmountsSchema } from '../domain/cost/pod-spec.js';
import { byController, type Metadata, metadataSchema } from '../kube/metadata.js';
import { oncePerSnapshot, type Reader } from '../kube/reader.js';
import { PERSISTENT_VOLUME_CLAIMS } from '../kube/resources.js';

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
export async function podsAwaitingClaims(
  reader: Reader,
  pods: readonly { metadata: Metadata; spec: PodSpec; status: PodStatus }[],
): Promise<Set<string>> {
  const wanted = ({ volumes }: PodSpec) => volumes.filter(({ ephemeral }) => ephemeral).length;
  const pending = pods.filter(({ spec, status }) => status.phase === 'Pending' && wanted(spec) > 0);
  const getClaims = byController(pending.length > 0 ? await listClaims(reader) : []);
  const awaiting = pending.filter(({ metadata, spec }) => getClaims(metadata.uid).length < wanted(spec));
  return new Set(awaiting.map(({ metadata }) => metadata.uid));
}
