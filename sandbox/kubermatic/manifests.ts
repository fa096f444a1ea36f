import { OPT_IN_LABEL } from '../../shared/domain/policy.js';

/** A project's quota as Kubermatic names and labels it, opted in. */
export function projectQuota(project: string, quota: object, labels: object = {}) {
  const standard = { 'subject-kind': 'project', 'subject-name': project, [OPT_IN_LABEL]: 'true' };
  const metadata = { name: `project-${project}`, labels: { ...standard, ...labels } };
  return { metadata, spec: { subject: { kind: 'project', name: project }, quota } };
}

export interface PoolOptions {
  name: string;
  replicas: number;
  cloudProvider: string;
  cloudProviderSpec: object;
  rollingUpdate?: { maxSurge: number; maxUnavailable: number };
  annotations?: Record<string, string>;
}

export function machineDeployment(options: PoolOptions) {
  const { name, replicas, annotations, cloudProvider, cloudProviderSpec } = options;
  const { rollingUpdate = { maxSurge: 1, maxUnavailable: 0 } } = options;
  const labels = { pool: name };
  const providerSpec = { value: { cloudProvider, cloudProviderSpec } };
  const template = { metadata: { labels, annotations }, spec: { providerSpec } };
  const strategy = { type: 'RollingUpdate', rollingUpdate };
  return { metadata: { name }, spec: { replicas, selector: { matchLabels: labels }, strategy, template } };
}

/** The patch that the dashboard's restart button sends. With null, it undoes a restart. */
export function restart(stamp: string | null) {
  return { spec: { template: { metadata: { annotations: { forceRestart: stamp } } } } };
}
