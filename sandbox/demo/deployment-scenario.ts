import { RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { deployWeb, QUOTA, startShop } from './shop.js';
import type { Scenario, Stage } from './stage.js';

export async function setUpDeployment(stage: Stage): Promise<Scenario> {
  const cluster = await startShop(stage);
  const quota = { metadata: QUOTA, spec: { hard: { 'requests.cpu': '6' } } };
  await cluster.tenant.create(RESOURCE_QUOTAS, { namespace: QUOTA.namespace }, quota);
  return deployWeb(stage, cluster);
}
