import { kubermaticQuota } from '../platforms/kubermatic/project-quota.js';
import { resourceQuota } from '../platforms/kubernetes/resource-quota.js';
import type { QuotaKind } from './quota-kind.js';

export const QUOTA_KINDS: readonly QuotaKind[] = [resourceQuota, kubermaticQuota];
