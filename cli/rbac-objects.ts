import { rightsByGroup } from '../shared/clusters/rights.js';
import type { Config } from '../shared/config.js';
import type { Right } from '../shared/kube/resources.js';
import { groupBy } from '../shared/maps.js';

const API_GROUP = 'rbac.authorization.k8s.io';

export function rbacObjects(config: Config) {
  return Object.entries(rightsByGroup(config)).flatMap(([name, rights]) => {
    const apiVersion = `${API_GROUP}/v1`;
    const metadata = { name, labels: { 'app.kubernetes.io/name': 'quota-surge' } };
    const roleRef = { apiGroup: API_GROUP, kind: 'ClusterRole', name };
    const subjects = [{ apiGroup: API_GROUP, kind: 'Group', name }];
    return [
      { apiVersion, kind: 'ClusterRole', metadata, rules: buildRules(rights) },
      { apiVersion, kind: 'ClusterRoleBinding', metadata, roleRef, subjects },
    ];
  });
}

function buildRules(rights: readonly Right[]) {
  return [...groupBy(rights, ({ resource, verbs }) => `${resource.group} ${verbs}`).values()].map((same) => {
    const names = same.map(({ resource, subresource }) => resource.plural + (subresource ? `/${subresource}` : ''));
    return { apiGroups: [same[0].resource.group], resources: [...new Set(names)].sort(), verbs: same[0].verbs };
  });
}
