import { z } from 'zod';
import { snapshotOf } from '../../shared/clusters/observe.js';
import { max, subtractNonNegative, sum } from '../../shared/domain/amounts.js';
import type { Cost } from '../../shared/domain/cost/cost.js';
import { accountOf } from '../../shared/domain/decide/account.js';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import { liveCount, type Workload } from '../../shared/domain/workload.js';
import { InputError, throwIfAny } from '../../shared/errors.js';
import type { ClusterClients } from '../../shared/kube/cluster-clients.js';
import { readerOf } from '../../shared/kube/reader.js';
import { PODS, type Resource } from '../../shared/kube/resources.js';
import { resourceQuota } from '../../shared/platforms/kubernetes/resource-quota.js';
import { ADMISSION_READS } from '../../shared/workloads/admission.js';
import { manifestReader } from './manifest-reader.js';
import type { Manifest } from './manifests.js';
import { atBaseline, describeManifests } from './offline-tenancy.js';
import type { Tenancy } from './tenancy.js';

const keyOf = ({ kind, name }: { kind: string; name: string }) => `${kind}/${name}`;

/** The cluster's quotas, LimitRanges and neighbours, with each workload of the manifests in the place of its live one. */
export async function liveTenancy(
  clients: ClusterClients,
  place: NamespaceRef,
  manifests: readonly Manifest[],
): Promise<Tenancy> {
  const tenant = await resourceQuota.locate(clients, place);
  if (!tenant)
    throw new InputError(`The cluster has no namespace ${place.namespace}. Create it, pass -n, or leave --live out.`);
  const reader = await readerOf(clients, place);
  const snapshot = await snapshotOf(
    resourceQuota,
    tenant,
    await Promise.all(tenant.members.map((member) => readerOf(clients, member))),
  );
  throwIfAny(snapshot.unread.map(({ error }) => error));
  const byKey = (workloads: readonly Workload[]) =>
    new Map(workloads.filter(({ ref }) => ref.namespace === place.namespace).map((each) => [keyOf(each.ref), each]));
  const running = byKey(snapshot.workloads);

  const describe = async (sources: readonly Manifest[], isLive: (resource: Resource) => boolean) =>
    (
      await describeManifests(
        manifestReader(place, clients.config, { manifests: sources, live: { reader, isLive } }),
        [],
      )
    ).workloads;
  const withCounts = manifests.map((manifest) => withLiveCount(manifest, running.get(keyOf(manifest))));
  const written = await describe(withCounts, (resource) => ADMISSION_READS.includes(resource));
  const estimated = byKey(await describe([], (resource) => resource !== PODS));

  const planned = written.map((workload) => {
    const live = running.get(keyOf(workload.ref));
    const injected = live ? injectedInto(live, estimated.get(keyOf(workload.ref))) : [];
    const outdated = live ? [...live.current, ...live.outdated.filter(({ terminating }) => !terminating)] : [];
    return { ...workload, outdated, replicaCost: [...workload.replicaCost, ...injected] };
  });
  const replaced = new Set(written.map(({ ref }) => running.get(keyOf(ref))));
  const neighbours = snapshot.workloads.filter((workload) => !replaced.has(workload));
  const isSettled = (workload: Workload) => workload.outdated.length === 0 && liveCount(workload) === workload.replicas;
  const inferred = tenant.quotas.map((quota) => accountOf(quota, snapshot).inferred).reduce(max, {});
  return {
    place,
    labels: tenant.labels,
    quotas: tenant.quotas.map(atBaseline),
    planned,
    unsettled: neighbours.filter((workload) => !isSettled(workload)),
    others: [
      ...snapshot.bystanders.cost,
      { amounts: inferred, scopes: {} },
      ...neighbours.filter(isSettled).flatMap(({ current }) => current.flatMap(({ cost }) => cost)),
    ],
  };
}

/** A manifest with no count leaves the live one as it is, be that an autoscaler's or a DaemonSet's nodes. */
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
function injectedInto({ replicaCost }: Workload, estimated: Workload | undefined): Cost {
  const total = (cost: Cost) => sum(cost.map(({ amounts }) => amounts));
  const [pod] = replicaCost;
  return pod && estimated
    ? [{ scopes: pod.scopes, amounts: subtractNonNegative(total(replicaCost), total(estimated.replicaCost)) }]
    : [];
}
