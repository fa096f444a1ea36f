import { z } from 'zod';
import type { Cost } from '../../domain/cost/cost.js';
import { type Denial, parseDenial } from '../../domain/denial.js';
import { byController, conditionsSchema, type Metadata, metadataSchema, objectSchema } from '../../kube/metadata.js';
import type { Reader } from '../../kube/reader.js';
import { namespaced, PERSISTENT_VOLUME_CLAIMS, PODS, type Resource } from '../../kube/resources.js';
import { listClaims, listPods } from '../../workloads/pods.js';
import type { WorkloadKind } from '../../workloads/workload-kind.js';
import { type Domain, diskTemplatesSchema, domainSchema, SIZE_READS } from './machine-size.js';

export const VIRTUAL_MACHINES = namespaced('kubevirt.io/v1', 'VirtualMachine');
export const INSTANCES = namespaced('kubevirt.io/v1', 'VirtualMachineInstance');
export const DATA_VOLUMES = namespaced('cdi.kubevirt.io/v1beta1', 'DataVolume');

const withConditions = objectSchema.extend({ status: z.object({ conditions: conditionsSchema }).prefault({}) });
const instanceSchema = withConditions.extend({ spec: z.object({ domain: domainSchema }) });
const vmSchema = z.object({ metadata: metadataSchema, spec: z.object({ dataVolumeTemplates: diskTemplatesSchema }) });

/**
 * Only a wake target. An update of a DataVolume requeues both the controller that makes its claim and the one that
 * makes its VM's launcher pod. A VirtualMachineInstance has no status subresource, so it is never written.
 */
export const dataVolume: WorkloadKind = {
  name: 'DataVolume',
  resource: DATA_VOLUMES,
  // Machine pools on KubeVirt read these. They are listed here so that switching KubeVirt off drops the rights.
  reads: [VIRTUAL_MACHINES, INSTANCES, ...SIZE_READS],
  describe: async () => [],
  wake: { resource: DATA_VOLUMES, statusField: 'conditions' },
};

export interface Part {
  resource: Resource;
  metadata: Metadata;
  cost: Cost;
}

export interface VirtualMachine {
  /** From its instance, where the instance type is filled in. */
  domain: Domain | undefined;
  diskTemplates: z.infer<typeof diskTemplatesSchema>;
  launcher: Part | undefined;
  disks: readonly Part[];
  /** Set while its launcher pod or a disk is being denied. */
  refusal: { denial: Denial | undefined; dataVolume: string | undefined } | undefined;
}

export const hasDisks = ({ disks, diskTemplates }: VirtualMachine): boolean => disks.length >= diskTemplates.length;

/**
 * The VMs by name, and the `transient` pods and claims: those of a deleted VM, a second launcher pod, and the importers
 * that fill a disk. Call it after listing Machines, because a VM is deleted before its Machine.
 */
export async function readVirtualMachines(reader: Reader) {
  const [allPods, allClaims] = await Promise.all([listPods(reader), listClaims(reader)]);
  const [volumes, instances] = await Promise.all([
    reader.list(DATA_VOLUMES, withConditions),
    reader.list(INSTANCES, instanceSchema),
  ]);
  const vms = await reader.list(VIRTUAL_MACHINES, vmSchema);

  const pods = allPods
    .filter(({ finished }) => !finished)
    .map(({ metadata, cost }): Part => ({ resource: PODS, metadata, cost }))
    .sort((a, b) => a.metadata.creationTimestamp - b.metadata.creationTimestamp);
  const claims = allClaims.map(
    ({ metadata, charge }): Part => ({ resource: PERSISTENT_VOLUME_CLAIMS, metadata, cost: [charge] }),
  );
  const getPods = byController(pods);
  const getClaims = byController(claims);
  const getVolumes = byController(volumes);
  const getInstances = byController(instances);

  const byName = new Map<string, VirtualMachine>();
  const transient = [...pods, ...claims].filter(isTransientAmong([...vms, ...instances, ...volumes]));
  for (const { metadata, spec } of vms) {
    const [instance] = getInstances(metadata.uid);
    const [launcher, ...others] = instance ? getPods(instance.metadata.uid) : [];
    const own = getVolumes(metadata.uid);
    const unclaimed = own.filter((volume) => getClaims(volume.metadata.uid).length === 0);
    transient.push(...others.filter((pod) => !transient.includes(pod)));
    byName.set(metadata.name, {
      domain: instance?.spec.domain,
      diskTemplates: spec.dataVolumeTemplates,
      launcher,
      disks: [metadata, ...own.map((volume) => volume.metadata)].flatMap(({ uid }) => getClaims(uid)),
      refusal: findDiskRefusal(unclaimed, own.length) ?? (launcher ? undefined : findLauncherRefusal(instance, own[0])),
    });
  }
  return { byName, transient };
}

type Conditioned = z.infer<typeof withConditions>;

const findFailure = (object: Conditioned | undefined, reason: string) =>
  object?.status.conditions.find((condition) => condition.reason === reason)?.message;

function findDiskRefusal(unclaimed: readonly Conditioned[], diskCount: number): VirtualMachine['refusal'] {
  for (const volume of unclaimed) {
    const failure = findFailure(volume, 'ErrExceededQuota');
    if (failure === undefined) continue;
    // The denial has the figures of one claim. With several disks, they would be mistaken for the whole machine's.
    return { denial: diskCount === 1 ? parseDenial(failure) : undefined, dataVolume: volume.metadata.name };
  }
  return undefined;
}

function findLauncherRefusal(instance?: Conditioned, volume?: Conditioned): VirtualMachine['refusal'] {
  const failure = findFailure(instance, 'FailedCreate');
  return failure === undefined ? undefined : { denial: parseDenial(failure), dataVolume: volume?.metadata.name };
}

function isTransientAmong(owners: readonly { metadata: Metadata }[]): (part: Part) => boolean {
  const kinds = [VIRTUAL_MACHINES.kind, INSTANCES.kind, DATA_VOLUMES.kind];
  const byUid = new Map(owners.map(({ metadata }) => [metadata.uid, metadata]));
  const findOwner = (metadata?: Metadata) =>
    metadata?.ownerReferences.find(
      ({ kind, apiVersion }) => kinds.includes(kind) && apiVersion.includes('kubevirt.io/'),
    );
  const isGoneOrDeleting = (owner?: { uid: string }) =>
    owner !== undefined && (!byUid.has(owner.uid) || byUid.get(owner.uid)?.deletionTimestamp !== undefined);
  return ({ metadata }) => {
    const parent = findOwner(metadata);
    const fillsDisk = metadata.ownerReferences.some(({ kind }) => kind === PERSISTENT_VOLUME_CLAIMS.kind);
    return fillsDisk || isGoneOrDeleting(parent) || isGoneOrDeleting(findOwner(parent && byUid.get(parent.uid)));
  };
}
