import { z } from 'zod';
import type { Charge } from '../domain/cost/cost.js';
import { parseDenial } from '../domain/denial.js';
import { ONE } from '../domain/quantity.js';
import type { Replica, Workload } from '../domain/workload.js';
import { byController, count, type Metadata, metadataSchema } from '../kube/metadata.js';
import type { Reader } from '../kube/reader.js';
import type { Resource } from '../kube/resources.js';
import { namespaced } from '../kube/resources.js';
import type { PoolNode } from '../node-labels/node-labels.js';
import { identify } from './workload-kind.js';

/** One system's resources. `name` is the workload kind that wakes its MachineSets. */
export function defineMachineApi(name: string, apiVersion: string, revisionAnnotation: string) {
  const [deployments, sets] = [namespaced(apiVersion, 'MachineDeployment'), namespaced(apiVersion, 'MachineSet')];
  return { name, deployments, sets, machines: namespaced(apiVersion, 'Machine'), revisionAnnotation };
}

export type MachineApi = ReturnType<typeof defineMachineApi>;

/** The fields that all systems' MachineDeployments and MachineSets share. */
export const machineDeploymentSchema = z.object({
  metadata: metadataSchema,
  spec: z.object({ replicas: count, paused: z.boolean().default(false), minReadySeconds: count }),
  status: z.object({ observedGeneration: count }).prefault({}),
});

export const machineSetSchema = z.object({
  metadata: metadataSchema,
  spec: z.object({ replicas: count }),
  status: z.object({ availableReplicas: count }).prefault({}),
});

type MachineDeployment = z.infer<typeof machineDeploymentSchema>;
type MachineSet = z.infer<typeof machineSetSchema>;
type Machine = { metadata: Metadata };

export interface Pool<D = MachineDeployment, S = MachineSet, M = Machine> {
  deployment: D;
  sets: readonly S[];
  /** The set with the highest revision. A rollback gives an old set the next revision. */
  newest: S | undefined;
  revision: string;
  /** The machines of the newest set, and those of the others. Both include machines that are being deleted. */
  updated: readonly M[];
  old: readonly M[];
}

/** Lists the machines first and the deployments last, so that every listed object's owner is listed too. */
export async function readPools<D extends MachineDeployment, S extends MachineSet, M extends Machine>(
  reader: Reader,
  api: MachineApi,
  schemas: { deploymentSchema: z.ZodType<D>; setSchema: z.ZodType<S>; machineSchema: z.ZodType<M> },
): Promise<Pool<D, S, M>[]> {
  const getMachines = byController(await reader.list(api.machines, schemas.machineSchema));
  const getSets = byController(await reader.list(api.sets, schemas.setSchema));
  const readRevision = (set?: S) => Number(set?.metadata.annotations[api.revisionAnnotation]) || 0;
  return (await reader.list(api.deployments, schemas.deploymentSchema)).map((deployment) => {
    const sets = getSets(deployment.metadata.uid).toSorted((a, b) => readRevision(b) - readRevision(a));
    const [newest, ...older] = sets;
    return {
      deployment,
      sets,
      newest,
      revision: String(readRevision(newest)),
      updated: newest ? getMachines(newest.metadata.uid) : [],
      old: older.flatMap(({ metadata }) => getMachines(metadata.uid)),
    };
  });
}

export const isDeleting = ({ metadata }: Machine): boolean => metadata.deletionTimestamp !== undefined;

/** The part of a pool's description that is the same for all systems. */
export function describePool<M extends Machine>(
  reader: Reader,
  resource: Resource,
  pool: Pool<MachineDeployment, MachineSet, M>,
  measureMachine: (machine: M) => Omit<Replica, 'terminating'>,
): Omit<Workload, 'maxSurge' | 'overlapsTerminating' | 'replicaCost' | 'measured'> {
  const { deployment, sets, newest, revision, updated, old } = pool;
  const { metadata, spec } = deployment;
  const toReplica = (machine: M) => ({ ...measureMachine(machine), terminating: isDeleting(machine) });
  const current = updated.map(toReplica).filter(({ incomplete, terminating }) => !incomplete && !terminating);
  return {
    ...identify(reader, resource, metadata, revision),
    state: readState(pool),
    replicas: spec.replicas,
    current,
    outdated: [...old, ...updated.filter(isDeleting)].map(toReplica),
    waiting: current.length < (newest?.spec.replicas ?? 0),
    startedAtMs: (newest?.metadata ?? metadata).creationTimestamp,
    minReadySeconds: spec.minReadySeconds,
    progress: { available: newest?.status.availableReplicas ?? 0, step: 0 },
    covers: sets.map((set) => set.metadata.uid),
  };
}

/** A pool's status can say complete while its old machines still drain, and those count until they are gone. */
function readState({ deployment: { metadata, spec, status }, sets, newest, old }: Pool): Workload['state'] {
  if (metadata.deletionTimestamp) return 'aborted';
  if (status.observedGeneration < metadata.generation || !newest) return 'unobserved';
  if (old.length === 0 && (newest.status.availableReplicas >= spec.replicas || sets.length === 1)) return 'steady';
  return spec.paused ? 'paused' : 'rolling';
}

export function listPoolNodes<M extends Machine>(
  pools: readonly Pool<MachineDeployment, MachineSet, M>[],
  getNode: (machine: M) => { name: string | undefined; clusterName?: string },
): PoolNode[] {
  const listNodes = (machines: readonly M[], outdated: boolean) =>
    machines.flatMap((machine) => {
      const { name, clusterName } = getNode(machine);
      return name ? { name, clusterName, outdated, deleting: isDeleting(machine) } : [];
    });
  return pools.flatMap(({ updated, old }) => [...listNodes(updated, false), ...listNodes(old, true)]);
}

export function machineCharge({ machines: { plural, group } }: MachineApi): Charge {
  return { amounts: { [`count/${plural}.${group}`]: ONE }, scopes: {} };
}

/** A pool that is charged for its Machine objects alone. `failure` is why its newest set last failed to make one. */
export function describeCountedPool(
  reader: Reader,
  api: MachineApi,
  pool: Pool,
  maxSurge: number,
  failure = '',
): Workload {
  const cost = [machineCharge(api)];
  const described = describePool(reader, api.deployments, pool, ({ metadata }) => ({ objects: [metadata.uid], cost }));
  const short = described.waiting ? pool.newest : undefined;
  return {
    ...described,
    maxSurge,
    // Cluster API and Gardener count a draining machine against the surge.
    overlapsTerminating: false,
    replicaCost: cost,
    measured: true,
    denial: short && parseDenial(failure),
    wake: short && { ...reader.namespaceRef, kind: api.name, name: short.metadata.name },
  };
}
