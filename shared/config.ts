import { z } from 'zod';
import { accessShape, checkAccess, stackShape } from './aws-config.js';
import { mapValues } from './domain/amounts.js';
import { policySchema, switchSchema } from './domain/policy.js';
import { durationSchema, MINUTE_MS } from './domain/time.js';
import { InputError } from './errors.js';
import { markNodesSchema } from './node-labels/node-labels.js';
import { kubermaticSchema } from './platforms/kubermatic/config.js';
import { PLATFORMS } from './platforms/platforms.js';

/** The longest that SQS delays a message. Sweeps and rechecks are delayed messages. */
const MAX_INTERVAL_MS = 15 * MINUTE_MS;

const NAMESPACE = 'use the name of a namespace';

const clusterSchema = z
  .strictObject({
    name: z.string('give the cluster a name').min(1).max(253),
    /** The kubeconfig context that the CLI uses. By default it is the cluster's name. */
    context: z.string().optional(),
    ...accessShape,
    kubermatic: kubermaticSchema.optional(),
    markNodes: markNodesSchema,
  })
  .superRefine(checkAccess);

export type Cluster = z.infer<typeof clusterSchema>;

function checkReferences(clusters: readonly Cluster[], context: z.RefinementCtx): void {
  const names = clusters.map(({ name }) => name);
  clusters.forEach(({ name, kubermatic, markNodes }, index) => {
    const refuse = (message: string, ...path: string[]) =>
      context.addIssue({ code: 'custom', path: [index, ...path], message });
    const mustExist = (named: string, ...path: string[]) =>
      names.includes(named) ||
      refuse(`no cluster is named ${named}; add it, or use one of ${names.join(', ')}`, ...path);
    if (names.indexOf(name) < index) refuse('use each name once', 'name');
    if (kubermatic) mustExist(kubermatic.master, 'kubermatic', 'master');
    if (typeof markNodes === 'object') mustExist(markNodes.cluster, 'markNodes', 'cluster');
  });
}

const configSchema = z
  .strictObject({
    sweepInterval: durationSchema(MAX_INTERVAL_MS).prefault('30s'),
    recheckInterval: durationSchema(MAX_INTERVAL_MS).prefault('2s'),
    policies: z.array(policySchema).prefault([{}]),
    clusters: z.array(clusterSchema).superRefine(checkReferences).default([]),
    kinds: z.strictObject(mapValues(PLATFORMS, () => switchSchema.optional())).default({}),
    ledgerNamespace: z
      .string(NAMESPACE)
      .regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, NAMESPACE)
      .refine((name) => !/^(default$|kube-)/.test(name), 'use a namespace of its own')
      .default('quota-surge'),
    ...stackShape,
  })
  .refine(({ kinds, clusters }) => kinds.kubermatic !== false || !clusters.some(({ kubermatic }) => kubermatic), {
    path: ['kinds', 'kubermatic'],
    error: 'a cluster has a kubermatic setting; remove that, or leave this on',
  })
  .transform(({ sweepInterval, recheckInterval, ...config }) => ({
    ...config,
    sweepIntervalMs: sweepInterval,
    recheckIntervalMs: recheckInterval,
  }));

export type Settings = z.input<typeof configSchema>;
export type Config = z.infer<typeof configSchema>;

export function parseConfig(settings: unknown, source: string): Config {
  const parsed = configSchema.safeParse(settings, { error: explainUnknownKey });
  if (parsed.success) return parsed.data;
  throw configError(
    source,
    parsed.error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || 'top level'}: ${message}`),
  );
}

export function assertSettings(settings: unknown, source: string): asserts settings is Settings {
  parseConfig(settings, source);
}

export function configError(source: string, problems: readonly string[]): InputError {
  return new InputError([`${source} is not a valid configuration:`, ...problems].join('\n  '));
}

function explainUnknownKey(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'unrecognized_keys' || !(issue.inst instanceof z.ZodObject)) return undefined;
  return `unknown key ${issue.keys.join(', ')}; the keys here are ${Object.keys(issue.inst.shape).join(', ')}`;
}
