import { decide, type OperatorRevocation, type Plan } from '../shared/domain/decide/decide.js';
import { type Policy, policySchema } from '../shared/domain/policy.js';
import type { Quota } from '../shared/domain/quota.js';
import { quotasOnly, type Snapshot } from '../shared/domain/snapshot.js';

export type { Plan, QuotaState, SurgeRequest, Verdict, WorkloadUsage } from '../shared/domain/decide/decide.js';

/** What the functions would do now. Every command reaches `decide` through here, so none can disagree with them. */
export function preview(snapshot: Snapshot, policies: readonly Policy[], operator?: OperatorRevocation): Plan {
  return decide(snapshot, policies, Date.now(), operator);
}

export function previewQuota(quota: Quota, policies: readonly Policy[], operator?: OperatorRevocation): Plan {
  const origin = { cluster: quota.ref.cluster, namespace: quota.signalName };
  const group = { origin, namespaces: [], quotas: [quota], readAtMs: Date.now(), unread: [] };
  return preview(quotasOnly(group), policies, operator);
}

/** Makes a policy select every namespace, to show what opting in would do. */
export function selectingEverything(policy: Policy = policySchema.parse({})): Policy {
  return { ...policy, namespaceSelector: { matchLabels: {}, matchExpressions: [] } };
}
