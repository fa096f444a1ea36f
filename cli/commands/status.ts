import { formatAmounts, mask } from '../../shared/domain/amounts.js';
import { spentMs } from '../../shared/domain/budget.js';
import { formatDuration, SECOND_MS } from '../../shared/domain/time.js';
import { describeAdded, describeLimitChanges, leaseReport, timeLeft } from '../leases/lease-report.js';
import {
  describeNoLeases,
  describeUnreadableLedger,
  findQuotas,
  isInScope,
  type Scope,
  withScope,
} from '../leases/scope.js';
import { wayReport } from '../leases/way-report.js';
import type { CommonOptions } from '../options.js';
import { CliCommand } from '../options.js';
import { previewQuota, type QuotaState } from '../preview.js';
import { counted, paint, printable, printFaults, printReport, printWarning, table } from '../terminal.js';
import { slashName } from '../workload-name.js';

export const statusCommand = () =>
  new CliCommand('status')
    .description('list open leases, the way each quota is raised, the budget used and overdrawn quotas')
    .clusterOptions()
    .allNamespacesOption()
    .outputOption()
    .addExamples('quota-surge status -n team-a', 'quota-surge status -A -o json')
    .action(status);

function status(options: CommonOptions): Promise<void> {
  return withScope(options, options.allNamespaces ?? false, async (scope) => {
    const report = await readStatus(scope);
    printReport(options.output, report, () => statusLines(report, scope));
    printFaults(report.faults);
  });
}

type Status = Awaited<ReturnType<typeof readStatus>>;

/** For one namespace it shows every quota. For all namespaces, it shows only those with a ledger. */
async function readStatus(scope: Scope) {
  const { config, namespace } = scope.clients;
  const { quotas, faults, warnings, recordsReadable } = await findQuotas(scope, { withLabels: true });
  for (const warning of warnings) printWarning(warning);
  const states = quotas
    .filter(({ ledgerText }) => namespace || ledgerText !== undefined)
    .flatMap((quota) => previewQuota(quota, config.policies).quotas);
  for (const quota of states.filter(({ isLedgerReadable }) => !isLedgerReadable)) {
    const { message, fix } = describeUnreadableLedger(quota);
    printWarning(`${message} ${fix}`);
  }
  const leases = states.flatMap((quota) =>
    quota.leases.filter(({ workload }) => isInScope(scope, workload, quota)).map((lease) => leaseReport(lease, quota)),
  );
  return { leases, quotas: states.map(quotaReport), faults, recordsReadable };
}

function quotaReport(quota: QuotaState) {
  const { ref, limits, used, ledger, isLedgerReadable, baselineTexts, overdrawn, policy, isDeleted = false } = quota;
  return {
    ...ref,
    mode: policy?.mode ?? null,
    baseline: baselineTexts,
    limits,
    used: formatAmounts(mask(used, limits)),
    overdrawn: formatAmounts(overdrawn),
    budgetUsedSeconds: Math.round(spentMs(ledger.spent, Date.now()) / SECOND_MS),
    budgetSeconds: policy ? policy.dailyBudgetMs / SECOND_MS : null,
    unpublishedEvents: ledger.outbox.length,
    ledgerReadable: isLedgerReadable,
    deleted: isDeleted,
    ...wayReport(quota),
  };
}

function statusLines({ leases, quotas, faults, recordsReadable }: Status, scope: Scope): string[] {
  const hidden = [...(scope.clusters.length > 1 ? [] : ['CLUSTER']), ...(scope.clients.namespace ? ['NAMESPACE'] : [])];
  const leaseRows = leases.map((lease) => [
    ...[lease.cluster, lease.namespace, lease.id, slashName(lease.workload), lease.quota, lease.way].map(printable),
    printable(describeAdded(lease.added)),
    lease.secondsLeft < 0 ? paint('red', timeLeft(lease)) : timeLeft(lease),
  ]);
  const quotaRows = quotas.map((quota) => [
    ...[quota.cluster, quota.namespace ?? '-', quota.name, quota.mode ?? 'none'].map(printable),
    [quota.budgetUsedSeconds, quota.budgetSeconds]
      .flatMap((each) => (each === null ? [] : formatDuration(each * SECOND_MS)))
      .join(' of '),
    describeState(quota),
    printable(`${quota.way}: ${quota.whyThatWay}`),
  ]);
  const none =
    faults.length > 0 ? 'No open leases in the quotas that could be read.' : describeNoLeases(scope, recordsReadable);
  return [
    ...(leases.length > 0
      ? table(['CLUSTER', 'NAMESPACE', 'LEASE', 'WORKLOAD', 'QUOTA', 'WAY', 'ADDS', 'TIME'], leaseRows, hidden)
      : [printable(none)]),
    ...(quotas.length > 0
      ? ['', ...table(['CLUSTER', 'NAMESPACE', 'QUOTA', 'POLICY', 'BUDGET USED', 'STATE', 'WAY'], quotaRows, hidden)]
      : []),
  ];
}

function describeState(quota: Status['quotas'][number]): string {
  const { ledgerReadable, baseline, limits, overdrawn, unpublishedEvents } = quota;
  if (!ledgerReadable) return paint('red', 'ledger unreadable');
  const raised = describeLimitChanges(baseline, limits).join(', ');
  const states = [
    quota.deleted && 'deleted',
    raised && paint('cyan', printable(`raised: ${raised}`)),
    Object.keys(overdrawn).length > 0 && paint('red', printable(`overdrawn by ${describeAdded(overdrawn)}`)),
    unpublishedEvents > 0 && paint('yellow', `${counted(unpublishedEvents, 'event')} unpublished`),
  ];
  return states.filter(Boolean).join('; ') || (quota.way === 'unknown' ? 'no spec lease' : 'at baseline');
}
