import { isDeepStrictEqual } from 'node:util';
import type { Cost } from '../../domain/cost/cost.js';
import type { Explanation } from '../../domain/reasons.js';
import type { Workload } from '../../domain/workload.js';
import type { Reader } from '../../kube/reader.js';
import { describePool, isDeleting, type MachineApi, machineCharge } from '../../workloads/machine-pool.js';
import { AT_REST, identify } from '../../workloads/workload-kind.js';
import { estimateDisks, estimateLauncher, readMachineTemplate, resolveDomain } from '../kubevirt/machine-size.js';
import {
  dataVolume,
  hasDisks,
  type Part,
  readVirtualMachines,
  type VirtualMachine,
} from '../kubevirt/virtual-machines.js';
import { describeMigrations } from '../kubevirt/vm-migration.js';
import type { ClusterApiMachine, ClusterApiPool } from './pools.js';

/** `counted` describes the pool by its Machine objects alone. */
interface Counted {
  pool: ClusterApiPool;
  counted: Workload;
}

type FindVm = (machine: ClusterApiMachine) => VirtualMachine | undefined;

const collectCost = (parts: readonly Part[]): Cost => parts.flatMap(({ cost }) => cost);
const listParts = (vm?: VirtualMachine): Part[] => [...(vm?.launcher ? [vm.launcher] : []), ...(vm?.disks ?? [])];
const listObjects = ({ current, outdated }: Workload) => [...current, ...outdated].flatMap(({ objects }) => objects);
const isComplete = (vm?: VirtualMachine): boolean => vm?.launcher !== undefined && hasDisks(vm);

/** Pools whose machines are KubeVirt VMs. A machine costs its Machine object, its launcher pod and its disks. */
export async function describeKubevirtPools(
  reader: Reader,
  api: MachineApi,
  pools: readonly Counted[],
): Promise<Workload[]> {
  const { byName, transient } = await readVirtualMachines(reader);
  const findVm: FindVm = ({ spec }) => byName.get(spec.infrastructureRef.name);
  const migrations = await describeMigrations(reader);
  const perPool = pools.map((each) => describeKubevirtPool(reader, api, each, findVm, migrations));
  const described = (await Promise.all(perPool)).flat();
  const covered = described.flatMap(({ covers }) => covers);
  const uncovered = migrations.filter(({ ref }) => !covered.includes(ref.uid));
  const held = new Set([...described, ...uncovered].flatMap(listObjects));
  const unheld = transient.filter(({ metadata }) => !held.has(metadata.uid));
  return [...described, ...unheld.map((part) => describeTransient(reader, part, [part.metadata.uid]))];
}

async function describeKubevirtPool(
  reader: Reader,
  api: MachineApi,
  { pool, counted }: Counted,
  findVm: FindVm,
  migrations: readonly Workload[],
): Promise<Workload[]> {
  const machines = [...pool.updated, ...pool.old].filter((machine) => !isDeleting(machine));
  // The provider can run its VMs in another namespace or cluster, where they cost this quota nothing.
  if (machines.some(({ status }) => status.nodeRef) && !machines.some(findVm)) return [counted];

  // A migration counts its VM's launcher pods, and assumes that one stays. None stays if the machine is being replaced,
  // so the pool then counts them instead.
  const going = [...pool.old, ...pool.updated.filter(isDeleting)].map(
    (machine) => findVm(machine)?.launcher?.metadata.uid,
  );
  const covered = migrations.filter((migration) => listObjects(migration).some((uid) => going.includes(uid)));
  const migrating = new Set(migrations.filter((migration) => !covered.includes(migration)).flatMap(listObjects));

  const measureMachine = (machine: ClusterApiMachine) => {
    const parts = listParts(findVm(machine)).filter(({ metadata }) => !migrating.has(metadata.uid));
    return {
      objects: [machine, ...parts].map(({ metadata }) => metadata.uid),
      cost: [machineCharge(api), ...collectCost(parts)],
      incomplete: !isComplete(findVm(machine)),
    };
  };
  const described = describePool(reader, api.deployments, pool, measureMachine);
  // The most complete machine comes first, so that a tight quota finishes one before it starts another.
  const incomplete = pool.updated
    .filter((machine) => !isDeleting(machine) && !isComplete(findVm(machine)))
    .sort((a, b) => listParts(findVm(b)).length - listParts(findVm(a)).length);
  const refused = incomplete.find((machine) => findVm(machine)?.refusal);
  const refusal = refused && findVm(refused)?.refusal;
  const { launcher, disks, measured } = await estimateNextMachine(reader, pool, findVm);
  const isUnknown =
    !(launcher && disks) && described.state === 'rolling' && described.current.length < described.replicas;

  const workload: Workload = {
    ...counted,
    ...described,
    replicaCost: [machineCharge(api), ...(launcher ?? []), ...(disks ?? [])],
    measured,
    covers: [...described.covers, ...covered.map(({ ref }) => ref.uid)],
    obstacle: isUnknown ? sizeUnknown(pool) : undefined,
    ...(refusal && { denial: refusal.denial ?? counted.denial }),
    ...(refused &&
      refusal?.dataVolume && {
        wake: { ...reader.namespaceRef, kind: dataVolume.name, name: refusal.dataVolume },
        admitted: measureMachine(refused).cost,
      }),
  };
  const partlyCreated = incomplete.map((machine) => {
    const { objects, cost } = measureMachine(machine);
    return describeTransient(reader, { resource: api.machines, metadata: machine.metadata, cost }, objects);
  });
  return [workload, ...partlyCreated];
}

/** Takes each part's cost from a new machine, else from an old one with the same spec, else from an estimate. */
async function estimateNextMachine(reader: Reader, { deployment, updated, old }: ClusterApiPool, findVm: FindVm) {
  const fresh = updated.flatMap((machine) => findVm(machine) ?? []);
  const whole = fresh.find(isComplete);
  if (whole) return { launcher: whole.launcher?.cost, disks: collectCost(whole.disks), measured: true };

  const template = await readMachineTemplate(reader, deployment.spec.infrastructureRef.name);
  const siblings = [...fresh, ...old.flatMap((machine) => findVm(machine) ?? [])];

  const domain = fresh.find((vm) => vm.domain)?.domain ?? (template && (await resolveDomain(reader, template)));
  const estimate = domain && (await estimateLauncher(reader, domain));
  const estimates = await Promise.all(siblings.map((vm) => vm.domain && estimateLauncher(reader, vm.domain)));
  const twin = siblings.find((vm, index) => estimate && vm.launcher && isDeepStrictEqual(estimates[index], estimate));

  const diskTemplates = fresh[0]?.diskTemplates ?? template?.dataVolumeTemplates;
  const diskTwin = siblings.find((vm) => hasDisks(vm) && isDeepStrictEqual(vm.diskTemplates, diskTemplates));
  return {
    launcher: twin?.launcher?.cost ?? estimate,
    disks: diskTwin ? collectCost(diskTwin.disks) : diskTemplates && (await estimateDisks(reader, diskTemplates)),
    measured: false,
  };
}

function sizeUnknown({ deployment: { metadata, spec } }: ClusterApiPool): Explanation {
  const message = `The size of a machine of MachineDeployment ${metadata.name} is not known. Check that KubevirtMachineTemplate ${spec.infrastructureRef.name} exists, that it gives the memory or names an instance type that exists, and that it gives the size of each disk.`;
  return { reason: 'MachineSizeUnknown', message };
}

/**
 * Usage that is about to go, or is part of a machine that its pool already counts. Counting it as unowned usage would
 * make a rollout look like growth.
 */
function describeTransient(reader: Reader, { resource, metadata, cost }: Part, objects: readonly string[]): Workload {
  return {
    ...AT_REST,
    ...identify(reader, resource, metadata, String(metadata.generation)),
    state: 'nonSurging',
    outdated: [{ objects, cost, terminating: true }],
  };
}
