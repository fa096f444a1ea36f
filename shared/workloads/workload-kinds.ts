import { argoRollout } from '../platforms/argo-rollouts/argo-rollout.js';
import { CLUSTER_API_POOLS } from '../platforms/cluster-api/machine-deployment.js';
import { gardenerPool } from '../platforms/gardener/machine-deployment.js';
import { knativeService } from '../platforms/knative/knative-service.js';
import { kubermaticPool } from '../platforms/kubermatic/machine-deployment.js';
import { daemonSet } from '../platforms/kubernetes/daemon-set.js';
import { deployment } from '../platforms/kubernetes/deployment.js';
import { job } from '../platforms/kubernetes/job.js';
import { replicaSet } from '../platforms/kubernetes/replica-set.js';
import { statefulSet } from '../platforms/kubernetes/stateful-set.js';
import { dataVolume } from '../platforms/kubevirt/virtual-machines.js';
import { vmMigration } from '../platforms/kubevirt/vm-migration.js';
import type { WorkloadKind } from './workload-kind.js';

export const WORKLOAD_KINDS: readonly WorkloadKind[] = [
  deployment,
  daemonSet,
  argoRollout,
  knativeService,
  vmMigration,
  replicaSet,
  statefulSet,
  job,
  kubermaticPool,
  ...CLUSTER_API_POOLS,
  dataVolume,
  gardenerPool,
];
