import { digest } from '../../shared/domain/digest.js';
import { DEPLOYMENTS, REPLICA_SETS } from '../../shared/kube/resources.js';
import { ROLLOUTS } from '../../shared/platforms/argo-rollouts/argo-rollout.js';
import { childrenOf, controlledBy, StandIn } from '../support/stand-in.js';
import type { TestNamespace } from '../support/test-namespace.js';

const HASH = 'rollouts-pod-template-hash';
const WORKLOAD_GENERATION = 'rollout.argoproj.io/workload-generation';

const availableIn = (set) => Math.min(set.spec.replicas, set.status.availableReplicas ?? 0);

/**
 * Stands in for the Argo Rollouts controller: `setWeight` and `pause` steps, blue-green, abort and `workloadRef`.
 * It only scales ReplicaSets, so the pods, the denials and the back-off are the real ReplicaSet controller's.
 * Its canary without traffic routing takes `maxSurge` as a count, and `maxUnavailable` as 0.
 */
export class ArgoRollouts extends StandIn {
  /** By Rollout: the canary's share of the traffic, and when it was last promoted. */
  private readonly traffic = new Map<string, number>();
  private readonly promotedAt = new Map<string, number>();

  constructor(ns: TestNamespace) {
    super(ns, [ROLLOUTS, REPLICA_SETS, DEPLOYMENTS]);
  }

  protected async reconcile() {
    const sets = await this.ns.list(REPLICA_SETS);
    for (const rollout of await this.ns.list(ROLLOUTS)) await this.sync(rollout, childrenOf(rollout, sets));
  }

  private async sync(rollout, sets) {
    const { metadata, spec, status = {} } = rollout;
    const referenced = spec.workloadRef && (await this.ns.get(DEPLOYMENTS, spec.workloadRef.name));
    const workloadObservedGeneration = referenced && String(referenced.metadata.generation);
    if (metadata.annotations?.[WORKLOAD_GENERATION] !== workloadObservedGeneration) {
      const annotations = { [WORKLOAD_GENERATION]: workloadObservedGeneration };
      return this.ns.patch(ROLLOUTS, metadata.name, { metadata: { annotations } });
    }

    const { template } = (referenced ?? rollout).spec;
    const currentPodHash = digest(template).slice(0, 10);
    const withHash = (hash: string) => sets.find((set) => set.metadata.labels[HASH] === hash);
    const newest = withHash(currentPodHash);
    if (!newest) return this.createSet(rollout, template, currentPodHash);

    const stable = withHash(status.stableRS) ?? newest;
    let next: object;
    if (status.currentPodHash !== currentPodHash) {
      this.traffic.set(metadata.uid, 0);
      const restart = { currentStepIndex: 0, abort: null, pauseConditions: null, controllerPause: null };
      next = { ...restart, currentPodHash, stableRS: status.stableRS ?? currentPodHash, phase: 'Progressing' };
    } else if (stable === newest) next = await this.settle(rollout, newest, sets, referenced);
    else next = await this.advance(rollout, newest, stable);
    const observedGeneration = String(metadata.generation);
    await this.setStatus(ROLLOUTS, rollout, { ...next, observedGeneration, workloadObservedGeneration });
  }

  /** The newest set is the stable one. The others go once the scale-down delay is over. */
  private async settle({ metadata, spec }, newest, sets, referenced) {
    await this.scale(newest, spec.replicas);
    const { scaleDownDelaySeconds = 0 } = spec.strategy.canary ?? spec.strategy.blueGreen;
    const waitMs = (this.promotedAt.get(metadata.uid) ?? 0) + scaleDownDelaySeconds * 1000 - Date.now();
    if (waitMs > 0) this.requeue(waitMs);
    else for (const set of sets) if (set !== newest) await this.scale(set, 0);

    if (availableIn(newest) < spec.replicas) return { phase: 'Progressing' };
    if (spec.workloadRef?.scaleDown === 'onsuccess' && sets.length === 1) await this.scale(referenced, 0, DEPLOYMENTS);
    return { phase: 'Healthy' };
  }

  private async advance(rollout, newest, stable) {
    const { metadata, spec, status } = rollout;
    const steps = spec.strategy.canary?.steps ?? [];
    const step = steps[status.currentStepIndex];
    const lastWeight = steps.slice(0, status.currentStepIndex + 1).findLast((each) => each.setWeight)?.setWeight ?? 0;
    const weight = status.abort ? 0 : step ? lastWeight : 100;
    const wanted = Math.ceil((spec.replicas * weight) / 100);
    const isUp = availableIn(newest) >= wanted;
    if (isUp) this.traffic.set(metadata.uid, weight);

    const [newCount, stableCount] = this.counts(rollout, wanted, newest, stable);
    await this.scale(newest, newCount);
    await this.scale(stable, stableCount);

    if (status.abort) return { phase: 'Degraded', pauseConditions: null, controllerPause: null };
    if (!isUp || status.pauseConditions) return {};
    if (step?.pause && !status.controllerPause) {
      const pauseConditions = [{ reason: 'CanaryPauseStep', startTime: new Date().toISOString() }];
      return { phase: 'Paused', pauseConditions, controllerPause: true };
    }
    if (step) return { phase: 'Progressing', currentStepIndex: status.currentStepIndex + 1, controllerPause: null };
    this.promotedAt.set(metadata.uid, Date.now());
    return { phase: 'Healthy', stableRS: status.currentPodHash };
  }

  private counts({ metadata, spec: { replicas, strategy }, status }, wanted: number, newest, stable) {
    const { canary } = strategy;
    if (canary && !canary.trafficRouting) {
      // A set grows as far as the surge allows, and shrinks as the other's pods become available.
      const towards = (goal: number, set, other) =>
        goal > set.spec.replicas
          ? Math.min(goal, replicas + canary.maxSurge - other.spec.replicas)
          : Math.max(goal, Math.min(set.spec.replicas, replicas - availableIn(other)));
      return [towards(wanted, newest, stable), towards(replicas - wanted, stable, newest)];
    }
    if (!canary?.dynamicStableScale) return [wanted, replicas];
    if (status.abort) return [Math.min(newest.spec.replicas, replicas - availableIn(stable)), replicas];
    return [wanted, Math.ceil((replicas * (100 - this.traffic.get(metadata.uid))) / 100)];
  }

  private async scale({ metadata, spec }, replicas: number, resource = REPLICA_SETS) {
    if (spec.replicas !== replicas) await this.ns.patch(resource, metadata.name, { spec: { replicas } });
  }

  private createSet(rollout, template, hash: string) {
    const labels = { ...template.metadata.labels, [HASH]: hash };
    return this.ns.create(REPLICA_SETS, {
      metadata: { name: `${rollout.metadata.name}-${hash}`, labels, ownerReferences: controlledBy(ROLLOUTS, rollout) },
      spec: {
        replicas: 0,
        selector: { matchLabels: labels },
        template: { ...template, metadata: { ...template.metadata, labels } },
      },
    });
  }
}
