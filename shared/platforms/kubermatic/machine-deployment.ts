import { z } from 'zod';
import { type Amounts, mask } from '../../domain/amounts.js';
import type { Cost } from '../../domain/cost/cost.js';
import type { Denial } from '../../domain/denial.js';
import type { Workload } from '../../domain/workload.js';
import type { Reader } from '../../kube/reader.js';
import { EVENTS } from '../../kube/resources.js';
import { describePool, listPoolNodes } from '../../workloads/machine-pool.js';
import { resolveSurge } from '../../workloads/strategy.js';
import type { WorkloadKind } from '../../workloads/workload-kind.js';
import { MACHINE_KEY_PREFIX } from './config.js';
import { type Failure, listFailures } from './failures.js';
import { createSizer, explainUnknownSize, type Sizer } from './machine-sizes.js';
import { KUBERMATIC, type KubermaticPool, listPools, type MachineSet } from './pools.js';

export const kubermaticPool: WorkloadKind = {
  name: KUBERMATIC.name,
  resource: KUBERMATIC.deployments,
  reads: [KUBERMATIC.sets, KUBERMATIC.machines, EVENTS],
  watches: [KUBERMATIC.sets, KUBERMATIC.machines],
  keyPrefix: MACHINE_KEY_PREFIX,

  isBusy: z
    .object({
      spec: z.object({ replicas: z.number().default(1) }),
      status: z.object({ updatedReplicas: z.number().default(0) }).prefault({}),
    })
    .transform(({ spec, status }) => status.updatedReplicas < spec.replicas),

  async describe(reader) {
    const pools = await listPools(reader);
    const failures = await listFailures(reader);
    const settings = reader.config.clusters.find(({ name }) => name === reader.namespaceRef.cluster)?.kubermatic;
    const sets = pools.flatMap((pool) => pool.sets);
    const getSize = createSizer(sets, failures, settings?.machineSizes ?? {});
    return pools.map((pool) => {
      const own = failures.filter(({ setUid }) => setUid === pool.newest?.metadata.uid);
      return describeRollout(reader, pool, own, getSize);
    });
  },

  nodes: async (reader) => listPoolNodes(await listPools(reader), ({ status }) => ({ name: status?.nodeRef?.name })),

  wake: { resource: KUBERMATIC.sets, statusField: 'observedGeneration' },
};

function describeRollout(reader: Reader, pool: KubermaticPool, failures: readonly Failure[], getSize: Sizer): Workload {
  const { deployment, sets, newest, updated, old } = pool;
  const findSet = ({ metadata }: KubermaticPool['old'][number]) =>
    sets.find((set) => metadata.ownerReferences.some(({ uid }) => uid === set.metadata.uid));
  const inUse = [...new Set([newest, ...old.map(findSet)])].filter((set) => set !== undefined);
  const unknown = explainUnknownSize(pool, inUse, getSize);
  const wasOverQuota = failures.some(({ denial }) => denial?.type === 'exceeded');
  // A pool whose final usage is unknown may still fit. It is neither leased nor refused until the quota denies it.
  const collectCost = (set?: MachineSet): Cost =>
    set && (!unknown || wasOverQuota) ? [{ amounts: toMachineKeys(getSize(set)), scopes: {} }] : [];

  const described = describePool(reader, KUBERMATIC.deployments, pool, (machine) => ({
    objects: [machine.metadata.uid],
    cost: collectCost(findSet(machine)),
  }));
  // Wait for the controller's first attempt, which shows whether the quota blocks it.
  const isUntried = described.state === 'rolling' && described.waiting && updated.length + failures.length === 0;
  return {
    ...described,
    ...(isUntried && { state: 'unobserved' }),
    maxSurge: resolveSurge(deployment.spec.strategy.rollingUpdate.maxSurge, deployment.spec.replicas),
    overlapsTerminating: true,
    replicaCost: collectCost(newest),
    // Events expire after an hour. With `false`, the lease remembers the size that they reported.
    measured: false,
    denial: newest && described.waiting ? findCurrentDenial(pool, failures, getSize(newest)) : undefined,
    obstacle: wasOverQuota && described.current.length < described.replicas ? unknown : undefined,
    wake: newest && { ...reader.namespaceRef, kind: kubermaticPool.name, name: newest.metadata.name },
  };
}

/** The last denial, unless a machine has been admitted since. It carries every dimension that denials have named. */
function findCurrentDenial(
  { updated }: KubermaticPool,
  failures: readonly Failure[],
  size: Amounts,
): Denial | undefined {
  const admittedAtMs = Math.max(0, ...updated.map(({ metadata }) => metadata.creationTimestamp));
  const last = failures.findLast(({ denial, atMs }) => denial && atMs >= admittedAtMs)?.denial;
  if (last?.type !== 'exceeded') return last;
  const named = failures.flatMap(({ denial }) => (denial?.type === 'exceeded' ? Object.entries(denial.requested) : []));
  return { ...last, requested: toMachineKeys(mask(size, Object.fromEntries(named))) };
}

function toMachineKeys(size: Amounts): Amounts {
  return Object.fromEntries(Object.entries(size).map(([key, amount]) => [MACHINE_KEY_PREFIX + key, amount]));
}
