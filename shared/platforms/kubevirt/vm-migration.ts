import { z } from 'zod';
import type { Replica, Workload } from '../../domain/workload.js';
import { conditionsSchema, findController, metadataSchema } from '../../kube/metadata.js';
import { oncePerSnapshot, type Reader } from '../../kube/reader.js';
import { EVENTS, namespaced } from '../../kube/resources.js';
import { lastFailedCreate } from '../../workloads/failed-create.js';
import { listPods, POD_READS, type Pod, podsByController } from '../../workloads/pods.js';
import { AT_REST, identify, type WorkloadKind } from '../../workloads/workload-kind.js';

export const VM_MIGRATIONS = namespaced('kubevirt.io/v1', 'VirtualMachineInstanceMigration');

const progressSchema = z.object({
  status: z.object({ phase: z.string().default(''), conditions: conditionsSchema }).prefault({}),
});

const migrationSchema = progressSchema.extend({
  metadata: metadataSchema,
  spec: z.object({ vmiName: z.string().default('') }),
});

type Migration = z.infer<typeof migrationSchema>;

const isOver = ({ status }: z.infer<typeof progressSchema>) => ['Succeeded', 'Failed'].includes(status.phase);

/** Describes each migration as a rollout of one replica, from the source launcher pod to the target. */
export const describeMigrations = oncePerSnapshot(async (reader): Promise<Workload[]> => {
  const launchers = (await listPods(reader)).filter(
    ({ metadata, finished }) => !finished && metadata.labels['kubevirt.io'] === 'virt-launcher',
  );
  const migrations = (await reader.list(VM_MIGRATIONS, migrationSchema)).sort(
    (a, b) => Number(isOver(b)) - Number(isOver(a)) || a.metadata.creationTimestamp - b.metadata.creationTimestamp,
  );
  const latest = new Map(migrations.map((migration) => [migration.spec.vmiName, migration]));
  return Promise.all(
    migrations.map((migration) => {
      const { vmiName } = migration.spec;
      const pods = launchers.filter(({ metadata }) => metadata.annotations['kubevirt.io/domain'] === vmiName);
      return describeMigration(reader, migration, latest.get(vmiName) === migration ? pods : []);
    }),
  );
});

/** KubeVirt watches quotas and retries a refused migration itself, so there is nothing to wake. */
export const vmMigration: WorkloadKind = {
  name: 'VirtualMachineInstanceMigration',
  resource: VM_MIGRATIONS,
  reads: [EVENTS, ...POD_READS],
  isBusy: progressSchema.transform((migration) => !isOver(migration)),
  describe: describeMigrations,
};

async function describeMigration(reader: Reader, migration: Migration, launchers: readonly Pod[]): Promise<Workload> {
  const { metadata, status } = migration;
  const target = launchers.find((pod) => pod.metadata.labels['kubevirt.io/migrationJobUID'] === metadata.uid);
  const source = launchers.find((pod) => pod !== target);
  const isAborted = status.phase === 'Failed' || metadata.deletionTimestamp !== undefined;
  const common = { ...AT_REST, ...identify(reader, VM_MIGRATIONS, metadata, '1'), maxSurge: 1 };
  if (!source || isAborted || (isOver(migration) && !target))
    return { ...common, state: isAborted ? 'aborted' : 'steady' };

  // The pods that attach hot-plugged disks belong to a launcher, and the target gets its own.
  const attachedTo = await podsByController(reader);
  const toReplica = (launcher: Pod): Replica => {
    const pods = [launcher, ...attachedTo(launcher.metadata.uid)];
    const cost = pods.flatMap((pod) => pod.cost);
    return { ...launcher, objects: pods.flatMap(({ objects }) => objects), cost, incomplete: false };
  };
  const replicaCost = [target ?? source, ...attachedTo(source.metadata.uid)].flatMap(({ cost }) => cost);
  const waiting = !target && status.conditions.some(({ type }) => type === 'migrationRejectedByResourceQuota');
  const vmi = findController(source.metadata);
  const failure = vmi && { uid: vmi.uid, sinceMs: metadata.creationTimestamp, estimate: replicaCost };
  return {
    ...common,
    // Until it asks for its target pod, it may be queued behind other migrations for a long time.
    state: target || waiting ? 'rolling' : 'unobserved',
    replicas: 1,
    replicaCost,
    measured: target !== undefined,
    current: target ? [toReplica(target)] : [],
    outdated: [toReplica(source)],
    waiting,
    // The target costs more than the source after a hot-plug of CPU or memory, or an upgrade of KubeVirt.
    denial: waiting && failure ? await lastFailedCreate(reader, failure) : undefined,
  };
}
