import { RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { reviewPods, startWebhookIn } from '../support/namespace-webhook.js';
import type { TestNamespace } from '../support/test-namespace.js';

/** Capsule puts these on every object in a Tenant's namespace, whoever makes it. */
const IN_TENANT = { 'capsule.clastix.io/managed-by': 'oil', 'projectcapsule.dev/tenant': 'oil' };
const MANAGED = { ...IN_TENANT, 'projectcapsule.dev/managed-by': 'controller' };
const TENANT = { ...MANAGED, 'capsule.clastix.io/resource-quota': '0' };

/** The name, labels and annotations of the ResourceQuota that Capsule 0.14 makes from each of its objects. */
const CAPSULE_QUOTAS = {
  'a Tenant with scope Namespace': { name: 'capsule-oil-0', labels: TENANT },
  'a Tenant with scope Tenant': {
    name: 'capsule-oil-0',
    labels: TENANT,
    annotations: {
      'quota.capsule.clastix.io/hard-requests.cpu': '4',
      'quota.capsule.clastix.io/used-requests.cpu': '4',
    },
  },
  'a ResourcePool': { name: 'capsule-pool-oil', labels: { ...MANAGED, 'projectcapsule.dev/pool': 'oil' } },
  'a TenantResource': {
    name: 'compute',
    labels: {
      ...IN_TENANT,
      'projectcapsule.dev/managed-by': 'replications',
      'projectcapsule.dev/created-by': 'replications',
    },
  },
  'a Tenant’s rules': {
    name: 'capsule-global-quota-5f0c2a7e91b3d4c6a8e0',
    labels: { ...MANAGED, 'projectcapsule.dev/global-resource-quota': 'oil-compute' },
  },
};

export async function createCapsuleQuota(ns: TestNamespace, from: keyof typeof CAPSULE_QUOTAS) {
  const { name, ...metadata } = CAPSULE_QUOTAS[from];
  await ns.quota({ 'requests.cpu': '4' }, { name, metadata });
  return name;
}

/** Capsule's webhook denies every edit of its quotas, but is not called for their status. */
export function lockSpec(ns: TestNamespace, name: string, onTestFinished) {
  const denial = 'Labeling resources as controller managed can only be done by the controller or administrators';
  const webhook = { type: 'Validating', resource: RESOURCE_QUOTAS, operations: ['UPDATE'], review: () => ({ denial }) };
  return startWebhookIn(ns, onTestFinished, webhook, () => ns.patch(RESOURCE_QUOTAS, name, {}).catch(() => {}));
}

/** The webhook of a full GlobalResourceQuota denies a pod before the ResourceQuota is asked. */
export function denyPodsGlobally(ns: TestNamespace, onTestFinished) {
  const figures = 'requests.cpu (requested=2, current=4, projected=6, hard=4, exceededBy=2)';
  const denial = `resource exceeds GlobalResourceQuota "oil-compute": ${figures}`;
  return reviewPods(ns, onTestFinished, 'Validating', { denial });
}
