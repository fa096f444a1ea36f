import { z } from 'zod';
import { describeAmounts, isZero, parseAmounts, subtractNonNegative, sum } from '../../shared/domain/amounts.js';
import { costIn } from '../../shared/domain/cost/cost.js';
import { formatName } from '../../shared/domain/workload.js';
import { PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import type { Forecast, PlannedNamespace } from './forecast.js';
import { isKind, type Manifest } from './manifests.js';
import type { Warning } from './yaml-documents.js';

const HOOKS = ['helm.sh/hook', 'argocd.argoproj.io/hook'];

const traitsSchema = z.object({
  metadata: z.object({
    annotations: z.record(z.string(), z.unknown()).optional(),
    ownerReferences: z.array(z.unknown()).optional(),
  }),
  spec: z
    .object({
      replicas: z.unknown().optional(),
      volumeClaimTemplates: z.unknown().optional(),
      template: z.unknown().optional(),
      jobTemplate: z.unknown().optional(),
    })
    .optional(),
});

const readTraits = ({ object }: Manifest) => traitsSchema.safeParse(object).data;

/** Skips pods, ReplicaSets and Jobs that have an owner, as in a cluster export, or that are short-lived hooks. */
export function isCounted(manifest: Manifest): boolean {
  const { ownerReferences = [], annotations = {} } = readTraits(manifest)?.metadata ?? {};
  const isTemporary = ownerReferences.length > 0 || HOOKS.some((hook) => hook in annotations);
  return !(isTemporary && ['Pod', 'ReplicaSet', 'Job'].includes(manifest.kind));
}

/** A DaemonSet has no replicas here if its number of nodes is not known. */
export function withUnknowns(forecast: Forecast): Forecast {
  const { kind, replicas, outcome, namespace, name } = forecast;
  if (kind !== 'DaemonSet' || replicas > 0 || outcome === 'refused') return forecast;
  const message = `Only a cluster that runs DaemonSet ${name} knows its number of nodes, so its pods are not counted.`;
  return { namespace, kind, name, replicas, outcome: 'unknown', message, keys: [] };
}

/**
 * Helm output often has no namespace while the quota has one. The plan would then pass only because no quota applies.
 */
export function findStrayQuotas(manifests: readonly Manifest[], forecasts: readonly Forecast[]): Warning[] {
  const unlimited = forecasts.find(({ keys, replicas }) => keys.length === 0 && replicas > 0);
  const inUse = new Set(forecasts.map(({ namespace }) => namespace));
  const stray = manifests.find((manifest) => isKind(RESOURCE_QUOTAS, manifest) && !inUse.has(manifest.namespace));
  if (!unlimited || !stray) return [];
  const message = `Quota ${stray.name} is in namespace ${stray.namespace}, which has no workload, and no quota charges ${formatName(unlimited)} in ${unlimited.namespace}. Is a namespace misspelt, or -n missing?`;
  return [{ at: stray.locate([]), message }];
}

/** Warns if claims and bare pods alone exceed a quota. No rollout is refused for that, but creating them will fail. */
export function findOverruns({ namespaceRef, quotas, others }: PlannedNamespace): Warning[] {
  return quotas.flatMap((quota) => {
    const over = subtractNonNegative(sum([costIn(quota, others), quota.reserved ?? {}]), parseAmounts(quota.limits));
    const message = `Claims and pods that no workload here makes exceed quota ${quota.ref.name} by ${describeAmounts(over)}.`;
    return isZero(over) ? [] : { at: `namespace ${namespaceRef.namespace}`, message };
  });
}

export function listCaveats(manifests: readonly Manifest[], forecasts: readonly Forecast[], isLive: boolean): string[] {
  const planned = new Set(forecasts.map(({ namespace, kind, name }) => `${namespace}/${kind}/${name}`));
  const isPlanned = ({ namespace, kind, name }: Manifest) => planned.has(`${namespace}/${kind}/${name}`);
  const about = (matches: (manifest: Manifest) => unknown, caveat: string) => {
    const [first, ...more] = manifests.filter(matches);
    return first ? [`${first.kind} ${first.name}${more.length > 0 ? ` and ${more.length} more` : ''}: ${caveat}`] : [];
  };
  const isScaled = (manifest: Manifest) => isPlanned(manifest) && !['DaemonSet', 'Job'].includes(manifest.kind);
  const makesPods = (manifest: Manifest) =>
    readTraits(manifest)?.spec?.template ?? readTraits(manifest)?.spec?.jobTemplate;

  return [
    'Each rollout is checked by itself, and as if its namespace had opted in.',
    ...(isLive
      ? about(
          (each) =>
            isKind(RESOURCE_QUOTAS, each) ||
            isKind(PODS, each) ||
            ['LimitRange', 'PersistentVolumeClaim'].includes(each.kind),
          "the cluster's version is used, not the manifest's.",
        )
      : [
          "Offline, only the files are read. Use --live to count injected sidecars, running replicas and other objects, and to see a quota's owner.",
          ...about(
            (each) => isScaled(each) && readTraits(each)?.spec?.replicas === undefined,
            'no replicas given, so 1 is assumed. An autoscaler may set more.',
          ),
        ]),
    ...about(
      (each) => readTraits(each)?.spec?.volumeClaimTemplates,
      'the claims that volumeClaimTemplates will make are not counted.',
    ),
    ...about(
      (each) => makesPods(each) && !isPlanned(each),
      'not planned, because a controller decides what it runs. Once it is in the cluster, use explain.',
    ),
  ];
}
