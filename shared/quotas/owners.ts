import type { Owner } from '../domain/quota.js';
import type { Metadata } from '../kube/metadata.js';
import { PLATFORMS } from '../platforms/platforms.js';
import { fieldsOwnedBy, isOurs, type ManagedFields } from './field-ownership.js';
import type { KnownOwner, QuotaKind } from './quota-kind.js';

export const ARGO_CD_MANAGER = 'argocd-controller';

type Evidence = Parameters<KnownOwner['matches']>[0];

const hasLabel = ({ labels }: Evidence, ...keys: string[]) => keys.some((key) => Object.hasOwn(labels, key));

/** A GitOps tool's label stays on a quota after a kubectl edit, but that edit is not the tool's. */
const isWrittenBy = (tool: string, { manager }: Evidence, isMarked: boolean) =>
  manager === tool || (isMarked && !manager?.startsWith('kubectl'));

/**
 * The first match counts. Locked owners deny or undo every edit and have no opt-out, so no write is tried.
 * `kind` and `path` say where the limits are, for the advice.
 */
const listKnownOwners = (kind: string, path: string): KnownOwner[] => [
  {
    name: 'Capsule',
    locked: 'OwnedElsewhere',
    advice: "Make room in the Tenant's resourceQuotas, or in its ResourcePool or global quota.",
    matches: (quota) =>
      quota.labels['projectcapsule.dev/managed-by'] === 'controller' ||
      hasLabel(
        quota,
        'capsule.clastix.io/resource-quota',
        'projectcapsule.dev/pool',
        'projectcapsule.dev/global-resource-quota',
      ) ||
      (quota.name.startsWith('capsule-') && hasLabel(quota, 'projectcapsule.dev/tenant', 'capsule.clastix.io/tenant')),
  },
  {
    name: 'Rancher',
    locked: 'OwnedElsewhere',
    advice: "Make room in the namespace's field.cattle.io/resourceQuota annotation, within the project's limit.",
    matches: ({ labels }) => labels['resourcequota.management.cattle.io/default-resource-quota'] === 'true',
  },
  {
    name: 'HNC',
    locked: 'OwnedElsewhere',
    advice:
      'Make room in the source quota, or exclude this namespace with propagate.hnc.x-k8s.io/treeSelect and give it its own.',
    matches: (quota) => hasLabel(quota, 'hnc.x-k8s.io/inherited-from'),
  },
  {
    name: 'HNC',
    locked: 'OwnedElsewhere',
    advice: 'Make room in the HierarchicalResourceQuota.',
    matches: ({ name }) => name === 'hrq.hnc.x-k8s.io',
  },
  ...Object.values(PLATFORMS).flatMap(({ owner }) => owner ?? []),
  {
    name: 'Argo CD',
    advice: `In the Application, add ignoreDifferences with jsonPointers [${path}] for the ${kind}, and the sync option RespectIgnoreDifferences=true.`,
    matches: (quota) => isWrittenBy(ARGO_CD_MANAGER, quota, 'argocd.argoproj.io/tracking-id' in quota.annotations),
  },
  {
    name: 'Flux',
    advice: `In the HelmRelease, add ${path} of the ${kind} to spec.driftDetection.ignore.`,
    matches: (quota) => isWrittenBy('helm-controller', quota, hasLabel(quota, 'helm.toolkit.fluxcd.io/name')),
  },
  {
    name: 'Flux',
    advice: `In the Kustomization, add ${path} of the ${kind} to spec.ignore (Flux 2.9 or later), or annotate the quota in Git with kustomize.toolkit.fluxcd.io/ssa: IfNotPresent.`,
    matches: (quota) => isWrittenBy('kustomize-controller', quota, hasLabel(quota, 'kustomize.toolkit.fluxcd.io/name')),
  },
];

export function identifyOwner(
  metadata: Metadata & { managedFields: ManagedFields },
  { resource, limitsPath }: QuotaKind,
): Owner {
  const manager = metadata.managedFields
    .filter((entry) => !isOurs(entry) && fieldsOwnedBy(entry, limitsPath).length > 0)
    .sort((a, b) => b.time.localeCompare(a.time))[0]?.manager;
  const known = listKnownOwners(resource.kind, `/${limitsPath.join('/')}`);
  const { name, advice, locked } = known.find(({ matches }) => matches({ ...metadata, manager })) ?? {
    name: manager ? `The field manager ${manager}` : 'Its owner',
    advice: `Make it ignore changes to ${limitsPath.join('.')}.`,
  };
  return { name, advice, ...(locked && { locked }) };
}
