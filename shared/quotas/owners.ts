import type { Owner } from '../domain/quota.js';
import type { Labels } from '../domain/selector.js';
import type { Metadata } from '../kube/metadata.js';
import { PLATFORMS } from '../platforms/platforms.js';
import { fieldsOwnedBy, isOurs, type ManagedFields } from './field-ownership.js';
import type { KnownOwner, QuotaKind } from './quota-kind.js';

export const ARGO_CD_MANAGER = 'argocd-controller';

type Evidence = Parameters<KnownOwner['matches']>[0];

const hasLabel = ({ labels }: Evidence, ...keys: string[]) => keys.some((key) => Object.hasOwn(labels, key));

const USE_STATUS = 'With raise: auto or status, a lease leaves the spec alone.';

/** Denies or undoes every edit of the spec, and never looks at the status. */
const LOCKS_SPEC = { locked: 'OwnedElsewhere', allowsStatus: true, advice: USE_STATUS } as const;

/** A tenant label alone proves nothing, because Capsule puts it on every object in the namespace. */
const isCapsules = (quota: Evidence) =>
  quota.ownerReferences.some(({ apiVersion }) => apiVersion.startsWith('capsule.clastix.io/')) ||
  hasLabel(quota, 'projectcapsule.dev/managed-by', 'capsule.clastix.io/resource-quota', 'projectcapsule.dev/pool') ||
  (quota.name.startsWith('capsule-') && hasLabel(quota, 'projectcapsule.dev/tenant', 'capsule.clastix.io/tenant'));

function nameCapsuleObject({ labels }: Evidence): string {
  const global = labels['projectcapsule.dev/global-resource-quota'];
  const tenant = labels['projectcapsule.dev/tenant'] ?? labels['capsule.clastix.io/tenant'];
  if (!global) return `the resourceQuotas of ${tenant ? `Tenant ${tenant}` : 'its Tenant'}`;
  // A quota in a Tenant's rules becomes a GlobalResourceQuota named TENANT-QUOTA, which Capsule then keeps in step.
  const mayBeFromRule = tenant && global.startsWith(`${tenant}-`);
  return `GlobalResourceQuota ${global}${mayBeFromRule ? `, or in the rules of Tenant ${tenant} if it comes from there` : ''}`;
}

/** The first match counts. No write is tried on a locked owner's quota, except a status lease where that is allowed. */
const listKnownOwners = (evidence: Evidence): KnownOwner[] => [
  {
    // At a shared limit, Capsule sets each namespace's spec to its usage. A surge pod would become the baseline.
    name: 'Capsule',
    locked: 'OwnedElsewhere',
    advice: `Several namespaces share this limit. Make room in ${nameCapsuleObject(evidence)}.`,
    matches: (quota) =>
      hasLabel(quota, 'projectcapsule.dev/global-resource-quota') ||
      Object.keys(quota.annotations).some((key) => key.startsWith('quota.capsule.clastix.io/hard-')),
  },
  { name: 'Capsule', ...LOCKS_SPEC, matches: isCapsules },
  {
    name: 'Rancher',
    ...LOCKS_SPEC,
    matches: ({ labels }) => labels['resourcequota.management.cattle.io/default-resource-quota'] === 'true',
  },
  {
    // HNC's webhook counts for itself, so a status lease would have no effect.
    name: 'HNC',
    locked: 'OwnedElsewhere',
    advice: 'Make room in the HierarchicalResourceQuota.',
    matches: ({ name }) => name === 'hrq.hnc.x-k8s.io',
  },
  { name: 'HNC', ...LOCKS_SPEC, matches: (quota) => hasLabel(quota, 'hnc.x-k8s.io/inherited-from') },
  {
    // Nothing shows whether it synchronizes. If it does, it replaces the quota, and the ledger with it.
    name: 'Kyverno',
    ...LOCKS_SPEC,
    mayReplace: true,
    matches: (quota) => hasLabel(quota, 'generate.kyverno.io/policy-name'),
  },
  // It copies this quota's spec to other namespaces.
  { name: 'Kyverno', advice: USE_STATUS, matches: (quota) => hasLabel(quota, 'generate.kyverno.io/clone-source') },
  ...Object.values(PLATFORMS).flatMap(({ owner }) => owner ?? []),
  {
    name: 'Argo CD',
    ...LOCKS_SPEC,
    mayReplace: true,
    matches: ({ annotations }) => /\bReplace=true\b/.test(annotations['argocd.argoproj.io/sync-options'] ?? ''),
  },
  {
    name: 'Argo CD',
    advice: USE_STATUS,
    matches: ({ manager, annotations }) =>
      manager === ARGO_CD_MANAGER || 'argocd.argoproj.io/tracking-id' in annotations,
  },
  {
    name: 'Flux',
    advice: USE_STATUS,
    matches: (quota) =>
      ['helm-controller', 'kustomize-controller'].includes(quota.manager ?? '') ||
      hasLabel(quota, 'helm.toolkit.fluxcd.io/name', 'kustomize.toolkit.fluxcd.io/name'),
  },
  { name: 'Helm', advice: USE_STATUS, matches: ({ annotations }) => 'meta.helm.sh/release-name' in annotations },
];

export function identifyOwner(metadata: Metadata & { managedFields: ManagedFields }, kind: QuotaKind): Owner {
  const manager = metadata.managedFields
    .filter((entry) => !isOurs(entry) && fieldsOwnedBy(entry, kind.limitsPath).length > 0)
    .sort((a, b) => b.time.localeCompare(a.time))[0]?.manager;
  const evidence = { ...metadata, manager };
  const known = listKnownOwners(evidence).find(({ matches }) => matches(evidence));
  const ignoreIt = `Make it ignore changes to ${kind.limitsPath.join('.')}.`;
  if (!known)
    return {
      name: manager ? `The field manager ${manager}` : 'Its owner',
      advice: kind.hasStatusLeases ? USE_STATUS : ignoreIt,
    };
  const { matches: _, ...owner } = known;
  const isSpecOnly = !kind.hasStatusLeases && owner.advice === USE_STATUS;
  const byHand = manager?.startsWith('kubectl') && { editor: `The field manager ${manager}` };
  return { ...owner, isKnown: true, ...byHand, ...(isSpecOnly && { advice: ignoreIt, allowsStatus: false }) };
}

/** HNC copies a quota's spec to the namespaces below, and marks only the Namespace. */
export function identifyByNamespace(owner: Owner, labels: Labels = {}): Owner {
  const isInTree = Object.keys(labels).some((key) => key.endsWith('.tree.hnc.x-k8s.io/depth'));
  return !owner.isKnown && (isInTree || labels['hnc.x-k8s.io/included-namespace'] === 'true')
    ? { name: 'HNC', advice: USE_STATUS, isKnown: true }
    : owner;
}
