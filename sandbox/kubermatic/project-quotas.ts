import { z } from 'zod';
import { type Amounts, amountOf, areEqual, formatAmounts, parseAmounts, sum } from '../../shared/domain/amounts.js';
import { formatQuantity, quantitySchema } from '../../shared/domain/quantity.js';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import { PROJECT_QUOTAS } from '../../shared/platforms/kubermatic/project-quota.js';
import type { Machine } from './objects.js';

/** In the order in which the webhook checks them, and by the names it gives them. */
const DIMENSIONS = { cpu: 'CPU', memory: 'Memory', storage: 'disk size' };

/** What only the provider knows, and the product cannot read. */
const INSTANCE_TYPES = {
  'm5.large': { cpu: '2', memory: '8G' },
  'm5.xlarge': { cpu: '4', memory: '16G' },
};

const sizeSchema = z
  .object({
    providerSpec: z.object({
      value: z.object({
        cloudProviderSpec: z.union([
          z
            .object({ cpus: z.number(), memoryMB: z.number(), diskSizeGB: z.number() })
            .transform((vm) => ({ cpu: `${vm.cpus}`, memory: `${vm.memoryMB}M`, storage: `${vm.diskSizeGB}G` })),
          z
            .object({ instanceType: z.enum(['m5.large', 'm5.xlarge']), diskSize: z.number() })
            .transform((vm) => ({ ...INSTANCE_TYPES[vm.instanceType], storage: `${vm.diskSize}G` })),
        ]),
      }),
    }),
  })
  .transform(({ providerSpec }) => parseAmounts(providerSpec.value.cloudProviderSpec));

const amountsSchema = z.record(z.string(), z.unknown()).transform((fields): Amounts => {
  const present = Object.keys(DIMENSIONS).filter((key) => key in fields);
  return parseAmounts(Object.fromEntries(present.map((key) => [key, quantitySchema.parse(fields[key])])));
});

const quotaSchema = z.object({
  metadata: z.object({ name: z.string() }),
  spec: z.object({ subject: z.object({ name: z.string() }), quota: amountsSchema }),
  status: z.object({ globalUsage: amountsSchema.prefault({}) }).prefault({}),
});

/**
 * The way from machines to the webhook: their usage reaches the master a round late, and the master's quota reaches
 * the seed's copy a round after that. The copy is kept in memory.
 */
export class ProjectQuotas {
  /** The project of each namespace that stands for a user cluster. */
  readonly projects = new Map<string, string>();
  private counted: readonly Machine[] = [];
  private inTransit: z.infer<typeof quotaSchema>[] = [];
  private onSeed: z.infer<typeof quotaSchema>[] = [];

  constructor(private readonly master: KubeClient) {}

  /** Every Machine object counts, also one that is being deleted. */
  async reconcile(machines: readonly Machine[]): Promise<void> {
    const quotas = await this.master.list(PROJECT_QUOTAS, {}, quotaSchema);
    await Promise.all(
      quotas.map(async ({ metadata, spec, status }) => {
        const own = this.counted.filter(({ metadata }) => this.projects.get(metadata.namespace) === spec.subject.name);
        const usage = sum([{ cpu: 0n, memory: 0n, storage: 0n }, ...own.map(({ spec }) => sizeSchema.parse(spec))]);
        if (areEqual(usage, status.globalUsage)) return;
        const address = { ...metadata, subresource: 'status' };
        await this.master.patch(PROJECT_QUOTAS, address, { status: { globalUsage: formatAmounts(usage) } });
      }),
    );
    this.counted = machines;
    this.onSeed = this.inTransit;
    this.inTransit = quotas;
  }

  /** The webhook's answer. It reserves nothing, and names only the first dimension that does not fit. */
  denialOf(namespace: string, machine: unknown): string | undefined {
    const copy = this.onSeed.find(({ spec }) => spec.subject.name === this.projects.get(namespace));
    if (!copy) return undefined;
    const size = z.object({ spec: sizeSchema }).parse(machine).spec;
    for (const [key, name] of Object.entries(DIMENSIONS)) {
      const [requested, limit, used] = [
        amountOf(size, key),
        copy.spec.quota[key],
        amountOf(copy.status.globalUsage, key),
      ];
      if (limit === undefined || used + requested <= limit) continue;
      const quoted = (amount: bigint) => `"${formatQuantity(amount, key)}"`;
      return `requested ${name} ${quoted(requested)} would exceed current quota (quota/used ${quoted(limit)}/${quoted(used)})`;
    }
    return undefined;
  }

  /** The usage that the webhook goes by. */
  usageOnSeed(project: string): Amounts {
    return this.onSeed.find(({ spec }) => spec.subject.name === project)?.status.globalUsage ?? {};
  }
}
