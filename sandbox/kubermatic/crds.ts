import { MACHINE_DEPLOYMENTS, MACHINE_SETS, MACHINES } from '../../shared/platforms/kubermatic/pools.js';
import { PROJECT_QUOTAS } from '../../shared/platforms/kubermatic/project-quota.js';
import type { CustomResource } from '../custom-resources.js';

export const MASTER_RESOURCES: CustomResource[] = [PROJECT_QUOTAS];
export const USER_RESOURCES: CustomResource[] = [MACHINE_DEPLOYMENTS, MACHINE_SETS, { ...MACHINES, status: false }];
