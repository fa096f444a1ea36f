import { Command } from 'commander';
import { InputError } from '../../shared/errors.js';
import { loadConfig } from '../../shared/read-settings.js';
import { type ClusterOptions, currentContext } from '../connect.js';
import { type OutputOptions, withClusterOptions, withExamples, withOutputOption } from '../options.js';
import { hanging, printReport } from '../terminal.js';

interface NotifyOptions extends ClusterOptions, OutputOptions {
  stack?: string;
  cluster?: string;
}

export function notifyCommand(): Command {
  const command = new Command('notify')
    .description('ask the deployed stack to evaluate a namespace now')
    .option('--stack <name>', "the CloudFormation stack (default: the configuration's stackName)")
    .option('--cluster <name>', "the cluster's name in the stack, if it serves several")
    .action(notify);
  return withExamples(
    withOutputOption(withClusterOptions(command)),
    'quota-surge notify --stack QuotaSurge -n team-a',
    'kubectl apply -f web.yaml && quota-surge notify && quota-surge explain deploy/web --wait',
  );
}

async function notify(options: NotifyOptions): Promise<void> {
  const { stackName, clusters } = await loadConfig(options.config);
  const current = currentContext(options);
  const namespace = options.namespace ?? current?.namespace;
  if (!namespace) throw new InputError('There is no kubeconfig context to take a namespace from. Pass -n.');
  const cluster = options.cluster ?? clusters.find(({ name, context = name }) => context === current?.name)?.name;

  const { requestEvaluation } = await import('../stack/request-evaluation.js');
  const sent = await requestEvaluation(options.stack ?? stackName, namespace, { cluster, context: current?.name });
  printReport(options.output, sent, () =>
    hanging('', `Asked stack ${sent.stack} to evaluate namespace ${namespace} of cluster ${sent.cluster}.`),
  );
}
