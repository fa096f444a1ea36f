import { OPT_IN_LABEL } from '../../shared/domain/policy.js';
import { CLUSTER_RESOURCE_QUOTAS } from '../../shared/platforms/openshift/cluster-resource-quota.js';
import type { TestNamespace } from './test-namespace.js';
import { until } from './until.js';
import { watchQuota } from './watched-quota.js';

/** Creates a ClusterResourceQuota, by default opted in, and waits until it covers the namespaces. */
export async function createClusterQuota(members: TestNamespace[], hard: object, onTestFinished, options = {}) {
  const [{ sandbox, name: first }] = members;
  const byName = { key: 'kubernetes.io/metadata.name', operator: 'In', values: members.map(({ name }) => name) };
  const {
    name = `all-of-${first}`,
    labels = { [OPT_IN_LABEL]: 'true' },
    selector = { labels: { matchExpressions: [byName] }, annotations: null },
  } = options;
  const resource = CLUSTER_RESOURCE_QUOTAS;
  await sandbox.admin.create(resource, {}, { metadata: { name, labels }, spec: { selector, quota: { hard } } });
  const quota = await watchQuota({ sandbox, resource, name, limitsPath: ['spec', 'quota', 'hard'] }, onTestFinished);
  await until(() => quota.latest().status?.namespaces.length === members.length);
  return quota;
}
