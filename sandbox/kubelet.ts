import type { KubeConfig } from '@kubernetes/client-node';
import { KubeClient } from '../shared/kube/kube-client.js';
import { hasStatus } from '../shared/kube/kube-error.js';
import { NODES, PODS } from '../shared/kube/resources.js';
import { type Pod, watchPods } from './pod-watch.js';

export const DEFAULT_NODE = 'node-1';
/** Milliseconds from being bound to being ready, or `never`: the pod runs and does not get ready. */
export const START_MS_ANNOTATION = 'sandbox.quota-surge.io/start-ms';
/** Milliseconds from being deleted to being gone, or `never`. */
export const STOP_MS_ANNOTATION = 'sandbox.quota-surge.io/stop-ms';
/** `never` leaves the pod unbound and untouched. */
export const SCHEDULE_ANNOTATION = 'sandbox.quota-surge.io/schedule';
export const NEVER = 'never';

const RETRY_MS = 250;

export interface KubeletDelays {
  startMs: number;
  stopMs: number;
}

interface Step {
  name: 'bind' | 'run' | 'ready' | 'remove';
  afterMs: number;
}

interface Progress {
  /** When each step first came due, so that an update of the pod does not restart its delay. */
  since: Map<Step['name'], number>;
  taken: Set<Step['name']>;
  timer?: NodeJS.Timeout;
}

export async function addNode(kube: KubeClient, name: string, labels: Record<string, string> = {}): Promise<void> {
  const metadata = { name, labels: { 'kubernetes.io/hostname': name, ...labels } };
  await kube.create(NODES, {}, { metadata, status: { conditions: [{ type: 'Ready', status: 'True' }] } });
}

/** Stands in for the scheduler and for the kubelet of every node. It runs no container. */
export function startKubelet(kubeConfig: KubeConfig, delays: KubeletDelays): { stop(): Promise<void> } {
  const kube = new KubeClient(kubeConfig, { userAgent: 'sandbox-kubelet', retryForMs: 0 });
  const stopping = new AbortController();
  const pods = new Map<string, Progress>();

  function changed(pod: Pod): void {
    const progress: Progress = pods.get(pod.metadata.uid) ?? { since: new Map(), taken: new Set() };
    pods.set(pod.metadata.uid, progress);
    clearTimeout(progress.timer);
    const step = nextStep(pod, delays);
    if (!step || progress.taken.has(step.name)) return;
    const since = progress.since.get(step.name) ?? Date.now();
    progress.since.set(step.name, since);

    const attempt = async () => {
      if (stopping.signal.aborted) return;
      progress.taken.add(step.name);
      await take(kube, step, pod).catch((error) => {
        // These mean that the pod is gone, replaced by a namesake, or bound already.
        if (!hasStatus(error, 404, 409, 422)) setTimeout(attempt, RETRY_MS).unref();
      });
    };
    progress.timer = setTimeout(attempt, Math.max(0, since + step.afterMs - Date.now())).unref();
  }

  function deleted({ metadata: { uid } }: Pod): void {
    clearTimeout(pods.get(uid)?.timer);
    pods.delete(uid);
  }

  const watching = watchPods(kubeConfig, kube, { changed, deleted }, stopping.signal);
  return {
    async stop() {
      stopping.abort();
      kube.close();
      await watching;
    },
  };
}

function nextStep({ metadata, spec, status }: Pod, delays: KubeletDelays): Step | undefined {
  const { annotations } = metadata;
  const delay = (annotation: string, defaultMs: number) => Number(annotations[annotation] ?? defaultMs);
  if (annotations[SCHEDULE_ANNOTATION] === NEVER) return undefined;
  if (metadata.deletionTimestamp) {
    if (annotations[STOP_MS_ANNOTATION] === NEVER) return undefined;
    return { name: 'remove', afterMs: delay(STOP_MS_ANNOTATION, delays.stopMs) };
  }
  if (status.phase === 'Succeeded' || status.phase === 'Failed' || spec.schedulingGates.length > 0) return undefined;
  if (!spec.nodeName) return { name: 'bind', afterMs: 0 };
  if (annotations[START_MS_ANNOTATION] === NEVER) return { name: 'run', afterMs: 0 };
  return { name: 'ready', afterMs: delay(START_MS_ANNOTATION, delays.startMs) };
}

function take(kube: KubeClient, step: Step, pod: Pod): Promise<unknown> {
  // Every write names the uid, because a StatefulSet gives a new pod the name of the old one.
  const { namespace, name, uid } = pod.metadata;
  switch (step.name) {
    case 'bind': {
      const binding = { kind: 'Binding', metadata: { name, uid }, target: { kind: 'Node', name: nodeFor(pod) } };
      return kube.create(PODS, { namespace, name, subresource: 'binding' }, binding);
    }
    case 'run':
    case 'ready': {
      const status = runningStatus(step.name === 'ready');
      return kube.patch(PODS, { namespace, name, subresource: 'status' }, { metadata: { uid }, status });
    }
    case 'remove':
      return kube.delete(PODS, { namespace, name }, { gracePeriodSeconds: 0, preconditions: { uid } });
  }
}

/** The DaemonSet controller names each pod's node in a required affinity. */
function nodeFor({ spec }: Pod): string {
  const terms = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  const named = terms.flatMap(({ matchFields }) => matchFields).find(({ operator }) => operator === 'In');
  return named?.values[0] ?? DEFAULT_NODE;
}

function runningStatus(ready: boolean): object {
  const now = new Date().toISOString();
  const conditions = Object.entries({ PodScheduled: true, Initialized: true, ContainersReady: ready, Ready: ready });
  return {
    phase: 'Running',
    startTime: now,
    conditions: conditions.map(([type, holds]) => ({
      type,
      status: holds ? 'True' : 'False',
      lastTransitionTime: now,
    })),
  };
}
