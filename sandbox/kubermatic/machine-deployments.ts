import { digest } from '../../shared/domain/digest.js';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import { MACHINE_DEPLOYMENTS, MACHINE_SETS, REVISION_ANNOTATION } from '../../shared/platforms/kubermatic/pools.js';
import { type MachineDeployment, type MachineSet, referenceTo, setStatus } from './objects.js';

const revisionOf = (set: MachineSet) => Number(set.metadata.annotations[REVISION_ANNOTATION]);
const wanted = (set: MachineSet) => set.spec.replicas;
const available = (set: MachineSet) => Math.min(set.status.availableReplicas, wanted(set));
const total = (sets: readonly MachineSet[], count: (set: MachineSet) => number) =>
  sets.reduce((sum, set) => sum + count(set), 0);

/** One step of a rolling update. Surge is counted from what the sets want, so a draining machine is not in it. */
export async function reconcileDeployment(
  kube: KubeClient,
  deployment: MachineDeployment,
  sets: readonly MachineSet[],
): Promise<void> {
  const { metadata, spec } = deployment;
  const { maxSurge, maxUnavailable } = spec.strategy.rollingUpdate;
  const name = `${metadata.name}-${digest(spec.template).slice(0, 5)}`;
  const newest = sets.find((set) => set.metadata.name === name);
  const older = sets.filter((set) => set !== newest);
  const revision = Math.max(newest ? revisionOf(newest) : 0, ...older.map((set) => revisionOf(set) + 1), 1);
  const annotations = { [REVISION_ANNOTATION]: String(revision) };
  const room = Math.max(0, spec.replicas + maxSurge - total(sets, wanted));
  const replicas = Math.min(spec.replicas, (newest ? wanted(newest) : 0) + room);

  if (!newest) {
    const ownerReferences = [{ ...referenceTo(MACHINE_DEPLOYMENTS, deployment), controller: true }];
    const set = { metadata: { name, annotations, ownerReferences }, spec: { replicas, template: spec.template } };
    await kube.create(MACHINE_SETS, { namespace: metadata.namespace }, set);
  } else if (replicas !== wanted(newest) || revision !== revisionOf(newest)) {
    await kube.patch(MACHINE_SETS, newest.metadata, { metadata: { annotations }, spec: { replicas } });
  } else {
    await scaleDown(kube, older, total(sets, available) - (spec.replicas - maxUnavailable));
  }
  await setStatus(kube, MACHINE_DEPLOYMENTS, deployment, {
    replicas: total(sets, ({ status }) => status.replicas),
    updatedReplicas: newest?.status.replicas ?? 0,
    availableReplicas: total(sets, ({ status }) => status.availableReplicas),
  });
}

/** Old machines that are not available go at once, and available ones as far as they are spare. */
async function scaleDown(kube: KubeClient, older: readonly MachineSet[], spare: number): Promise<void> {
  let left = Math.max(0, spare);
  for (const set of older) {
    const taken = Math.min(left, available(set));
    left -= taken;
    const replicas = available(set) - taken;
    if (replicas < wanted(set)) await kube.patch(MACHINE_SETS, set.metadata, { spec: { replicas } });
  }
}
