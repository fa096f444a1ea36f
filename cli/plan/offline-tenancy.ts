import { z } from 'zod';
import { snapshotOf } from '../../shared/clusters/observe.js';
import type { Config } from '../../shared/config.js';
import { resourceListSchema } from '../../shared/domain/amounts.js';
import { podSpecSchema } from '../../shared/domain/cost/pod-spec.js';
import { baselineOf } from '../../shared/domain/decide/baseline.js';
import { EMPTY_LEDGER, formatLedger, parseLedger } from '../../shared/domain/ledger.js';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import type { Quota } from '../../shared/domain/quota.js';
import type { Workload } from '../../shared/domain/workload.js';
import { metadataSchema } from '../../shared/kube/metadata.js';
import type { Reader } from '../../shared/kube/reader.js';
import { NAMESPACES, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { resourceQuota } from '../../shared/platforms/kubernetes/resource-quota.js';
import { parseQuotaObject } from '../../shared/quotas/quota-object.js';
import { estimateCost } from '../../shared/workloads/admission.js';
import { manifestReader } from './manifest-reader.js';
import { isOf, type Manifest, parseManifest } from './manifests.js';
import type { Tenancy } from './tenancy.js';

const namedSchema = z.object({ metadata: metadataSchema });
const quotaSchema = namedSchema
  .extend({ spec: z.object({ hard: resourceListSchema.optional() }).optional() })
  .and(resourceQuota.standing.transform(() => ({})));

/** With nothing but manifests to go on, each workload replaces replicas just like its new ones. */
export async function offlineTenancy(
  place: NamespaceRef,
  config: Config,
  manifests: readonly Manifest[],
): Promise<Tenancy> {
  const reader = manifestReader(place, config, { manifests });
  const namespace = manifests.find((manifest) => isOf(NAMESPACES, manifest) && manifest.name === place.namespace);
  const labels = namespace ? parseManifest(namedSchema, namespace).metadata.labels : {};
  const quotas = manifests
    .filter((manifest) => isOf(RESOURCE_QUOTAS, manifest) && parseManifest(quotaSchema, manifest))
    .map(({ object }) => atBaseline(parseQuotaObject(resourceQuota, place.cluster, object).quota));

  const { workloads, bystanders } = await describeManifests(reader, quotas);
  const pods = manifests
    .filter((manifest) => isOf(PODS, manifest))
    .map((pod) => parseManifest(z.object({ spec: podSpecSchema }), pod));
  const podCosts = await Promise.all(pods.map(({ spec }) => estimateCost(reader, spec)));
  const planned = workloads.map((workload) => ({ ...workload, outdated: replicasOf(workload) }));
  return { place, labels, quotas, planned, unsettled: [], others: [...bystanders.cost, ...podCosts.flat()] };
}

/** Unlike a live look, this one stops at the first thing it cannot read. */
export async function describeManifests(reader: Reader, quotas: readonly Quota[]) {
  const { place } = reader;
  const snapshot = await snapshotOf(resourceQuota, { place, labels: {}, quotas, members: [place] }, [reader]);
  const [unread] = snapshot.unread;
  if (unread) throw unread.error;
  return snapshot;
}

/** The quota with no lease open. Of its ledger, only the budget's history bears on the next one. */
export function atBaseline(quota: Quota): Quota {
  const ledger = parseLedger(quota.ledgerText);
  if (!ledger) return quota;
  return {
    ...quota,
    limits: baselineOf(quota, ledger).texts,
    ledgerText: formatLedger({ ...EMPTY_LEDGER, spent: ledger.spent }),
  };
}

function replicasOf({ replicas, replicaCost }: Workload): Workload['outdated'] {
  return Array.from({ length: replicas }, () => ({ objects: [], cost: replicaCost, terminating: false }));
}
