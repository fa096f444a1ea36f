import type { z } from 'zod';
import type { Workload } from '../domain/workload.js';
import { findController, type Metadata } from '../kube/metadata.js';
import type { Reader } from '../kube/reader.js';
import { formatApiVersion, type Resource } from '../kube/resources.js';
import type { PoolNode } from '../node-labels/node-labels.js';

export interface WorkloadKind {
  /** Unique among the kinds, and stored in queued commands. */
  name: string;
  resource: Resource;
  /** Every other resource that `describe` lists. */
  reads: readonly Resource[];
  /** The prefix of the keys that its replicas cost, if they are not Kubernetes' own. See `Quota.keyPrefix`. */
  keyPrefix?: string;
  describe(reader: Reader): Promise<Workload[]>;
  /** Whether the object may be rolling or blocked. Absent for a kind that never gets a lease. */
  isBusy?: z.ZodType<boolean>;
  /** Other resources whose changes should cause a reconcile. */
  watches?: readonly Resource[];
  nodes?(reader: Reader): Promise<PoolNode[]>;
  /**
   * How to make its controller retry at once. Any update requeues an object, so we clear a status field that the
   * controller writes afresh. A write to the status subresource cannot change a spec. `isOptional` is for a kind that
   * is woken only beside a status lease, so that older RBAC objects do not need the right.
   */
  wake?: { resource: Resource; statusField: string; isOptional?: boolean };
}

export function identify({ namespaceRef }: Reader, resource: Resource, metadata: Metadata, revision: string) {
  const { name, uid, generation, creationTimestamp } = metadata;
  const ref = { ...namespaceRef, apiVersion: formatApiVersion(resource), kind: resource.kind, name, uid, revision };
  return { ref, generation, controllerUid: findController(metadata)?.uid, startedAtMs: creationTimestamp };
}

/** Defaults for a workload that has no replicas and wants none. */
export const AT_REST = {
  replicas: 0,
  maxSurge: 0,
  overlapsTerminating: false,
  replicaCost: [],
  measured: true,
  current: [],
  outdated: [],
  waiting: false,
  minReadySeconds: 0,
  progress: { available: 0, step: 0 },
  covers: [],
} as const satisfies Partial<Workload>;
