import { DEPLOYMENTS } from '../../shared/kube/resources.js';
import { KNATIVE_SERVICES } from '../../shared/platforms/knative/knative-service.js';
import { childrenOf, controlledBy, StandIn } from '../support/stand-in.js';
import type { TestNamespace } from '../support/test-namespace.js';

export const MIN_SCALE = 'autoscaling.knative.dev/min-scale';
const REVISION = 'serving.knative.dev/revision';
const QUEUE_PROXY = { name: 'queue-proxy', image: 'queue', resources: { requests: { cpu: '25m' } } };

/**
 * Stands in for Knative Serving's controllers and its autoscaler. Templates must name their revision. It makes no
 * Configuration, Revision or Route; the Deployments are real, and so are their denials and their back-off.
 */
export class KnativeServing extends StandIn {
  /** By revision: the replicas that its load asks for. */
  private readonly load = new Map<string, number>();
  private readonly givenUp = new Set<string>();

  constructor(ns: TestNamespace) {
    super(ns, [KNATIVE_SERVICES, DEPLOYMENTS]);
  }

  setLoad(revision: string, replicas: number) {
    this.load.set(revision, replicas);
    this.requeue();
  }

  passProgressDeadline(revision: string) {
    this.givenUp.add(revision);
    this.requeue();
  }

  protected async reconcile() {
    const deployments = await this.ns.list(DEPLOYMENTS);
    for (const service of await this.ns.list(KNATIVE_SERVICES))
      await this.sync(service, childrenOf(service, deployments));
  }

  private async sync(service, deployments) {
    const { metadata, spec, status } = service;
    const latest = spec.template.metadata.name;
    const of = (revision: string) => deployments.find((each) => each.metadata.labels[REVISION] === revision);
    const readyIn = (deployment) => deployment?.status.readyReplicas ?? 0;
    const minScaleOf = (deployment) => Number(deployment?.metadata.annotations[MIN_SCALE] ?? 0);

    const isReady = readyIn(of(latest)) >= Math.max(1, minScaleOf(of(latest)));
    const latestReady = isReady ? latest : status?.latestReadyRevisionName;
    const wanted = (spec.traffic ?? [{}]).map(({ revisionName }) => revisionName ?? latestReady);
    // Traffic moves only once every revision that it goes to has a pod.
    const canMove = wanted.every((revision) => readyIn(of(revision)) > 0);
    const routed = canMove ? wanted : (status?.traffic ?? []).map(({ revisionName }) => revisionName);
    await this.setStatus(KNATIVE_SERVICES, service, {
      observedGeneration: metadata.generation,
      latestCreatedRevisionName: latest,
      latestReadyRevisionName: latestReady,
      traffic: routed.map((revisionName) => ({ revisionName })),
    });
    if (!of(latest)) return this.createDeployment(service);

    for (const deployment of deployments) {
      const revision = deployment.metadata.labels[REVISION];
      const isStarting = revision === latest && latestReady !== latest;
      const isReachable = !this.givenUp.has(revision) && (isStarting || [...wanted, ...routed].includes(revision));
      // A revision with no ready pod counts as unreachable, and loses its minimum.
      const floor = isStarting && readyIn(deployment) === 0 ? 1 : minScaleOf(deployment);
      const replicas = isReachable ? Math.max(floor, this.load.get(revision) ?? 1) : 0;
      if (replicas !== deployment.spec.replicas)
        await this.ns.patch(DEPLOYMENTS, deployment.metadata.name, { spec: { replicas } });
    }
  }

  private createDeployment(service) {
    const { metadata, spec } = service.spec.template;
    const { annotations } = metadata;
    const labels = { 'serving.knative.dev/service': service.metadata.name, [REVISION]: metadata.name };
    const containers = [{ name: 'user-container', ...spec.containers[0] }, QUEUE_PROXY];
    const ownerReferences = controlledBy(KNATIVE_SERVICES, service);
    return this.ns.create(DEPLOYMENTS, {
      metadata: { name: `${metadata.name}-deployment`, labels, annotations, ownerReferences },
      spec: {
        replicas: 1,
        selector: { matchLabels: labels },
        strategy: { rollingUpdate: { maxUnavailable: 0 } },
        template: { metadata: { labels, annotations }, spec: { containers } },
      },
    });
  }
}
