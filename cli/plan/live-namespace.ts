import { z } from 'zod';
import { findGroup, readSnapshot } from '../../shared/clusters/read-snapshot.js';
import { subtractNonNegative, sum } from '../../shared/domain/amounts.js';
import type { Cost } from '../../shared/domain/cost/cost.js';
import { type NamespaceRef, namespaceKey } from '../../shared/domain/namespace-ref.js';
import { covers } from '../../shared/domain/quota.js';
import { liveCount, type Workload } from '../../shared/domain/workload.js';
import { InputError, throwIfAny } from '../../shared/errors.js';
import type { ClusterClients } from '../../shared/kube/cluster-clients.js';
import type { Reader } from '../../shared/kube/reader.js';
import { createReaders } from '../../shared/kube/reader.js';
import { PODS, type Resource } from '../../shared/kube/resources.js';
import { ADMISSION_READS } from '../../shared/workloads/admission.js';
import { preview, selectingEverything } from '../preview.js';
import type { PlannedNamespace } from './forecast.js';
import type { Manifest } from './manifests.js';
import { manifestReader } from './manifests.js';
import { atBaseline, describeManifests } from './offline-namespace.js';

const toKey = ({ kind, name }: { kind: string; name: string }) => `${kind}/${name}`;

/** Reads the live namespace, and replaces each workload that the manifests define. */
export async function readLiveNamespace(
  clients: ClusterClients,
  namespaceRef: NamespaceRef,
  manifests: readonly Manifest[],
): Promise<PlannedNamespace> {
  // The namespace is planned as if it had opted in, and against ResourceQuotas and the like, not machine quotas.
  const everywhere = { ...clients, config: { ...clients.config, policies: [selectingEverything()] } };
  const group = await findGroup(everywhere, namespaceRef);
  const podQuotas = group.quotas.filter(({ keyPrefix }) => !keyPrefix);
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
