import { formatAmount, getAmount, subtractNonNegative, sum, times } from '../../shared/domain/amounts.js';
import type { Cost } from '../../shared/domain/cost/cost.js';
import { findUnspecifiedKeys } from '../../shared/domain/cost/cost.js';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import { OPT_IN_LABEL, type Policy, policyFor } from '../../shared/domain/policy.js';
import type { Quota } from '../../shared/domain/quota.js';
import type { Explanation } from '../../shared/domain/reasons.js';
import type { Labels } from '../../shared/domain/selector.js';
import type { Workload } from '../../shared/domain/workload.js';
import { formatName } from '../../shared/domain/workload.js';
import { groupBy } from '../../shared/maps.js';
import { type WayReport, wayReport } from '../leases/way-report.js';
import { preview, previewQuota, type SurgeRequest, selectingEverything, type Verdict } from '../preview.js';

/** What would happen if this workload alone rolled out. */
export interface Forecast extends Partial<Explanation> {
  namespace: string;
  kind: string;
  name: string;
  replicas: number;
  outcome: 'fits' | 'needs-lease' | 'refused' | 'unknown';
  keys: KeyForecast[];
}

/** `steady` and `peak` are the workload's own. `others` is what else counts against the key. */
type KeyForecast = Record<'quota' | 'key' | 'steady' | 'peak' | 'others' | 'limit', string> & { lease?: string };

/** Runs `decide` once per workload. The others are passed in as one sum, which keeps the total time linear. */
export function forecast(namespace: PlannedNamespace, policies: readonly Policy[]): Forecast[] {
  const { namespaceRef: origin, planned, inProgress } = namespace;
  const quotas = namespace.quotas.map((quota) => ({ ...quota, labels: {} }));
  const policy = pickPolicy(namespace, policies);
  const steadyCost = ({ replicaCost, replicas }: Workload, sign: number): Cost =>
    replicaCost.map(({ amounts, scopes }) => ({ scopes, amounts: times(amounts, sign * replicas) }));
  const total = totalByScopes([...namespace.others, ...planned.flatMap((workload) => steadyCost(workload, 1))]);
  const countedKeys = quotas.flatMap(({ limits }) => Object.keys(limits));
  // What a shared quota's other namespaces use is in its `reserved`.
  const elsewhere = quotas.flatMap(({ namespaces }) => namespaces.map((each) => ({ ...each, objects: [] })));

  return planned.flatMap((written) => {
    // Admission refuses a pod that leaves a limited resource out, however much room there is.
    const refusing = quotas.find(
      (quota) => written.replicas > 0 && findUnspecifiedKeys(quota, written.replicaCost).length > 0,
    );
    const workload: Workload = {
      ...written,
      outdated: written.state === 'nonSurging' ? [] : written.outdated,
      state: 'rolling',
      startedAtMs: Date.now(),
      waiting: refusing !== undefined,
      denial: refusing && { type: 'unspecified', quota: refusing.ref.name },
    };
    const rest = { objects: [], cost: [...total, ...steadyCost(workload, -1)], terminating: false };
    const group = { origin, namespaces: [{ ...origin, labels: {} }], quotas, readAtMs: Date.now(), unread: [] };
    const usage = {
      workloads: [...inProgress, workload],
      unownedUsage: [{ ...origin, objects: [rest] }, ...elsewhere],
      countedKeys,
    };
    const { verdicts } = preview({ ...group, ...usage, isComplete: true, mayHideDemand: false }, [policy]);
    return verdicts.filter((verdict) => verdict.workload === workload).map(buildForecast);
  });
}

export type QuotaForecast = WayReport & { namespace: string; name: string };

/** How a lease would raise each quota. */
export function forecastWays(planned: PlannedNamespace, policies: readonly Policy[]): QuotaForecast[] {
  const policy = pickPolicy(planned, policies);
  return planned.quotas
    .flatMap((quota) => previewQuota({ ...quota, labels: {} }, [policy]).quotas)
    .map((quota) => ({ namespace: planned.namespaceRef.namespace, name: quota.name, ...wayReport(quota) }));
}

/** The policy that the namespace would have with the opt-in label, or else the first one. */
function pickPolicy({ labels }: PlannedNamespace, policies: readonly Policy[]): Policy {
  const selected = policyFor(policies, { ...labels, [OPT_IN_LABEL]: 'true' }) ?? policies[0];
  return { ...selectingEverything(selected), mode: 'enforce' };
}

function totalByScopes(cost: Cost): Cost {
  const groups = [...groupBy(cost, ({ scopes }) => JSON.stringify(Object.entries(scopes))).values()];
  return groups.map((same) => ({ scopes: same[0].scopes, amounts: sum(same.map(({ amounts }) => amounts)) }));
}

function buildForecast(verdict: Verdict): Forecast {
  const { workload, requests } = verdict;
  const { namespace, kind, name } = workload.ref;
  const about = { namespace, kind, name, replicas: workload.replicas };
  const refusal = findInvalidPod(workload) ?? verdict.refusal;
  const keys = requests.flatMap((request) => forecastKeys(request, !refusal));
  if (refusal) return { ...about, outcome: 'refused', reason: refusal.reason, message: refusal.message, keys };
  return { ...about, outcome: keys.some(({ lease }) => lease) ? 'needs-lease' : 'fits', keys };
}

/** Usually caused by a request that is above a LimitRange's default limit. */
function findInvalidPod({ replicaCost: [pod], ref }: Workload): Explanation | undefined {
  const isAbove = (name: string) =>
    pod &&
    !pod.unspecified?.includes(`limits.${name}`) &&
    getAmount(pod.amounts, `limits.${name}`) > 0n &&
    getAmount(pod.amounts, name) > getAmount(pod.amounts, `limits.${name}`);
  const name = ['cpu', 'memory'].find(isAbove);
  if (!name) return undefined;
  const message = `The pods of ${formatName(ref)} request more ${name} than their limit, so the API server rejects them. Set a limit that is no lower.`;
  return { reason: 'NotAQuotaDenial', message };
}

function forecastKeys({ quota, replicaCost, final, peak, added }: SurgeRequest, isGranted: boolean): KeyForecast[] {
  const others = subtractNonNegative(quota.finalUsage, final);
  return Object.keys(replicaCost)
    .sort()
    .map((key) => ({
      quota: quota.name,
      key,
      steady: formatAmount(final, key),
      peak: formatAmount(peak, key),
      others: formatAmount(others, key),
      limit: quota.baselineTexts[key] ?? '',
      ...(isGranted && getAmount(added, key) > 0n && { lease: formatAmount(added, key) }),
    }));
}

/** A namespace as it will be once the manifests are applied. */
export interface PlannedNamespace {
  namespaceRef: NamespaceRef;
  labels: Labels;
  /** At their baselines. `reserved` has the live usage outside `planned` and `inProgress`. */
  quotas: readonly Quota[];
  /** The manifests' workloads. `outdated` has the replicas that each rollout replaces. */
  planned: readonly Workload[];
  /** Live workloads that are rolling or short of replicas. */
  inProgress: readonly Workload[];
  /** The manifests' own pods and claims. */
  others: Cost;
}
