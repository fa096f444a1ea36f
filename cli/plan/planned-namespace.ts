import type { Cost } from '../../shared/domain/cost/cost.js';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import type { Quota } from '../../shared/domain/quota.js';
import type { Labels } from '../../shared/domain/selector.js';
import type { Workload } from '../../shared/domain/workload.js';

/** A namespace as it will be once the manifests are applied. */
export interface PlannedNamespace {
  namespaceRef: NamespaceRef;
  labels: Labels;
  /** At their owner's limits. Live usage that no planned or inProgress workload holds is in `reserved`. */
  quotas: readonly Quota[];
  /** Those of the manifests. `outdated` has the replicas that each one's rollout replaces. */
  planned: readonly Workload[];
  /** Live workloads that are rolling or short of replicas. */
  inProgress: readonly Workload[];
  /** The manifests' own pods and claims. */
  others: Cost;
}
