import { Command } from 'commander';
import { type ClusterOptions, connected } from '../connect.js';
import { resolveScope } from '../leases/scope.js';
import { readStatus, statusLines } from '../leases/status-report.js';
import {
  type OutputOptions,
  withAllNamespacesOption,
  withClusterOptions,
  withExamples,
  withOutputOption,
} from '../options.js';
import { printReport, printWarning } from '../terminal.js';

interface StatusOptions extends ClusterOptions, OutputOptions {
  allNamespaces?: boolean;
}

export function statusCommand(): Command {
  const command = withOutputOption(withAllNamespacesOption(withClusterOptions(new Command('status'))))
    .description('list open leases, the budget used and overdrawn quotas')
    .action(status);
  return withExamples(command, 'quota-surge status -n team-a', 'quota-surge status -A -o json');
}

function status(options: StatusOptions): Promise<void> {
  const everywhere = options.allNamespaces ?? false;
  return connected({ ...options, everywhere }, async (connection) => {
    const scope = resolveScope(connection, options, everywhere);
    const report = await readStatus(scope);
    printReport(options.output, report, () => statusLines(report, scope));
    for (const fault of report.faults) printWarning(fault);
    if (report.faults.length > 0) process.exitCode = 1;
  });
}
