import { z } from 'zod';
import { describeGroup, findGroup, readSnapshot } from '../../shared/clusters/read-snapshot.js';
import type { Config } from '../../shared/config.js';
import { resourceListSchema, subtractNonNegative, sum } from '../../shared/domain/amounts.js';
import { readBaseline } from '../../shared/domain/baseline.js';
import type { Cost } from '../../shared/domain/cost/cost.js';
import { podSpecSchema } from '../../shared/domain/cost/pod-spec.js';
import { EMPTY_LEDGER, formatLedger } from '../../shared/domain/ledger.js';
import { type NamespaceRef, namespaceKey } from '../../shared/domain/namespace-ref.js';
import type { Quota } from '../../shared/domain/quota.js';
import { covers } from '../../shared/domain/quota.js';
import type { Snapshot } from '../../shared/domain/snapshot.js';
import { liveCount, type Workload } from '../../shared/domain/workload.js';
import { InputError, throwIfAny } from '../../shared/errors.js';
import type { ClusterClients } from '../../shared/kube/kube-client.js';
import { objectSchema } from '../../shared/kube/metadata.js';
import type { Reader } from '../../shared/kube/reader.js';
import { createReaders } from '../../shared/kube/reader.js';
import { NAMESPACES, PODS, RESOURCE_QUOTAS, type Resource } from '../../shared/kube/resources.js';
import { resourceQuota } from '../../shared/platforms/kubernetes/resource-quota.js';
import { enabledKinds } from '../../shared/platforms/platforms.js';
import { identifyByNamespace } from '../../shared/quotas/owners.js';
import { parseQuotaObject } from '../../shared/quotas/quota-object.js';
import { ADMISSION_READS, estimateCost } from '../../shared/workloads/admission.js';
import { blameOwnRights, withEmptyRecord } from '../leases/way-report.js';
import { preview, selectingEverything } from '../preview.js';
import type { PlannedNamespace } from './forecast.js';
import type { Manifest } from './manifests.js';
import { isKind, manifestReader, parseManifest } from './manifests.js';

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
    .map(({ object }) => atBaseline(parseQuotaObject(resourceQuota, namespaceRef.cluster, object).quota))
    .map((quota) => withEmptyRecord({ ...quota, owner: identifyByNamespace(quota.owner, labels) }));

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
async function describeManifests(reader: Reader, quotas: readonly Quota[]): Promise<Snapshot> {
  const group = { origin: reader.namespaceRef, namespaces: [], quotas, readAtMs: Date.now(), unread: [] };
  const kinds = enabledKinds(reader.config).workloadKinds.filter(({ keyPrefix }) => !keyPrefix);
  const snapshot = await describeGroup(group, [reader], kinds);
  if (snapshot.unread[0]) throw snapshot.unread[0].error;
  return snapshot;
}

/** The quota with no lease open. Only the ledger's budget history is kept, because it affects the next lease. */
function atBaseline(quota: Quota): Quota {
  const { ledger, isLedgerReadable, baselineTexts } = readBaseline(quota);
  if (!isLedgerReadable) return quota;
  return { ...quota, limits: baselineTexts, ledgerText: formatLedger({ ...EMPTY_LEDGER, spent: ledger.spent }) };
}

const toKey = ({ kind, name }: { kind: string; name: string }) => `${kind}/${name}`;

/** Reads the live namespace, and replaces each workload that the manifests define. */
export async function readLiveNamespace(
  clients: ClusterClients,
  namespaceRef: NamespaceRef,
  manifests: readonly Manifest[],
): Promise<PlannedNamespace> {
  // Plan as if the namespace had opted in. Machine quotas, which have a key prefix, are left out.
  const everywhere = { ...clients, config: { ...clients.config, policies: [selectingEverything()] } };
  const group = await findGroup(everywhere, namespaceRef);
  const podQuotas = group.quotas.filter(({ keyPrefix, isDeleted }) => !keyPrefix && !isDeleted).map(blameOwnRights);
  const snapshot = await readSnapshot(everywhere, { ...group, quotas: podQuotas });
  throwIfAny(snapshot.unread.map(({ error }) => error));
  const own = snapshot.namespaces.find((each) => namespaceKey(each) === namespaceKey(namespaceRef));
  const [reader] = createReaders(clients, own ? [own] : []);
  if (!reader)
    throw new InputError(
      `The cluster has no namespace ${namespaceRef.namespace}. Create it, pass -n, or leave --live out.`,
    );
  const byKey = (workloads: readonly Workload[]) =>
    new Map(
      workloads.filter(({ ref }) => ref.namespace === namespaceRef.namespace).map((each) => [toKey(each.ref), each]),
    );
  const running = byKey(snapshot.workloads);

  const describe = async (sources: readonly Manifest[], isLive: (resource: Resource) => boolean) => {
    const offline = manifestReader(namespaceRef, clients.config, sources);
    const list: Reader['list'] = (resource, ...rest) => (isLive(resource) ? reader : offline).list(resource, ...rest);
    return (await describeManifests({ ...offline, list }, [])).workloads;
  };
  const withCounts = manifests.map((manifest) => withLiveCount(manifest, running.get(toKey(manifest))));
  const written = await describe(withCounts, (resource) => ADMISSION_READS.includes(resource));
  const estimated = byKey(await describe([], (resource) => resource !== PODS));

  const planned = written.map((workload) => {
    const live = running.get(toKey(workload.ref));
    const injected = live ? measureInjected(live, estimated.get(toKey(workload.ref))) : [];
    const outdated = live ? [...live.current, ...live.outdated.filter(({ terminating }) => !terminating)] : [];
    return { ...workload, outdated, replicaCost: [...workload.replicaCost, ...injected] };
  });
  const replaced = new Set(written.map(({ ref }) => running.get(toKey(ref))));
  const others = snapshot.workloads.filter((workload) => !replaced.has(workload));
  const isSteady = (workload: Workload) => workload.outdated.length === 0 && liveCount(workload) === workload.replicas;
  const steady = others.filter(isSteady);
  const quotas = preview(snapshot, [])
    .quotas.filter((quota) => covers(quota, namespaceRef))
    .map((quota) => {
      const steadyUsage = steady.map(({ ref }) => quota.workloads.get(ref.uid)?.live ?? {});
      return { ...atBaseline(quota), reserved: sum([quota.unownedUsage, ...steadyUsage]) };
    });
  const labels = quotas[0]?.labels ?? own?.labels ?? {};
  const inProgress = others.filter((workload) => !isSteady(workload));
  return { namespaceRef, labels, quotas, planned, inProgress, others: [] };
}

/** A manifest without `replicas` keeps the live count, which may come from an autoscaler or a DaemonSet's nodes. */
function withLiveCount(manifest: Manifest, live: Workload | undefined): Manifest {
  const spec = z.looseObject({}).safeParse(manifest.object.spec).data;
  if (!live || !spec) return manifest;
  const { replicas } = live;
  return {
    ...manifest,
    object: { ...manifest.object, spec: { replicas, ...spec }, status: { desiredNumberScheduled: replicas } },
  };
}

/** What a running replica costs beyond its template. Webhooks will add the same to the next. */
function measureInjected({ replicaCost }: Workload, estimated: Workload | undefined): Cost {
  const total = (cost: Cost) => sum(cost.map(({ amounts }) => amounts));
  const [pod] = replicaCost;
  return pod && estimated
    ? [{ scopes: pod.scopes, amounts: subtractNonNegative(total(replicaCost), total(estimated.replicaCost)) }]
    : [];
}
