import { z } from 'zod';
import { rightsByGroup } from '../../shared/clusters/rights.js';
import type { Config } from '../../shared/config.js';
import { describeAmounts, isZero } from '../../shared/domain/amounts.js';
import { parseLedger } from '../../shared/domain/ledger.js';
import { type Policy, policyFor } from '../../shared/domain/policy.js';
import type { Quota } from '../../shared/domain/quota.js';
import type { QuotaGroup } from '../../shared/domain/snapshot.js';
import { formatName } from '../../shared/domain/workload.js';
import type { ClusterClients } from '../../shared/kube/kube-client.js';
import { clusterWide } from '../../shared/kube/resources.js';
import { groupBy, uniqueBy } from '../../shared/maps.js';
import { enabledKinds, QUOTA_KINDS } from '../../shared/platforms/platforms.js';
import { QuotaFinder } from '../../shared/quotas/quota-finder.js';
import { quotaName, UNREADABLE_LEDGER_FIX } from '../leases/scope.js';
import { optInAdvice } from '../opt-in.js';
import { INVOKED_AS } from '../options.js';
import { previewQuota, type QuotaState } from '../preview.js';
import { counted } from '../terminal.js';
import { attempt, type Finding, fail, listed, pass, type Result, warn } from './finding.js';

const versionSchema = z.object({ gitVersion: z.string() });

/** The names that `identifyOwner` gives to an owner that it does not recognize. */
const UNKNOWN_OWNER = /^(The field manager |Its owner$)/;

export async function checkCluster(clients: ClusterClients, cluster: string, rbacFix: string): Promise<Finding[]> {
  const { config, namespace } = clients;
  const reachable = await attempt('api-server', async () => {
    const version = versionSchema.parse(await (await clients.client(cluster)).read('/version'));
    return pass(`The API server answers, and is ${version.gitVersion}.`);
  });
  if (reachable.some(({ result }) => result === 'fail')) return reachable;

  const rights = Object.keys(rightsByGroup(config)).map((group) => {
    const advice = `Checking the rights of ${group} needs the right to create subjectaccessreviews. Run this as a cluster admin.`;
    return attempt('rbac', () => checkRights(clients, cluster, group, rbacFix), advice);
  });
  const finder = new QuotaFinder(clients);
  const found = finder.findWithLabels(cluster, namespace).then(({ namespaces, quotas }) => {
    if (finder.unread[0]) throw finder.unread[0].error;
    return { namespaces, quotas: quotas.flatMap((quota) => previewQuota(quota, config.policies).quotas) };
  });
  const findings = await Promise.all([
    ...rights,
    attempt('namespaces', async () => checkOptIn(await found, cluster, clients)),
    attempt('quota-owners', async () => checkOwners((await found).quotas.filter(({ policy }) => policy))),
    attempt('ledgers', async () => [
      ...checkLedgers((await found).quotas, config),
      ...(await findStrandedLeases(clients, cluster)),
    ]),
  ]);
  return [...reachable, ...findings.flat()];
}

function checkOptIn(
  { namespaces, quotas }: { namespaces: QuotaGroup['namespaces']; quotas: readonly QuotaState[] },
  cluster: string,
  { config, namespace: only }: ClusterClients,
): Result[] {
  const served = new Map<string, Policy>();
  const serve = (name: string, policy?: Policy) => policy && (!only || name === only) && served.set(name, policy);
  for (const { namespace, labels } of namespaces) serve(namespace, policyFor(config.policies, labels));
  // A quota for other clusters' namespaces, such as a Kubermatic project's, is listed under its own name.
  for (const quota of quotas) {
    for (const each of quota.namespaces) {
      if (each.cluster === cluster) serve(each.namespace, quota.policy);
      else if (quota.ref.cluster === cluster) serve(quota.signalName, quota.policy);
    }
  }
  if (served.size === 0) {
    const message = only ? `Namespace ${only} has not opted in, or does not exist.` : 'No namespace has opted in.';
    return [fail(message, optInAdvice(config, { namespace: only ?? 'NAME' }))];
  }

  const results = [pass(`${counted(served.size, 'namespace')} opted in: ${listed([...served.keys()])}.`)];
  const observed = [...served].flatMap(([name, { mode }]) => (mode === 'observe' ? name : []));
  if (observed.length > 0) {
    const message = `No lease is granted in ${listed(observed)}: the policy only observes.`;
    results.push(warn(message, "Set the policy's mode to enforce when you are ready."));
  }
  const unselected = quotas.filter(
    (quota) => !quota.policy && quota.namespaces.some((each) => each.cluster === cluster && served.has(each.namespace)),
  );
  if (unselected.length === 0) return results;
  const message = `No policy selects quota ${listed(unselected.map(quotaName))}, so it can still block an opted-in namespace.`;
  const fix = "Give the opt-in labels to the quota's namespace, or to the quota itself if it is cluster-scoped.";
  return [...results, warn(message, fix)];
}

/** The functions do not read a kind that is switched off, so nothing would end a lease on it. */
async function findStrandedLeases(clients: ClusterClients, cluster: string): Promise<Result[]> {
  const enabled = enabledKinds(clients.config).quotaKinds.map(({ name }) => name);
  if (enabled.length === QUOTA_KINDS.length) return [];
  const finder = new QuotaFinder({ ...clients, config: { ...clients.config, kinds: {} } });
  return (await finder.findQuotas(cluster, clients.namespace))
    .filter(({ ref, ledgerText }) => !enabled.includes(ref.kind) && parseLedger(ledgerText)?.leases.length)
    .map((quota) =>
      fail(
        `Quota ${quotaName(quota)} has a lease that cannot end, because its kind is switched off.`,
        `Switch it on in kinds, then run: ${INVOKED_AS} revoke --all`,
      ),
    );
}

function checkOwners(quotas: readonly Quota[]): Result[] {
  const owned = quotas.filter(({ owner }) => !UNKNOWN_OWNER.test(owner.name));
  if (owned.length === 0) return [pass(`No known controller owns an opted-in quota (${quotas.length} checked).`)];
  return [...groupBy(owned, ({ owner }) => owner.advice).values()].map((same) => {
    const { name, advice, locked } = same[0].owner;
    const names = listed(same.map(quotaName));
    return locked
      ? fail(`${name} owns quota ${names} and allows no edit, so no lease can raise it.`, advice)
      : warn(`${name} manages quota ${names}, and may set a leased limit back.`, advice);
  });
}

function checkLedgers(quotas: readonly QuotaState[], { sweepIntervalMs }: Config): Result[] {
  const problems = quotas.flatMap((quota): Result[] => {
    const { ledger, overdrawn } = quota;
    if (!quota.isLedgerReadable)
      return [fail(`The ledger of quota ${quotaName(quota)} cannot be read.`, UNREADABLE_LEDGER_FIX)];
    const overdue = ledger.leases
      .filter(({ expiresAt }) => Date.parse(expiresAt) + sweepIntervalMs < Date.now())
      .map(({ id, workload }) =>
        fail(
          `The lease of ${formatName(workload)} on quota ${quotaName(quota)} is past its deadline, so quota-surge is not running or cannot write.`,
          `Get it running, or end the lease: ${INVOKED_AS} revoke ${id} -n ${workload.namespace}`,
        ),
      );
    if (isZero(overdrawn)) return overdue;
    const message = `Quota ${quotaName(quota)} is overdrawn by ${describeAmounts(overdrawn)} after a lease.`;
    return [...overdue, warn(message, 'Finish or undo the rollout, or raise the quota.')];
  });
  return problems.length > 0 ? problems : [pass('No lease is overdue, no quota overdrawn and no ledger damaged.')];
}

const ACCESS_REVIEWS = clusterWide('authorization.k8s.io/v1', 'SubjectAccessReview');

const reviewSchema = z.object({ status: z.object({ allowed: z.boolean() }) });

/** Asks the API server itself about each right, so it does not matter which roles grant them. */
async function checkRights(clients: ClusterClients, cluster: string, group: string, fix: string): Promise<Result> {
  const { config, namespace } = clients;
  const client = await clients.client(cluster);
  const rights = rightsByGroup(config)[group] ?? [];
  const checks = rights.flatMap(
    ({ resource: { group, plural, clusterScoped }, subresource, verbs, isOptional, namespace: only = namespace }) =>
      verbs.map((verb) => ({
        right: `${verb} ${plural}${group && `.${group}`}${subresource ? `/${subresource}` : ''}`,
        resourceAttributes: {
          verb,
          group,
          resource: plural,
          subresource,
          namespace: clusterScoped ? undefined : only,
        },
        isOptional,
      })),
  );
  const questions = uniqueBy(checks, ({ right }) => right);
  const groups = [group, 'system:authenticated'];
  const answers = await Promise.all(
    questions.map(({ resourceAttributes }) =>
      client.create(ACCESS_REVIEWS, {}, { spec: { groups, resourceAttributes } }),
    ),
  );
  const missing = questions.filter((_, index) => !reviewSchema.parse(answers[index]).status.allowed);
  if (missing.length === 0) return pass(`Group ${group} has its ${counted(questions.length, 'right')}.`);
  if (missing.length === questions.length) return fail(`Group ${group} has none of its rights.`, fix);
  const message = `Group ${group} may not ${missing.map(({ right }) => right).join(', ')}.`;
  if (missing.some(({ isOptional }) => !isOptional)) return fail(message, fix);
  return warn(`${message} Everything else works, but quotas of those kinds get no leases.`, fix);
}
