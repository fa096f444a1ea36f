import type { Config } from '../config.js';
import { EVENTS, NODES, type Resource, type Right } from '../kube/resources.js';
import { machineHomes } from '../node-labels/node-labels.js';
import { QUOTA_KINDS } from '../quotas/quota-kinds.js';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.js';

export const READ_GROUP = 'quota-surge:read';
export const WRITE_GROUP = 'quota-surge:write';
export const MARK_GROUP = 'quota-surge:mark';

const allow = (resources: readonly Resource[], ...verbs: string[]): Right[] =>
  resources.map((resource) => ({ resource, verbs }));

/** What each RBAC group needs, derived from the kinds. */
export function rightsByGroup(config: Config): Record<string, Right[]> {
  const read = [...QUOTA_KINDS, ...WORKLOAD_KINDS].flatMap(({ resource, reads }) => [resource, ...reads]);
  const quotas = QUOTA_KINDS.map(({ resource }) => resource);
  const marks = machineHomes(config.clusters).length > 0;
  return {
    ...(marks && { [MARK_GROUP]: allow([NODES], 'patch') }),
    [READ_GROUP]: [...allow(marks ? [...read, NODES] : read, 'get', 'list'), ...allow([EVENTS], 'get', 'create')],
    [WRITE_GROUP]: [...allow(quotas, 'get', 'patch'), ...WORKLOAD_KINDS.flatMap(({ wake }) => wake?.rights ?? [])],
  };
}
