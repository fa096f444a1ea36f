import type { Config } from '../shared/config.js';
import type { QuotaRef } from '../shared/domain/quota.js';
import { QUOTA_KINDS } from '../shared/platforms/platforms.js';

/** A quota opts in by its namespace's labels, or by its own if it is cluster-scoped. */
type Target = Partial<QuotaRef>;

export const nameOptInTarget = ({ namespace, name }: Target): string =>
  namespace ? `Namespace ${namespace}` : `Quota ${name}`;

/** How to make the first policy select it. */
export function optInAdvice({ policies: [policy] }: Config, { namespace, kind, name }: Target): string {
  if (!policy) return 'The configuration has no policies. Add one.';
  const resource = QUOTA_KINDS.find((each) => each.name === kind)?.resource;
  const object = namespace ? `namespace ${namespace}` : `${resource?.plural}.${resource?.group} ${name}`;
  const { matchLabels, matchExpressions } = policy.namespaceSelector;
  if (matchExpressions.length > 0) return `Give ${object} labels that a policy's namespaceSelector matches.`;
  const labels = Object.entries(matchLabels).map(([key, value]) => `${key}=${value}`);
  return `Opt in: kubectl label ${object} ${labels.join(' ')}`;
}
