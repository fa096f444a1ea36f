import {
  amountOf,
  describeAmounts,
  isZero,
  parseAmounts,
  subtractNonNegative,
  sum,
  times,
} from '../../shared/domain/amounts.js';
import { type Charge, type Cost, costIn } from '../../shared/domain/cost/cost.js';
import type { Claim } from '../../shared/domain/decide/claim.js';
import { decide } from '../../shared/domain/decide/decide.js';
import { refuseRollout } from '../../shared/domain/decide/refuse-rollout.js';
import type { Verdict } from '../../shared/domain/decide/verdict.js';
import { OPT_IN_LABEL, type Policy, policyFor, policySchema } from '../../shared/domain/policy.js';
import { formatQuantity } from '../../shared/domain/quantity.js';
import type { Explanation } from '../../shared/domain/reasons.js';
import { nameOf, type Workload } from '../../shared/domain/workload.js';
import type { Tenancy } from './tenancy.js';
import type { Warning } from './yaml-documents.js';

/** What would happen if one workload rolled while the others stood still. */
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

/** Asks `decide` about each workload. The rest of the namespace goes in as a sum, so the time grows with their number. */
export function forecast(tenancy: Tenancy, policies: readonly Policy[], nowMs: number): Forecast[] {
  const { place, quotas, planned, unsettled } = tenancy;
  const policy = assumedPolicy(tenancy, policies);
  const steadyCost = ({ replicaCost, replicas }: Workload, sign: number): Cost =>
    replicaCost.map(({ amounts, scopes }) => ({ scopes, amounts: times(amounts, sign * replicas) }));
  const total = totalByScopes([...tenancy.others, ...planned.flatMap((workload) => steadyCost(workload, 1))]);
  const keys = quotas.flatMap(({ limits }) => Object.keys(limits));

  return planned.flatMap((written) => {
    const outdated = written.state === 'nonSurging' ? [] : written.outdated;
    const workload: Workload = {
      ...written,
      outdated,
      state: 'rolling',
      startedAtMs: nowMs,
      waiting: false,
      denial: undefined,
    };
    const bystanders = { cost: [...total, ...steadyCost(workload, -1)], keys };
    const snapshot = { place, labels: {}, quotas, workloads: [...unsettled, workload], bystanders, unread: [] };
    const verdict = decide(snapshot, [policy], nowMs).verdicts.find((each) => each.workload === workload);
    return verdict ? forecastOf(verdict, policy) : [];
  });
}

/** Keys that claims and bare pods exceed by themselves. No rollout is refused for those, but the objects will be. */
export function overruns({ place, quotas, others }: Tenancy): Warning[] {
  return quotas.flatMap((quota) => {
    const over = subtractNonNegative(costIn(quota, others), parseAmounts(quota.limits));
    const message = `Claims and pods that no workload here makes exceed quota ${quota.ref.name} by ${describeAmounts(over)}.`;
    return isZero(over) ? [] : { at: `namespace ${place.namespace}`, message };
  });
}

/** The policy that the namespace would have with the opt-in label, or else the first, and enforced. */
function assumedPolicy({ labels }: Tenancy, policies: readonly Policy[]): Policy {
  const policy = policyFor(policies, { ...labels, [OPT_IN_LABEL]: 'true' }) ?? policies[0] ?? policySchema.parse({});
  return { ...policy, mode: 'enforce', namespaceSelector: { matchLabels: {}, matchExpressions: [] } };
}

function totalByScopes(cost: Cost): Cost {
  const totals = new Map<string, Charge>();
  for (const { amounts, scopes } of cost) {
    const key = JSON.stringify(Object.entries(scopes));
    totals.set(key, { scopes, amounts: sum([totals.get(key)?.amounts ?? {}, amounts]) });
  }
  return [...totals.values()];
}

function forecastOf(verdict: Verdict, policy: Policy): Forecast {
  const { workload, claims } = verdict;
  const { namespace, kind, name } = workload.ref;
  const about = { namespace, kind, name, replicas: workload.replicas };
  const refusal =
    invalidPod(workload) ?? (verdict.outcome === 'refused' ? verdict.refusal : refusedWithRoom(verdict, policy));
  const keys = claims.flatMap((claim) => keysOf(claim, !refusal));
  if (refusal) return { ...about, outcome: 'refused', reason: refusal.reason, message: refusal.message, keys };
  return { ...about, outcome: keys.some(({ lease }) => lease) ? 'needs-lease' : 'fits', keys };
}

/** Most often a request that is above the limit which a LimitRange fills in. */
function invalidPod({ replicaCost: [pod], ref }: Workload): Explanation | undefined {
  const isAbove = (name: string) =>
    pod &&
    !pod.unspecified?.includes(`limits.${name}`) &&
    amountOf(pod.amounts, `limits.${name}`) > 0n &&
    amountOf(pod.amounts, name) > amountOf(pod.amounts, `limits.${name}`);
  const name = ['cpu', 'memory'].find(isAbove);
  if (!name) return undefined;
  const message = `The pods of ${nameOf(ref)} request more ${name} than their limit, so the API server rejects them. Set a limit that is no lower.`;
  return { reason: 'NotAQuotaDenial', message };
}

/** Live, this one shows as a denial however much room there is. Here there is no denial to go by. */
function refusedWithRoom({ workload, claims }: Verdict, policy: Policy): Explanation | undefined {
  const refusal = workload.replicas > 0 ? refuseRollout(workload, claims, policy) : undefined;
  return refusal?.reason === 'ResourceNotSpecified' ? refusal : undefined;
}

function keysOf({ tally: { account }, share, peak, added }: Claim, isGranted: boolean): KeyForecast[] {
  const others = subtractNonNegative(account.end, share.end);
  return Object.keys(share.cost)
    .sort()
    .map((key) => ({
      quota: account.quota.ref.name,
      key,
      steady: formatQuantity(amountOf(share.end, key), key),
      peak: formatQuantity(amountOf(peak, key), key),
      others: formatQuantity(amountOf(others, key), key),
      limit: account.baseline.texts[key] ?? '',
      ...(isGranted && amountOf(added, key) > 0n && { lease: formatQuantity(amountOf(added, key), key) }),
    }));
}
