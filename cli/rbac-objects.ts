import { rightsByGroup } from '../shared/clusters/rights.js';
import type { Config } from '../shared/config.js';
import type { Right } from '../shared/kube/resources.js';
import { groupBy } from '../shared/maps.js';

const API_GROUP = 'rbac.authorization.k8s.io';

const labels = { 'app.kubernetes.io/name': 'quota-surge' };

export function rbacObjects(config: Config) {
  const roles = Object.entries(rightsByGroup(config)).flatMap(([group, rights]) =>
    [...groupBy(rights, ({ namespace }) => namespace)].flatMap(([namespace, some]) =>
      buildRole(group, namespace, some),
    ),
  );
  // The ClusterRoles come first, so that the Roles, which turn status leases on, find their other rights in place.
  return [
    ...roles.filter(({ metadata }) => !metadata.namespace),
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: config.ledgerNamespace, labels } },
    ...roles.filter(({ metadata }) => metadata.namespace),
  ];
}

function buildRole(name: string, namespace: string | undefined, rights: readonly Right[]) {
  const apiVersion = `${API_GROUP}/v1`;
  const kind = namespace ? 'Role' : 'ClusterRole';
  const metadata = { name, ...(namespace && { namespace }), labels };
  const roleRef = { apiGroup: API_GROUP, kind, name };
  const subjects = [{ apiGroup: API_GROUP, kind: 'Group', name }];
  return [
    { apiVersion, kind, metadata, rules: buildRules(rights) },
    { apiVersion, kind: `${kind}Binding`, metadata, roleRef, subjects },
  ];
}

function buildRules(rights: readonly Right[]) {
  return [...groupBy(rights, ({ resource, verbs }) => `${resource.group} ${verbs}`).values()].map((same) => {
    const names = same.map(({ resource, subresource }) => resource.plural + (subresource ? `/${subresource}` : ''));
    return { apiGroups: [same[0].resource.group], resources: [...new Set(names)].sort(), verbs: same[0].verbs };
  });
}
