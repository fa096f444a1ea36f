import type { Config } from '../../shared/config.js';
import { asError } from '../../shared/errors.js';
import { loadConfig } from '../../shared/read-settings.js';
import { checkCluster } from '../check/cluster-checks.js';
import { checkLines, type Section } from '../check/finding.js';
import { withScope } from '../leases/scope.js';
import { CliCommand, type CommonOptions, INVOKED_AS } from '../options.js';
import { printReport } from '../terminal.js';

interface CheckOptions extends CommonOptions {
  stack?: string;
}

export const checkCommand = () =>
  new CliCommand('check')
    .summary('check every prerequisite, and say how to fix what fails')
    .description('check every prerequisite, for all namespaces or the one that -n names, and say how to fix what fails')
    .clusterOptions()
    .outputOption()
    .option('--stack <name>', 'check this CloudFormation stack too')
    .addExamples('quota-surge check', 'quota-surge check --stack QuotaSurge --config quota-surge.yaml')
    .action(check);

async function check(options: CheckOptions): Promise<void> {
  const config = await loadConfig(options.config);
  const sections = options.stack ? await checkWithStack(options.stack, config, options) : await checkClusters(options);
  const passed = sections.every(({ findings }) => findings.every(({ result }) => result !== 'fail'));
  printReport(options.output, { passed, sections }, () => checkLines(sections));
  if (!passed) process.exitCode = 1;
}

/** The stack can be checked without a kubeconfig, so here a missing one is only a failed check. */
async function checkWithStack(stack: string, config: Config, options: CheckOptions): Promise<Section[]> {
  const { checkStack } = await import('../stack/stack-checks.js');
  const [clusters, findings] = await Promise.all([
    checkClusters(options).catch((error: unknown): Section[] => [
      { title: 'Cluster', findings: [{ check: 'kubeconfig', result: 'fail', message: asError(error).message }] },
    ]),
    checkStack(stack, config),
  ]);
  return [...clusters, { title: `Stack ${stack}`, findings }];
}

function checkClusters(options: CheckOptions): Promise<Section[]> {
  return withScope(options, true, ({ clients, clusters }) => {
    const rbac = `${INVOKED_AS} rbac${options.config ? ` --config ${options.config}` : ''}`;
    const checked = clients.config.clusters.filter(({ name }) => clusters.includes(name));
    return Promise.all(
      checked.map(async ({ name, context = name }) => ({
        title: `Cluster ${name}`,
        findings: await checkCluster(clients, name, `${rbac} | kubectl --context ${context} apply -f -`),
      })),
    );
  });
}
