import type { Charge } from '../domain/cost/cost.js';
import { parseDenial } from '../domain/denial.js';
import { ONE } from '../domain/quantity.js';
import type { Workload } from '../domain/workload.js';
import type { Reader } from '../kube/reader.js';
import type { Resource } from '../kube/resources.js';
import { describePool, type Pool } from './machine-pool.js';

/** One system's resources, and the name of the workload kind that wakes its MachineSets. */
export interface MachineApi {
  name: string;
  deployments: Resource;
  sets: Resource;
  machines: Resource;
}

export function machineApi(name: string, group: string, version: string): MachineApi {
  const resource = (kind: string): Resource => ({ group, version, kind, plural: `${kind.toLowerCase()}s` });
  return {
    name,
    deployments: resource('MachineDeployment'),
    sets: resource('MachineSet'),
    machines: resource('Machine'),
  };
}

/** What a ResourceQuota charges for a Machine object. */
export function machineCharge({ machines: { plural, group } }: MachineApi): Charge {
  return { amounts: { [`count/${plural}.${group}`]: ONE }, scopes: {} };
}

/** A pool that is charged for its Machine objects alone. `failure` is why its newest set last failed to make one. */
export function describeCountedPool(
  reader: Reader,
  api: MachineApi,
  pool: Pool,
  { maxSurge, failure = '' }: { maxSurge: number; failure: string | undefined },
): Workload {
  const cost = [machineCharge(api)];
  const described = describePool(reader, api.deployments, pool, ({ metadata }) => ({ objects: [metadata.uid], cost }));
  const short = described.waiting ? pool.newest : undefined;
  return {
    ...described,
    maxSurge,
    // Cluster API and Gardener count a draining machine against the surge.
    overlapsTerminating: false,
    replicaCost: cost,
    measured: true,
    denial: short && parseDenial(failure),
    wake: short && { ...reader.namespaceRef, kind: api.name, name: short.metadata.name },
  };
}
