import { z } from 'zod';
import type { Workload } from '../../domain/workload.js';
import { metadataSchema } from '../../kube/metadata.js';
import type { Reader } from '../../kube/reader.js';
import { DEPLOYMENTS, namespaced, REPLICA_SETS } from '../../kube/resources.js';
import { POD_READS } from '../../workloads/pods.js';
import { identify, type WorkloadKind } from '../../workloads/workload-kind.js';
import { type Deployment, describeDeployment, listDeployments } from '../kubernetes/deployment.js';
import { replicaSetsByController } from '../kubernetes/replica-set.js';

const GROUP = 'serving.knative.dev';
export const KNATIVE_SERVICES = namespaced(`${GROUP}/v1`, 'Service');
export const KNATIVE_ROUTES = namespaced(`${GROUP}/v1`, 'Route');

const progressSchema = z.object({
  status: z
    .object({ latestCreatedRevisionName: z.string().optional(), latestReadyRevisionName: z.string().optional() })
    .prefault({}),
});

/** A target with no revision follows the latest one. */
const routeSchema = z.object({
  metadata: metadataSchema,
  spec: z.object({ traffic: z.array(z.object({ revisionName: z.string().optional() })).default([]) }).prefault({}),
});

const serviceSchema = routeSchema.extend(progressSchema.shape);

type Route = z.infer<typeof routeSchema>;
type Service = z.infer<typeof serviceSchema>;

/** Each revision has a Deployment of its own, so a rollout is a whole new Deployment beside the old one. */
export const knativeService: WorkloadKind = {
  name: 'KnativeService',
  resource: KNATIVE_SERVICES,
  reads: [KNATIVE_ROUTES, DEPLOYMENTS, REPLICA_SETS, ...POD_READS],

  isBusy: progressSchema.transform(({ status }) => status.latestCreatedRevisionName !== status.latestReadyRevisionName),

  async describe(reader) {
    const services = await reader.list(KNATIVE_SERVICES, serviceSchema);
    if (services.length === 0) return [];
    const routes = await reader.list(KNATIVE_ROUTES, routeSchema);
    // A Service's own Route only repeats its traffic, a moment later.
    const others = routes.filter(({ metadata }) => !metadata.labels[`${GROUP}/service`]);
    return (await Promise.all(services.map((service) => describeService(reader, service, others)))).flat();
  },
};

const readRevision = ({ metadata }: Deployment) => metadata.labels[`${GROUP}/revision`] ?? '';
const pinnedBy = ({ spec }: Route) => spec.traffic.flatMap(({ revisionName }) => revisionName || []);

async function describeService(reader: Reader, service: Service, routes: readonly Route[]): Promise<Workload[]> {
  const { metadata } = service;
  const getSets = await replicaSetsByController(reader);
  const deployments = (await listDeployments(reader))
    .filter((each) => each.metadata.labels[`${GROUP}/service`] === metadata.name)
    .sort((a, b) => b.metadata.creationTimestamp - a.metadata.creationTimestamp);
  const target = deployments.find((each) => readRevision(each) === findTargetRevision(service)) ?? deployments[0];
  if (!target) return [];

  const isStarting = readRevision(target) === findStartingRevision(service);
  // At its progress deadline Knative scales a revision that never started to zero, and the old one stays.
  const isGivenUp = isStarting && target.spec.replicas === 0;
  // A revision that a route pins also stays. It is counted as a separate Deployment.
  const staying = [service, ...routes].flatMap(pinnedBy);
  const leaving = deployments.filter((each) => !isGivenUp && each !== target && !staying.includes(readRevision(each)));
  const displaced = leaving.flatMap((each) => getSets(each.metadata.uid));
  const described = await describeDeployment(reader, target, displaced);
  const oldPods = displaced.flatMap(({ pods }) => pods).length;
  return [
    {
      ...described,
      ...(oldPods > 0 && { maxSurge: described.outdated.length, needsFullSurge: true }),
      ...((isGivenUp || metadata.deletionTimestamp) && { state: 'aborted' }),
      ...identify(reader, KNATIVE_SERVICES, metadata, readRevision(target)),
      startedAtMs: described.startedAtMs,
      replicas: countReplicas(target, isStarting),
      covers: [...described.covers, ...[target, ...leaving].map((each) => each.metadata.uid)],
    },
  ];
}

function findStartingRevision({ status }: Service): string | undefined {
  const latest = status.latestCreatedRevisionName;
  return latest === status.latestReadyRevisionName ? undefined : latest;
}

/** The latest revision, unless it has started and all traffic is pinned to others, as in a rollback. */
function findTargetRevision(service: Service): string | undefined {
  const latest = service.status.latestCreatedRevisionName;
  const routed = service.spec.traffic.map(({ revisionName }) => revisionName || latest);
  return findStartingRevision(service) ?? (routed.includes(latest) ? latest : (routed[0] ?? latest));
}

/** The autoscaler drops its minimum while quota blocks a revision's first pod, so it is read from the annotations. */
function countReplicas({ metadata: { annotations }, spec }: Deployment, isStarting: boolean): number {
  if (spec.replicas === 0) return 0;
  const keys = ['min-scale', 'minScale', ...(isStarting ? ['initial-scale', 'initialScale'] : [])];
  const floors = keys.map((key) => Number(annotations[`autoscaling.knative.dev/${key}`]));
  return Math.max(spec.replicas, ...floors.filter(Number.isSafeInteger));
}
