import { isClaimKey } from '../domain/cost/claim-cost.js';
import type { Cost } from '../domain/cost/cost.js';
import { isPodKey } from '../domain/cost/pod-cost.js';
import type { Reader } from '../kube/reader.js';
import type { QuotaKind } from '../quotas/quota-kind.js';
import { listClaims } from './claims.js';
import { listPods } from './pods.js';

/**
 * Pods and volume claims that stay and belong to no workload. They are counted from the objects, not from the quota's
 * `status.used`, which trails every deletion and can be too high for minutes after a failed create.
 */
export const countBystanders: QuotaKind['bystanders'] = async ({ quotas }, readers, workloads) => {
  const held = new Set(
    workloads.flatMap(({ current, outdated }) => [...current, ...outdated].flatMap(({ objects }) => objects)),
  );
  const keys = quotas.flatMap(({ limits }) => Object.keys(limits)).filter((key) => isPodKey(key) || isClaimKey(key));
  const costs = await Promise.all(readers.map((reader) => bystandersIn(reader, held, keys.some(isClaimKey))));
  return { cost: costs.flat(), keys };
};

async function bystandersIn(reader: Reader, held: ReadonlySet<string>, withClaims: boolean): Promise<Cost> {
  const pods = await listPods(reader);
  const claims = withClaims ? await listClaims(reader) : [];
  const stayingPods = pods.filter(({ metadata, terminating }) => !terminating && !held.has(metadata.uid));
  // An ephemeral volume's claim is part of its pod's cost until the pod has finished, and goes when the pod goes.
  const finished = new Set(stayingPods.filter((pod) => pod.finished).map(({ metadata }) => metadata.uid));
  const stayingClaims = claims.filter(
    ({ metadata: { uid, deletionTimestamp, ownerReferences } }) =>
      !deletionTimestamp &&
      !held.has(uid) &&
      !ownerReferences.some((owner) => owner.kind === 'Pod' && !finished.has(owner.uid)),
  );
  return [...stayingPods.flatMap(({ cost }) => cost), ...stayingClaims.map(({ charge }) => charge)];
}
