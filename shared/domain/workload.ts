import { z } from 'zod';
import type { Cost } from './cost/cost.js';
import type { Denial } from './denial.js';
import { namespaceRefSchema } from './namespace-ref.js';
import type { Explanation } from './reasons.js';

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

export interface Replica {
  /** The uids of the objects that `cost` stands for. */
  objects: readonly string[];
  cost: Cost;
  /** Some of those objects have yet to be admitted, such as a pod's volume claim. */
  incomplete?: boolean;
  terminating: boolean;
  deletionDeadlineMs?: number;
}

export interface Workload {
  ref: WorkloadRef;
  generation: number;
  controllerUid?: string;
  /**
   * `steady`: no rollout, or one that is complete and whose old replicas no longer count.
   * `unobserved`: its controller has yet to act on the latest change, so nothing is decided for it.
   * `unreadable`: its object has a value that cannot be parsed. It is counted, and keeps a lease until the deadline.
   * `nonSurging`: it never surges, and is only counted.
   */
  state: 'steady' | 'rolling' | 'paused' | 'aborted' | 'unobserved' | 'unreadable' | 'nonSurging';
  /** How many replicas it wants once the rollout is over. */
  replicas: number;
  /** How many extra replicas its strategy allows at the peak. */
  maxSurge: number;
  /** Set if a smaller surge would not help, because no old replica goes before all the new ones run. */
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
  denial?: Denial;
  /** A problem that no lease can solve, which only this kind can recognise. */
  obstacle?: Explanation & { quota?: string };
  wake?: WakeTarget;
  /** The parts of the next replica that have been admitted already, such as its disk. */
  admitted?: Cost;
  startedAtMs: number;
  startedBy?: string;
  minReadySeconds: number;
  progress: z.infer<typeof progressSchema>;
  /** The uids of workloads that are parts of this one, such as a Deployment's ReplicaSets. */
  covers: readonly string[];
}

export const isObserved = ({ state }: Workload): boolean => state !== 'unobserved' && state !== 'unreadable';

/** Whether its rollout is under way and has replicas left to create. */
export function wantsReplicas({ state, current, replicas }: Workload): boolean {
  return state === 'rolling' && (current.length < replicas || current.some(({ incomplete }) => incomplete));
}

export function hasAdvanced({ progress }: Workload, since: Workload['progress']): boolean {
  return progress.available > since.available || progress.step > since.step;
}

export const formatName = ({ kind, name }: Pick<WorkloadRef, 'kind' | 'name'>): string => `${kind} ${name}`;

export function liveCount({ current, outdated }: Workload): number {
  return current.length + outdated.filter(({ terminating }) => !terminating).length;
}
