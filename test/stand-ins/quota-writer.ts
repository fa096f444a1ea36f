import { loadKubeConfig } from '../../cli/kubeconfig.js';
import { buildPath, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { Transport } from '../../shared/kube/transport.js';
import type { TestNamespace } from '../support/test-namespace.js';

/** Sends a whole quota as this field manager. */
async function send(ns: TestNamespace, manager: string, quota, request, query = '') {
  const transport = new Transport(loadKubeConfig(ns.sandbox.kubeconfig), { userAgent: manager, timeoutMs: 30_000 });
  const name = request.method === 'POST' ? undefined : quota.metadata.name;
  const path = buildPath(RESOURCE_QUOTAS, { namespace: ns.name, name });
  return transport
    .send({ ...request, path: `${path}?fieldManager=${manager}${query}`, body: quota })
    .finally(() => transport.close());
}

/** A server-side apply that takes over any field in conflict. Returns the quota as it is, or would be, afterwards. */
export function forceApply(ns: TestNamespace, manager: string, quota, { dryRun = false } = {}) {
  const request = { method: 'PATCH', contentType: 'application/apply-patch+yaml' };
  return send(ns, manager, quota, request, `&force=true${dryRun ? '&dryRun=All' : ''}`);
}

export const create = (ns: TestNamespace, manager: string, quota) => send(ns, manager, quota, { method: 'POST' });

export const mergePatch = (ns: TestNamespace, manager: string, quota) =>
  send(ns, manager, quota, { method: 'PATCH', contentType: 'application/merge-patch+json' });

/** Whatever the manifest lacks is dropped, annotations included. The status stays. */
export const replace = (ns: TestNamespace, manager: string, quota) => send(ns, manager, quota, { method: 'PUT' });

/** The parts of a quota that its owner compares. */
export const selectOwnedParts = ({ metadata: { labels = {}, annotations = {} }, spec }) => ({
  labels,
  annotations,
  spec,
});
