import type { Level } from '../aws-config.js';
import type { Config } from '../config.js';
import { CONFIG_MAPS, EVENTS, NAMESPACES, NODES, type Resource, type Right } from '../kube/resources.js';
import { locateMachines } from '../node-labels/node-labels.js';
import { enabledKinds } from '../platforms/platforms.js';

export const GROUPS: Record<Level, string> = {
  read: 'quota-surge:read',
  write: 'quota-surge:write',
  mark: 'quota-surge:mark',
};

const allow = (resources: readonly Resource[], ...verbs: string[]): Right[] =>
  resources.map((resource) => ({ resource, verbs }));

export function rightsByGroup(config: Config): Record<string, Right[]> {
  const { workloadKinds, quotaKinds } = enabledKinds(config);
  const allowOnQuotas = (...verbs: string[]) =>
    quotaKinds.map(({ resource, hasOptionalRights }) => ({ resource, verbs, isOptional: hasOptionalRights }));
  const labelsNodes = locateMachines(config.clusters).length > 0;
  const read = [
    NAMESPACES,
    ...workloadKinds.flatMap(({ resource, reads }) => [resource, ...reads]),
    ...(labelsNodes ? [NODES] : []),
  ];
  const wakes = workloadKinds.flatMap(({ wake }) =>
    wake ? { resource: wake.resource, subresource: 'status', verbs: ['patch'], isOptional: wake.isOptional } : [],
  );
  // Status leases need these. Without them, every lease raises the spec.
  const allowOnRecords = (...verbs: string[]) => ({
    resource: CONFIG_MAPS,
    namespace: config.ledgerNamespace,
    verbs,
    isOptional: true,
  });
  const statusRaises = quotaKinds
    .filter(({ hasStatusLeases }) => hasStatusLeases)
    .flatMap(({ resource }) => [
      { resource, verbs: ['watch'], isOptional: true },
      { resource, subresource: 'status', verbs: ['patch'], isOptional: true },
    ]);
  return {
    ...(labelsNodes && { [GROUPS.mark]: allow([NODES], 'patch') }),
    [GROUPS.read]: [
      ...allowOnQuotas('get', 'list'),
      ...allow(read, 'get', 'list'),
      ...allow([EVENTS], 'get', 'create'),
      allowOnRecords('get', 'list'),
    ],
    [GROUPS.write]: [
      ...allowOnQuotas('get', 'patch'),
      ...wakes,
      ...statusRaises,
      allowOnRecords('get', 'create', 'patch', 'delete'),
    ],
  };
}
