import { CLUSTER_API_V1BETA1, CLUSTER_API_V1BETA2 } from '../../shared/platforms/cluster-api/pools.js';
import { GARDENER } from '../../shared/platforms/gardener/machine-deployment.js';

/** How each system spells the same things. */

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
  revisionAnnotation: 'machinedeployment.clusters.x-k8s.io/revision',
  nodeOf: (machine) => machine.status?.nodeRef?.name,
  joined: (name: string) => ({ status: { nodeRef: { name } } }),
  template: (name: string, { kind = 'DockerMachineTemplate', clusterName = 'guest' } = {}) => ({
    spec: { clusterName, bootstrap: { dataSecretName: 'join' }, infrastructureRef: { ...reference, kind, name } },
  }),
  machineSpec: ({ spec: { template } }, name: string) => {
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
  strategyOf: (spec) => spec.strategy.rollingUpdate,
  setStatus: (denial?: string): object => ({ conditions: machinesCreated(denial) }),
};

export type MachineSystem = typeof V1BETA1;

export const V1BETA2: MachineSystem = {
  ...clusterApi({ apiGroup: 'infrastructure.cluster.x-k8s.io' }),
  api: CLUSTER_API_V1BETA2,
  crdFolder: 'cluster-api',
  updatedField: 'upToDateReplicas',
  strategy: (strategy) => ({ rollout: { strategy } }),
  strategyOf: (spec) => spec.rollout.strategy.rollingUpdate,
  setStatus: (denial) => ({
    conditions: [
      denial ? condition('ScalingUp', 'True', 'ScalingUp') : condition('ScalingUp', 'False', 'NotScalingUp'),
    ],
    deprecated: { v1beta1: { conditions: machinesCreated(denial) } },
  }),
};

export const GARDENER_MCM: MachineSystem = {
  api: GARDENER,
  crdFolder: 'gardener-mcm',
  revisionAnnotation: 'deployment.kubernetes.io/revision',
  updatedField: 'updatedReplicas',
  nodeOf: (machine) => machine.metadata.labels?.node,
  joined: (node) => ({ metadata: { labels: { node } } }),
  template: (name) => ({ spec: { class: { kind: 'MachineClass', name } } }),
  machineSpec: (set) => set.spec.template.spec,
  strategy: V1BETA1.strategy,
  strategyOf: V1BETA1.strategyOf,
  setStatus: (denial) => ({
    machineSetCondition: denial ? [condition('ReplicaFailure', 'True', 'FailedCreate', denial)] : null,
  }),
};
