import type { z } from 'zod';
import type { WakeTarget, Workload, WorkloadRef } from '../domain/workload.js';
import type { KubeClient } from '../kube/kube-client.js';
import type { Metadata } from '../kube/metadata.js';
import type { Reader } from '../kube/reader.js';
import { apiVersionOf, type Resource, type Right } from '../kube/resources.js';
import type { PoolNode } from '../node-labels/node-labels.js';

/** Turns the live objects of one system into workloads. RBAC, the audit filter and the sweep are derived from it. */
export interface WorkloadKind {
  /** Unique among the kinds. */
  name: string;
  resource: Resource;
  /** All else that `describe` lists. */
  reads: readonly Resource[];
  /** The name of the quota kind that charges it. */
  quotaKind: string;
  describe(reader: Reader): Promise<Workload[]>;
  /** Tells from the object alone whether it may be rolling or blocked. Absent for a kind that never gets a lease. */
  isBusy?: z.ZodType<boolean>;
  /** Resources besides its own whose changes are worth a look. */
  watches?: readonly Resource[];
  /** For a machine pool: its machines that have a node. */
  nodes?(reader: Reader): Promise<PoolNode[]>;
  /** Makes the controller of a wake target of this kind try again at once. */
  wake?: { rights: readonly Right[]; send(client: KubeClient, target: WakeTarget): Promise<unknown> };
}

export function refOf({ place }: Reader, resource: Resource, { name, uid }: Metadata, revision: string): WorkloadRef {
  return { ...place, apiVersion: apiVersionOf(resource), kind: resource.kind, name, uid, revision };
}
