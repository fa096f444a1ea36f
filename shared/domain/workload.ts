import { z } from 'zod';
import type { Cost } from './cost/cost.js';
import type { Denial } from './denial.js';
import { namespaceRefSchema } from './namespace-ref.js';
import type { Explanation } from './reasons.js';

/** One revision of a workload. */
export const workloadRefSchema = namespaceRefSchema.extend({
  apiVersion: z.string(),
  kind: z.string(),
  name: z.string(),
  uid: z.string(),
  revision: z.string(),
});
export type WorkloadRef = z.infer<typeof workloadRefSchema>;

/** How far a rollout has come: updated replicas that are available, and its step if it has steps. */
export const progressSchema = z.object({ available: z.number(), step: z.number() });

/** The object whose controller backs off after a denial. `kind` names the workload kind that can wake it. */
export const wakeTargetSchema = namespaceRefSchema.extend({ kind: z.string(), name: z.string() });
export type WakeTarget = z.infer<typeof wakeTargetSchema>;

/** A pod or a machine that counts against a quota now. */
export interface Replica {
  /** The uids of the objects that `cost` stands for. */
  objects: readonly string[];
  cost: Cost;
  /** Some of those objects have yet to be admitted, such as a pod's volume claim. */
  incomplete?: boolean;
  terminating: boolean;
}

/** What `decide` knows of a workload, whatever its kind. */
export interface Workload {
  ref: WorkloadRef;
  /**
   * `steady`: no rollout, or one that is complete and whose old replicas no longer count.
   * `unobserved`: its controller has yet to act on the latest change, so nothing is decided for it.
   * `neighbour`: it never surges, and is only counted.
   */
  state: 'steady' | 'rolling' | 'paused' | 'aborted' | 'unobserved' | 'nonSurging';
  /** How many replicas it wants once the rollout is over. */
  replicas: number;
  /** How many more than that its strategy allows at the peak. */
  maxSurge: number;
  /** Set if part of that surge is of no use, as when no old replica goes before all the new ones run. */
  needsFullSurge?: boolean;
  /** Whether its controller asks for the next replica while old ones are still terminating. */
  overlapsTerminating: boolean;
  /** What one new replica costs, and whether that was read from an admitted one or only estimated. */
  replicaCost: Cost;
  measured: boolean;
  /** Replicas of this revision that are staying. */
  current: readonly Replica[];
  /** All others: those of older revisions, and any that is terminating. */
  outdated: readonly Replica[];
  /** Whether its controller has asked for a replica and not got it. */
  waiting: boolean;
  denial?: Denial | undefined;
  /** What only this kind knows to be beyond a lease's help. */
  obstacle?: (Explanation & { quota?: string }) | undefined;
  wake?: WakeTarget | undefined;
  /** What the replica that the wake is for holds already, such as its disk. */
  admitted?: Cost | undefined;
  startedAtMs: number;
  startedBy?: string | undefined;
  minReadySeconds: number;
  progress: z.infer<typeof progressSchema>;
  /** The uids of workloads that are parts of this one, such as a Deployment's ReplicaSets. */
  covers: readonly string[];
}

export const nameOf = ({ kind, name }: Pick<WorkloadRef, 'kind' | 'name'>): string => `${kind} ${name}`;

/** How many of its replicas, old or new, are not terminating. */
export function liveCount({ current, outdated }: Workload): number {
  return current.length + outdated.filter(({ terminating }) => !terminating).length;
}
