import type { KubeClient } from '../../shared/kube/kube-client.js';
import { ignoring } from '../../shared/kube/kube-error.js';
import { NODES } from '../../shared/kube/resources.js';
import { MACHINES } from '../../shared/platforms/kubermatic/pools.js';
import { addNode, START_MS_ANNOTATION, STOP_MS_ANNOTATION } from '../kubelet.js';
import { type Machine, ROUND_MS } from './objects.js';

/** As in a real cloud, a machine's usage reaches the webhook before its successor is asked for. */
const DEFAULT_MS = 2 * ROUND_MS;

/**
 * Gives each machine a Node, and keeps a deleted one until that Node is drained. The annotations that time a pod's
 * start and stop do the same for a machine.
 */
export class MachineController {
  private readonly waited = new Map<string, number>();

  constructor(private readonly kube: KubeClient) {}

  async reconcile({ metadata, status }: Machine): Promise<void> {
    const { name, uid, annotations, deletionTimestamp } = metadata;
    if (status && !deletionTimestamp) return;
    const annotation = deletionTimestamp ? STOP_MS_ANNOTATION : START_MS_ANNOTATION;
    const waitedMs = (this.waited.get(uid + annotation) ?? 0) + ROUND_MS;
    this.waited.set(uid + annotation, waitedMs);
    // `never` is not a number, and no time reaches it.
    if (!(waitedMs >= Number(annotations[annotation] ?? DEFAULT_MS))) return;

    if (deletionTimestamp) {
      await ignoring([404], this.kube.delete(NODES, { name }));
      await this.kube.patch(MACHINES, metadata, { metadata: { finalizers: null } });
    } else {
      await ignoring([409], addNode(this.kube, name));
      await this.kube.patch(MACHINES, metadata, { status: { nodeRef: { kind: 'Node', name } } });
    }
  }
}
