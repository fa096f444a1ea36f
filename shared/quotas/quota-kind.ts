import type { z } from 'zod';
import type { NamespaceRef } from '../domain/namespace-ref.js';
import type { Quota } from '../domain/quota.js';
import type { Labels } from '../domain/selector.js';
import type { Snapshot } from '../domain/snapshot.js';
import type { Workload } from '../domain/workload.js';
import type { ClusterClients } from '../kube/cluster-clients.js';
import type { Reader } from '../kube/reader.js';
import type { Resource } from '../kube/resources.js';

/** Those who share some quotas. For core ResourceQuotas, one namespace. */
export interface Tenant {
  place: NamespaceRef;
  labels: Labels;
  quotas: readonly Quota[];
  /** Where the workloads are that its quotas charge. */
  members: readonly NamespaceRef[];
}

/** Reads one system's quotas. All kinds keep the ledger in an annotation, and are written by the same code. */
export interface QuotaKind {
  /** Unique among the kinds, and stored in queued commands. */
  name: string;
  resource: Resource;
  /** All else that it gets or lists. */
  reads: readonly Resource[];
  /** Where the limits are in the object. */
  limitsPath: readonly string[];
  /** The rest of the object, beyond limits and metadata. Without `enforced`, the limits are in force at once. */
  standing: z.ZodType<Pick<Quota, 'used' | 'scopes' | 'usageLagMs'> & Partial<Pick<Quota, 'enforced'>>>;
  /** The tenant that a signal for this place is about, if this kind of quota can apply there. */
  locate(clients: ClusterClients, place: NamespaceRef): Promise<Tenant | undefined>;
  /** All tenants with workloads in this cluster, in a number of calls that grows with pages alone. */
  survey(clients: ClusterClients, cluster: string): Promise<Tenant[]>;
  /** Counts what belongs to no workload. `readers` has one for each of the tenant's members. */
  bystanders(
    tenant: Tenant,
    readers: readonly Reader[],
    workloads: readonly Workload[],
  ): Promise<Snapshot['bystanders']>;
}
