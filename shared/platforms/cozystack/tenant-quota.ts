import { type Amounts, mask, parseAmounts, sum } from '../../domain/amounts.js';
import type { Cost } from '../../domain/cost/cost.js';
import { baselineOf } from '../../domain/decide/baseline.js';
import { EMPTY_LEDGER, parseLedger } from '../../domain/ledger.js';
import type { Owner, Quota } from '../../domain/quota.js';
import type { Metadata } from '../../kube/metadata.js';
import type { Tenant } from '../../quotas/quota-kind.js';

/**
 * A Cozystack tenant's `tenant-quota` is a budget for all namespaces below it that have none of their own. Where it is
 * shared, a controller gives each of them a `tenant-quota-allocated` of what the others leave, and undoes any edit.
 */
const BUDGET = 'tenant-quota';
const ROOT = 'tenant-root';

const CONTROLLER: Owner = {
  name: "Cozystack's tenant-quota controller",
  locked: 'OwnedElsewhere',
  advice: `It follows the nearest ${BUDGET}, in this namespace or one above. Run without --namespace to have that one leased.`,
};

export function withCozystackOwner(quota: Quota, { name, labels }: Metadata): Quota {
  const isAllocated =
    name === `${BUDGET}-allocated` && labels['quota.cozystack.io/managed-by'] === 'tenant-quota-controller';
  return isAllocated ? { ...quota, owner: CONTROLLER } : quota;
}

const isAllocated = ({ owner }: Quota) => owner === CONTROLLER;
const budgetOf = (tenant?: Tenant) => tenant?.quotas.find(({ ref }) => ref.name === BUDGET);

export const sharesBudget = ({ quotas }: Tenant): boolean => quotas.some(isAllocated);

/** Namespaces that share a budget. Its place is the namespace that has it, whose labels choose the policy. */
interface SharedBudget extends Tenant {
  /** The budgets of the tenants below, which come out of this one. */
  carvedOut: Amounts;
}

const isShared = (tenant: Tenant): tenant is SharedBudget => 'carvedOut' in tenant;

export const carvedOutOf = (tenant: Tenant): Cost =>
  isShared(tenant) ? [{ amounts: tenant.carvedOut, scopes: {} }] : [];

/** From all of a cluster's namespaces, the shared budget of each that has one, by namespace. */
export function sharedBudgets(tenants: readonly Tenant[]): Map<string, Tenant> {
  const byName = new Map(tenants.map((tenant) => [tenant.place.namespace, tenant]));
  const rootOf = (namespace: string | undefined): Tenant | undefined => {
    if (namespace === undefined) return undefined;
    return budgetOf(byName.get(namespace)) ? byName.get(namespace) : rootOf(parentOf(namespace));
  };

  const pools = new Map<Tenant, { members: Tenant[]; below: Quota[] }>();
  const poolOf = (root: Tenant) => {
    const pool = pools.get(root) ?? { members: [root], below: [] };
    pools.set(root, pool);
    return pool;
  };
  for (const tenant of tenants) {
    const above = rootOf(parentOf(tenant.place.namespace));
    const budget = budgetOf(tenant);
    if (above && budget) poolOf(above).below.push(budget);
    else if (above && sharesBudget(tenant)) poolOf(above).members.push(tenant);
  }

  const shared = new Map<string, Tenant>();
  for (const [root, { members, below }] of pools) {
    // Names alone prove nothing: without the controller, `tenant-a-b` is no part of `tenant-a`.
    if (!members.some(sharesBudget)) continue;
    const tenant = sharedBudget(root, members, below);
    for (const { place } of members) shared.set(place.namespace, tenant);
  }
  return shared;
}

/** `tenant-a-b` is below `tenant-a`, which is below `tenant-root`. */
function parentOf(namespace: string): string | undefined {
  if (namespace === ROOT || !namespace.startsWith('tenant-')) return undefined;
  const segments = namespace.split('-');
  return segments.length === 2 ? ROOT : segments.slice(0, -1).join('-');
}

function sharedBudget(root: Tenant, members: readonly Tenant[], below: readonly Quota[]): SharedBudget {
  const usage = members.map((member) => (budgetOf(member) ?? member.quotas.find(isAllocated))?.used ?? {});
  const taken = sum([...usage, ...below.map(({ limits }) => parseAmounts(limits))]);
  const quotas = members
    .flatMap((member) => member.quotas)
    .flatMap((quota) => {
      if (quota === budgetOf(root)) return { ...quota, used: mask(taken, quota.limits) };
      return quota.ledgerText === undefined ? [] : chargingNothing(quota);
    });
  // A lease of a tenant below takes room now, but is gone in the end.
  const baselines = below.map((quota) => baselineOf(quota, parseLedger(quota.ledgerText) ?? EMPTY_LEDGER).texts);
  const carvedOut = sum(baselines.map(parseAmounts));
  return { ...root, quotas, members: members.map(({ place }) => place), carvedOut };
}

/** Any other quota charges one namespace alone, so it lends nothing here. A lease that it has from before still ends. */
function chargingNothing(quota: Quota): Quota {
  return { ...quota, scopes: [{ key: 'OwnNamespace', operator: 'Exists', values: [] }] };
}
