import { Command } from 'commander';
import { loadConfig } from '../../shared/read-settings.js';
import { type ClusterOptions, type Connection, connected } from '../connect.js';
import { withClusterOptions, withExamples, withOutputOption } from '../options.js';
import { plan } from '../plan/plan.js';
import { planLines } from '../plan/plan-lines.js';
import { printReport } from '../terminal.js';

interface PlanOptions extends ClusterOptions {
  filename: string[];
  live?: boolean;
  output?: 'json';
}

export function planCommand(): Command {
  const command = new Command('plan')
    .description('say from manifests whether each rollout fits, needs a lease, or would be refused')
    .requiredOption('-f, --filename <path...>', 'YAML or JSON files, folders of them, or - for standard input')
    .option('--live', 'take quotas, LimitRanges, neighbours and running replicas from the cluster')
    .action(runPlan);
  return withExamples(
    withOutputOption(withClusterOptions(command)),
    'quota-surge plan -f manifests/',
    'helm template ./chart | quota-surge plan -f quota.yaml -f - -n shop',
    'kustomize build overlays/prod | quota-surge plan --live -f - -o json',
  );
}

function runPlan(options: PlanOptions): Promise<void> {
  return options.live
    ? connected({ ...options, namespace: undefined }, (live) => report(options, live))
    : report(options);
}

async function report(options: PlanOptions, live?: Connection): Promise<void> {
  const config = live?.clients.config ?? (await loadConfig(options.config));
  const namespace = options.namespace ?? live?.namespace ?? 'default';
  const planned = await plan({ paths: options.filename, namespace, config, live });
  printReport(options.output, planned, () => planLines(planned));
  if (planned.workloads.some(({ outcome }) => outcome === 'refused')) process.exitCode = 1;
}
