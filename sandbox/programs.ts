import { join } from 'node:path';
import { etcdRelease, kubernetesRelease } from './release.js';
import { type FindOptions, findToolSet, type ToolSet } from './tool-set.js';

export const CONTROL_PLANE: ToolSet = {
  name: 'control-plane',
  programs: ['etcd', 'kube-apiserver', 'kube-controller-manager'],
  condaPackages: ['kubernetes-server=1.34', 'etcd'],
  releases: [etcdRelease(), kubernetesRelease('kube-apiserver'), kubernetesRelease('kube-controller-manager')],
};

/** The paths of the control plane's programs, which are installed first if need be. */
export async function findControlPlane(options?: FindOptions) {
  const bin = await findToolSet(CONTROL_PLANE, options);
  return {
    etcd: join(bin, 'etcd'),
    'kube-apiserver': join(bin, 'kube-apiserver'),
    'kube-controller-manager': join(bin, 'kube-controller-manager'),
  };
}
