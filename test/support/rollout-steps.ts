import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { ignoring } from '../../shared/kube/kube-error.js';
import { DEPLOYMENTS, PODS, REPLICA_SETS } from '../../shared/kube/resources.js';
import type { DeploymentOptions, TestNamespace } from './test-namespace.js';
import { until } from './until.js';

/** The new pods of such a rollout get ready only when the test releases them. */
export const HELD = { annotations: { [START_MS_ANNOTATION]: NEVER } };

/** Only running pods count. The kubelet could otherwise report one as not ready after it has been released. */
async function listHeldPods(ns: TestNamespace, name: string) {
  return (await ns.list(PODS)).filter(
    ({ metadata, status }) =>
      metadata.labels.app === name &&
      metadata.annotations?.[START_MS_ANNOTATION] === NEVER &&
      status.phase === 'Running',
  );
}

export async function releasePods(ns: TestNamespace, name = 'web') {
  for (const { metadata } of await listHeldPods(ns, name))
    await ignoring([404], ns.patch(PODS, metadata.name, { metadata: { annotations: null } }));
}

/** Waits until the Deployment has a new pod that is held. */
export const waitForSurge = (ns: TestNamespace, name = 'web') =>
  until(async () => (await listHeldPods(ns, name)).length > 0);

/** Makes each ReplicaSet that was refused a pod try again, for tests in which no product runs. */
export async function wakeReplicaSets(ns: TestNamespace) {
  for (const { metadata, status } of await ns.list(REPLICA_SETS))
    if (status.conditions) await ns.patch(REPLICA_SETS, metadata.name, { status: { conditions: null } }, 'status');
}

/** Releases the Deployment's pods until its rollout is over and its old pods are gone. */
export function finishRollout(ns: TestNamespace, name = 'web') {
  return until(async () => {
    await releasePods(ns, name);
    await wakeReplicaSets(ns);
    return (await ns.isFinished(name)) && !(await ns.list(PODS)).some(({ metadata }) => metadata.deletionTimestamp);
  });
}

/** Starts a rollout, and waits until its first pod has been refused. */
export async function rollUntilBlocked(ns: TestNamespace, change: DeploymentOptions = {}) {
  await ns.roll(change);
  return ns.blocked(change.name);
}

/** A step that creates the quota `compute` and the Deployment `web`, and rolls it until it is blocked. */
export const blockIn =
  (hard: string | Record<string, string>, web: DeploymentOptions = {}, change: DeploymentOptions = {}) =>
  async (ns: TestNamespace) => {
    await ns.quota(typeof hard === 'string' ? { 'requests.cpu': hard } : hard);
    await ns.deploy(web);
    await rollUntilBlocked(ns, change);
  };

export const setPaused = (ns: TestNamespace, paused: boolean) => ns.patch(DEPLOYMENTS, 'web', { spec: { paused } });
