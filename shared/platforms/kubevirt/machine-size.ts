import { z } from 'zod';
import { getAmount, sum } from '../../domain/amounts.js';
import { claimCharge } from '../../domain/cost/claim-cost.js';
import type { Cost } from '../../domain/cost/cost.js';
import { claimSpecSchema, podSpecSchema, type Resources, resourceAmountsSchema } from '../../domain/cost/pod-spec.js';
import { ONE, parseQuantity, quantitySchema } from '../../domain/quantity.js';
import { selectName } from '../../kube/kube-client.js';
import { objectSchema } from '../../kube/metadata.js';
import { oncePerSnapshot, type Reader } from '../../kube/reader.js';
import { clusterWide, NAMESPACES, namespaced, type Resource } from '../../kube/resources.js';
import { defaultStorageClass, estimateCost } from '../../workloads/admission.js';

export const MACHINE_TEMPLATES = namespaced('infrastructure.cluster.x-k8s.io/v1alpha1', 'KubevirtMachineTemplate');
const TYPES_API = 'instancetype.kubevirt.io/v1beta1';
const INSTANCE_TYPES = namespaced(TYPES_API, 'VirtualMachineInstancetype');
export const CLUSTER_INSTANCE_TYPES = clusterWide(TYPES_API, 'VirtualMachineClusterInstancetype');
export const SIZE_READS = [MACHINE_TEMPLATES, INSTANCE_TYPES, CLUSTER_INSTANCE_TYPES, NAMESPACES];

const MI = parseQuantity('1Mi');
/** KubeVirt's defaults. A cluster can change the first two, which only a denial or an admitted pod then shows. */
const CPU_ALLOCATION_RATIO = 10n;
const FIXED_OVERHEAD = 260n * MI;
const OVERHEAD_PER_VCPU = 8n * MI;
const DEVICE_OVERHEAD = 1024n * MI;
const SCRATCH = parseQuantity('50M');
const MEMORY_LIMIT_RATIO = 2;

const countSchema = z.int().nonnegative().optional();
const memorySchema = z.object({ guest: quantitySchema.transform(parseQuantity).optional() }).prefault({});
const deviceListSchema = z.array(z.object({ deviceName: z.string().optional() })).default([]);
const devicesSchema = z.object({ gpus: deviceListSchema, hostDevices: deviceListSchema });

export const domainSchema = z.object({
  cpu: z
    .object({
      cores: countSchema,
      sockets: countSchema,
      threads: countSchema,
      dedicatedCpuPlacement: z.boolean().optional(),
    })
    .optional(),
  memory: memorySchema,
  resources: z.object({ requests: resourceAmountsSchema, limits: resourceAmountsSchema }).prefault({}),
  devices: devicesSchema.prefault({}),
});
export type Domain = z.infer<typeof domainSchema>;

export const diskTemplatesSchema = z
  .array(
    z
      .object({ spec: z.object({ storage: claimSpecSchema.optional(), pvc: claimSpecSchema.prefault({}) }) })
      .transform(({ spec }) => spec.storage ?? spec.pvc),
  )
  .default([]);

const vmSpecSchema = z.object({
  instancetype: z.object({ name: z.string().default(''), kind: z.string().default('') }).optional(),
  template: z.object({ spec: z.object({ domain: domainSchema.prefault({}) }).prefault({}) }).prefault({}),
  dataVolumeTemplates: diskTemplatesSchema,
});
type VmSpec = z.infer<typeof vmSpecSchema>;

const machineTemplateSchema = z
  .object({
    spec: z.object({
      template: z.object({ spec: z.object({ virtualMachineTemplate: z.object({ spec: vmSpecSchema }) }) }),
    }),
  })
  .transform(({ spec }) => spec.template.spec.virtualMachineTemplate.spec);

const instanceTypeSchema = z.object({
  spec: devicesSchema.extend({
    cpu: z.object({ guest: countSchema, dedicatedCPUPlacement: z.boolean().optional() }),
    memory: memorySchema,
  }),
});

async function find<T>(reader: Reader, resource: Resource, name: string, schema: z.ZodType<T>) {
  return (await reader.list(resource, schema, selectName(name)))[0];
}

export function readMachineTemplate(reader: Reader, name: string): Promise<VmSpec | undefined> {
  return find(reader, MACHINE_TEMPLATES, name, machineTemplateSchema);
}

/** The template's domain with its instance type filled in. Undefined if that type does not exist. */
export async function resolveDomain(reader: Reader, { instancetype, template }: VmSpec): Promise<Domain | undefined> {
  if (!instancetype) return template.spec.domain;
  const isNamespaced = instancetype.kind.toLowerCase().startsWith(INSTANCE_TYPES.kind.toLowerCase());
  const resource = isNamespaced ? INSTANCE_TYPES : CLUSTER_INSTANCE_TYPES;
  const type = await find(reader, resource, instancetype.name, instanceTypeSchema);
  if (!type) return undefined;
  const { cpu, memory, gpus, hostDevices } = type.spec;
  const { resources, devices } = template.spec.domain;
  return {
    cpu: { sockets: cpu.guest, dedicatedCpuPlacement: cpu.dedicatedCPUPlacement },
    memory,
    resources,
    devices: { gpus: [...devices.gpus, ...gpus], hostDevices: [...devices.hostDevices, ...hostDevices] },
  };
}

const memoryLimitRatio = oncePerSnapshot(async (reader) => {
  const namespace = await find(reader, NAMESPACES, reader.namespaceRef.namespace, objectSchema);
  const ratio = Number(namespace?.metadata.labels['alpha.kubevirt.io/auto-memory-limits-ratio']);
  return Number.isFinite(ratio * 1000) && ratio >= 1 ? ratio : MEMORY_LIMIT_RATIO;
});

/** Uses KubeVirt's formula, without its optional overheads. Undefined if the domain specifies no memory. */
export async function estimateLauncher(reader: Reader, domain: Domain): Promise<Cost | undefined> {
  const resources = computeLauncherResources(domain, await memoryLimitRatio(reader));
  const pod = podSpecSchema.parse({ containers: [] });
  return resources && estimateCost(reader, { ...pod, containers: [{ name: 'compute', resources }] });
}

/** KubeVirt sets these limits only if a quota has the key. Without such a quota, they are not charged anyway. */
function computeLauncherResources(
  { cpu, memory, resources, devices }: Domain,
  limitRatio: number,
): Resources | undefined {
  const { requests, limits } = resources;
  const guest = requests.memory ?? memory.guest ?? limits.memory;
  if (guest === undefined) return undefined;
  const vcpus = BigInt(cpu?.cores || 1) * BigInt(cpu?.sockets || 1) * BigInt(cpu?.threads || 1);
  const passed = [...devices.gpus, ...devices.hostDevices].flatMap(({ deviceName }) =>
    deviceName ? [{ [deviceName]: ONE }] : [],
  );
  const overhead = FIXED_OVERHEAD + vcpus * OVERHEAD_PER_VCPU + (passed.length > 0 ? DEVICE_OVERHEAD : 0n);
  const cpuRequest = requests.cpu ?? (vcpus * ONE) / (cpu?.dedicatedCpuPlacement ? 1n : CPU_ALLOCATION_RATIO);
  const scaled = ((guest + overhead) * BigInt(Math.round(limitRatio * 1000))) / 1000n;
  return {
    requests: sum([
      { ...requests, cpu: cpuRequest, memory: guest + overhead },
      { 'ephemeral-storage': SCRATCH },
      ...passed,
    ]),
    limits: {
      ...limits,
      cpu: limits.cpu ?? vcpus * ONE,
      memory: limits.memory === undefined ? scaled : limits.memory + overhead,
    },
  };
}

/** Undefined if a disk takes its size from its source. */
export async function estimateDisks(reader: Reader, disks: VmSpec['dataVolumeTemplates']): Promise<Cost | undefined> {
  if (disks.some(({ resources }) => getAmount(resources.requests, 'storage') === 0n)) return undefined;
  const fallback = disks.some((disk) => !disk.storageClassName) ? await defaultStorageClass(reader) : undefined;
  return disks.map((disk) => claimCharge({ ...disk, storageClassName: disk.storageClassName ?? fallback }));
}
