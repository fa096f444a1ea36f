import { CLUSTER_API_V1BETA1, CLUSTER_API_V1BETA2 } from '../../shared/platforms/cluster-api/pools.js';
import { GARDENER } from '../../shared/platforms/gardener/machine-deployment.js';
import { FIRST_BACK_OFF_MS } from '../support/stand-in.js';

/** How Cluster API and Gardener differ, for the sandbox's MachineDeployment controller and for the tests' manifests. */

const SINCE = '2026-01-01T00:00:00Z';
const condition = (type: string, status: string, reason: string, message = '') => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: SINCE,
});

const machinesCreated = (denial?: string) => [
  denial
    ? condition('MachinesCreated', 'False', 'MachineCreationFailed', denial)
    : condition('MachinesCreated', 'True', 'Created', 'Created'),
];

const clusterApi = (reference: object) => ({
  countsDraining: true,
  firstBackOffMs: FIRST_BACK_OFF_MS,
  revisionAnnotation: 'machinedeployment.clusters.x-k8s.io/revision',
  readNode: (machine) => machine.status?.nodeRef?.name,
  buildJoinPatch: (name: string) => ({ status: { nodeRef: { name } } }),
  template: (name: string, { kind = 'DockerMachineTemplate', clusterName = 'guest' } = {}) => ({
    spec: { clusterName, bootstrap: { dataSecretName: 'join' }, infrastructureRef: { ...reference, kind, name } },
  }),
  buildMachineSpec: ({ spec: { template } }, name: string) => {
    const kind = template.spec.infrastructureRef.kind.replace(/Template$/, '');
    return { ...template.spec, infrastructureRef: { ...reference, kind, name } };
  },
});

export const V1BETA1 = {
  ...clusterApi({ apiVersion: 'infrastructure.cluster.x-k8s.io/v1alpha1' }),
  api: CLUSTER_API_V1BETA1,
  crdFolder: 'cluster-api-v1.10.1',
  updatedField: 'updatedReplicas',
  strategy: (strategy: object): object => ({ strategy }),
  readStrategy: (spec) => spec.strategy,
  buildSetStatus: (denial?: string): object => ({ conditions: machinesCreated(denial) }),
};

export type TestSystem = typeof V1BETA1;

export const V1BETA2: TestSystem = {
  ...clusterApi({ apiGroup: 'infrastructure.cluster.x-k8s.io' }),
  api: CLUSTER_API_V1BETA2,
  crdFolder: 'cluster-api',
  updatedField: 'upToDateReplicas',
  strategy: (strategy) => ({ rollout: { strategy } }),
  readStrategy: (spec) => spec.rollout.strategy,
  buildSetStatus: (denial) => ({
    conditions: [
      denial ? condition('ScalingUp', 'True', 'ScalingUp') : condition('ScalingUp', 'False', 'NotScalingUp'),
    ],
    deprecated: { v1beta1: { conditions: machinesCreated(denial) } },
  }),
};

export const GARDENER_MCM: TestSystem = {
  api: GARDENER,
  crdFolder: 'gardener-mcm',
  countsDraining: true,
  firstBackOffMs: FIRST_BACK_OFF_MS,
  revisionAnnotation: 'deployment.kubernetes.io/revision',
  updatedField: 'updatedReplicas',
  readNode: (machine) => machine.metadata.labels?.node,
  buildJoinPatch: (node) => ({ metadata: { labels: { node } } }),
  template: (name) => ({ spec: { class: { kind: 'MachineClass', name } } }),
  buildMachineSpec: (set) => set.spec.template.spec,
  strategy: V1BETA1.strategy,
  readStrategy: V1BETA1.readStrategy,
  buildSetStatus: (denial) => ({
    machineSetCondition: denial ? [condition('ReplicaFailure', 'True', 'FailedCreate', denial)] : null,
  }),
};
