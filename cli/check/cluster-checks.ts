import { z } from 'zod';
import { rightsByGroup } from '../../shared/clusters/rights.js';
import type { Config } from '../../shared/config.js';
import { describeAmounts, isZero } from '../../shared/domain/amounts.js';
import { policyFor } from '../../shared/domain/policy.js';
import type { Quota } from '../../shared/domain/quota.js';
import { nameOf } from '../../shared/domain/workload.js';
import type { ClusterClients } from '../../shared/kube/cluster-clients.js';
import type { Tenant } from '../../shared/quotas/quota-kind.js';
import { QUOTA_KINDS } from '../../shared/quotas/quota-kinds.js';
import { accountOfQuota, quotaName, UNREADABLE_LEDGER_FIX } from '../leases/quota-alone.js';
import { findTenants } from '../leases/scope.js';
import { optInAdvice } from '../opt-in.js';
import { INVOKED_AS } from '../options.js';
import { counted } from '../terminal.js';
import { attempt, type Finding, fail, listed, pass, type Result, warn } from './finding.js';
import { checkRights } from './rbac-check.js';

const versionSchema = z.object({ gitVersion: z.string() });

/** How `ownerOf` names an owner that it knows nothing of. */
const UNKNOWN_OWNER = /^(The field manager |Its owner$)/;

export async function checkCluster(clients: ClusterClients, cluster: string, rbacFix: string): Promise<Finding[]> {
  const { config, namespace } = clients;
  const reachable = await attempt('api-server', async () => {
    const version = versionSchema.parse(await (await clients.client(cluster)).read('/version'));
    return pass(`The API server answers, and is ${version.gitVersion}.`);
  });
  if (reachable.some(({ result }) => result === 'fail')) return reachable;

  const client = await clients.client(cluster);
  const rights = Object.entries(rightsByGroup(config)).map(([group, rights]) =>
    attempt(
      'rbac',
      () => checkRights(client, { group, rights, namespace, fix: rbacFix }),
      `Checking the rights of ${group} takes the right to create subjectaccessreviews. Run this as a cluster admin.`,
    ),
  );
  const surveyed = Promise.all(QUOTA_KINDS.map((kind) => findTenants(clients, cluster, kind))).then((kinds) =>
    kinds.flat(),
  );
  const ofTenants = (check: string, judge: (tenants: Tenant[]) => Result[]) =>
    attempt(check, () => surveyed.then(judge));
  const served = (tenants: Tenant[]) => tenants.filter(({ labels }) => policyFor(config.policies, labels));
  const findings = await Promise.all([
    ...rights,
    ofTenants('namespaces', (tenants) => optedIn(served(tenants), clients)),
    ofTenants('quota-owners', (tenants) => owners(served(tenants).flatMap(({ quotas }) => quotas))),
    ofTenants('ledgers', (tenants) =>
      ledgers(
        tenants.flatMap(({ quotas }) => quotas),
        config,
      ),
    ),
  ]);
  return [...reachable, ...findings.flat()];
}

function optedIn(tenants: readonly Tenant[], { config, namespace }: ClusterClients): Result[] {
  if (tenants.length === 0) {
    const message = namespace
      ? `Namespace ${namespace} has not opted in, or does not exist.`
      : 'No namespace has opted in.';
    return [fail(message, optInAdvice(config, namespace ?? 'NAME'))];
  }
  const namesOf = (some: readonly Tenant[]) => [...new Set(some.map(({ place }) => place.namespace))];
  const observed = namesOf(tenants.filter(({ labels }) => policyFor(config.policies, labels)?.mode === 'observe'));
  return [
    pass(`${counted(namesOf(tenants).length, 'namespace')} opted in: ${listed(namesOf(tenants))}.`),
    ...(observed.length > 0
      ? [
          warn(
            `No lease is granted in ${listed(observed)}: the policy only observes.`,
            "Set the policy's mode to enforce when you are ready.",
          ),
        ]
      : []),
  ];
}

function owners(quotas: readonly Quota[]): Result[] {
  const owned = quotas.filter(({ owner }) => !UNKNOWN_OWNER.test(owner.name));
  if (owned.length === 0) return [pass(`No known controller owns an opted-in quota (${quotas.length} checked).`)];
  const distinct = new Map(owned.map(({ owner }) => [owner.advice, owner]));
  return [...distinct.values()].map(({ name, advice, locked }) => {
    const names = listed(owned.filter(({ owner }) => owner.advice === advice).map(quotaName));
    return locked
      ? fail(`${name} owns quota ${names} and allows no edit, so no lease can raise it.`, advice)
      : warn(`${name} manages quota ${names}, and may set a leased limit back.`, advice);
  });
}

function ledgers(quotas: readonly Quota[], { sweepIntervalMs }: Config): Result[] {
  const problems = quotas.map(accountOfQuota).flatMap(({ quota, readable, ledger, overdrawn }): Result[] => {
    if (!readable) return [fail(`The ledger of quota ${quotaName(quota)} cannot be read.`, UNREADABLE_LEDGER_FIX)];
    const overdue = ledger.leases
      .filter(({ expiresAt }) => Date.parse(expiresAt) + sweepIntervalMs < Date.now())
      .map(({ id, workload }) =>
        fail(
          `The lease of ${nameOf(workload)} on quota ${quotaName(quota)} is past its deadline, so quota-surge is not at work.`,
          `Get it running, or end the lease: ${INVOKED_AS} revoke ${id} -n ${workload.namespace}`,
        ),
      );
    if (isZero(overdrawn)) return overdue;
    const message = `Quota ${quotaName(quota)} is overdrawn by ${describeAmounts(overdrawn)} after a lease.`;
    return [...overdue, warn(message, 'Finish or undo the rollout, or raise the quota.')];
  });
  return problems.length > 0 ? problems : [pass('No lease is overdue, no quota overdrawn and no ledger damaged.')];
}
