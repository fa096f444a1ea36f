import { z } from 'zod';
import { describeGroup } from '../../shared/clusters/read-snapshot.js';
import type { Config } from '../../shared/config.js';
import { resourceListSchema } from '../../shared/domain/amounts.js';
import { readBaseline } from '../../shared/domain/baseline.js';
import { podSpecSchema } from '../../shared/domain/cost/pod-spec.js';
import { EMPTY_LEDGER, formatLedger } from '../../shared/domain/ledger.js';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import type { Quota } from '../../shared/domain/quota.js';
import type { Snapshot } from '../../shared/domain/snapshot.js';
import { objectSchema } from '../../shared/kube/metadata.js';
import type { Reader } from '../../shared/kube/reader.js';
import { NAMESPACES, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { resourceQuota } from '../../shared/platforms/kubernetes/resource-quota.js';
import { enabledKinds } from '../../shared/platforms/platforms.js';
import { parseQuotaObject } from '../../shared/quotas/quota-object.js';
import { estimateCost } from '../../shared/workloads/admission.js';
import type { PlannedNamespace } from './forecast.js';
import { isKind, type Manifest, manifestReader, parseManifest } from './manifests.js';

const quotaSchema = objectSchema
  .extend({ spec: z.object({ hard: resourceListSchema.optional() }).optional() })
  .and(resourceQuota.statusSchema.transform(() => ({})));

/** Offline, each workload's old replicas are assumed to cost the same as its new ones. */
export async function readOfflineNamespace(
  namespaceRef: NamespaceRef,
  config: Config,
  manifests: readonly Manifest[],
): Promise<PlannedNamespace> {
  const reader = manifestReader(namespaceRef, config, manifests);
  const namespace = manifests.find(
    (manifest) => isKind(NAMESPACES, manifest) && manifest.name === namespaceRef.namespace,
  );
  const labels = namespace ? parseManifest(objectSchema, namespace).metadata.labels : {};
  const quotas = manifests
    .filter((manifest) => isKind(RESOURCE_QUOTAS, manifest) && parseManifest(quotaSchema, manifest))
    .map(({ object }) => atBaseline(parseQuotaObject(resourceQuota, namespaceRef.cluster, object).quota));

  const snapshot = await describeManifests(reader, quotas);
  const pods = manifests
    .filter((manifest) => isKind(PODS, manifest))
    .map((pod) => parseManifest(z.object({ spec: podSpecSchema }), pod));
  const podCosts = await Promise.all(pods.map(({ spec }) => estimateCost(reader, spec)));
  const planned = snapshot.workloads.map((workload) => {
    const replica = { objects: [], cost: workload.replicaCost, terminating: false };
    return { ...workload, outdated: Array.from({ length: workload.replicas }, () => replica) };
  });
  const unowned = snapshot.unownedUsage.flatMap(({ objects }) => objects).filter(({ terminating }) => !terminating);
  const others = [...unowned.flatMap(({ cost }) => cost), ...podCosts.flat()];
  return { namespaceRef, labels, quotas, planned, inProgress: [], others };
}

/** Unlike a live snapshot, this fails at the first thing that it cannot read. */
export async function describeManifests(reader: Reader, quotas: readonly Quota[]): Promise<Snapshot> {
  const group = { origin: reader.namespaceRef, namespaces: [], quotas, readAtMs: Date.now(), unread: [] };
  const kinds = enabledKinds(reader.config).workloadKinds.filter(({ keyPrefix }) => !keyPrefix);
  const snapshot = await describeGroup(group, [reader], kinds);
  if (snapshot.unread[0]) throw snapshot.unread[0].error;
  return snapshot;
}

/** The quota with no lease open. Only the ledger's budget history is kept, because it affects the next lease. */
export function atBaseline(quota: Quota): Quota {
  const { ledger, isLedgerReadable, baselineTexts } = readBaseline(quota);
  if (!isLedgerReadable) return quota;
  return { ...quota, limits: baselineTexts, ledgerText: formatLedger({ ...EMPTY_LEDGER, spent: ledger.spent }) };
}
