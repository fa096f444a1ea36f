import { join } from 'node:path';
import { z } from 'zod';
import type { KubeClient } from '../shared/kube/kube-client.js';
import { RESOURCE_QUOTAS } from '../shared/kube/resources.js';
import { type Child, startChild } from './child-process.js';

export const DEFAULT_CONTROLLERS = [
  'deployment',
  'replicaset',
  'daemonset',
  'statefulset',
  'job',
  'resourcequota',
  'garbagecollector',
  'namespace',
  'ephemeral-volume',
  // Lifts the finalizer that admission puts on every claim.
  'pvc-protection',
];

export interface ControllerManagerOptions {
  directory: string;
  kubeconfig: string;
  controllers: string[];
  admin: KubeClient;
}

const PROBE = { namespace: 'default', name: 'sandbox-probe' };
const probeSchema = z.object({ status: z.object({ used: z.object({ pods: z.string() }).optional() }) });

export async function startControllerManager(program: string, options: ControllerManagerOptions): Promise<Child> {
  const { directory, kubeconfig, controllers, admin } = options;
  const flags = [
    `--kubeconfig=${kubeconfig}`,
    `--controllers=${controllers.join(',')}`,
    '--leader-elect=false',
    '--secure-port=0',
    // As on EKS, the audit log then names each controller's own service account.
    '--use-service-account-credentials',
    '--kube-api-qps=1000',
    '--kube-api-burst=2000',
  ];
  const logFile = join(directory, 'kube-controller-manager.log');
  if (!controllers.includes('resourcequota')) return startChild(program, flags, { logFile });

  // A quota refuses all pods until it has a status, so ready means that a new quota gets one.
  const { namespace, name } = PROBE;
  await admin.create(RESOURCE_QUOTAS, { namespace }, { metadata: { name }, spec: { hard: { pods: '1' } } });
  const ready = async () => {
    if (!(await admin.get(RESOURCE_QUOTAS, PROBE, probeSchema))?.status.used) return false;
    await admin.delete(RESOURCE_QUOTAS, PROBE);
    return true;
  };
  return startChild(program, flags, { logFile, ready });
}
