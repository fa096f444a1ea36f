import { InputError } from '../../shared/errors.js';
import { loadConfig } from '../../shared/read-settings.js';
import { readCurrentContext } from '../connect.js';
import type { CommonOptions } from '../options.js';
import { CliCommand } from '../options.js';
import { hanging, printReport } from '../terminal.js';

interface NotifyOptions extends CommonOptions {
  stack?: string;
  cluster?: string;
}

export const notifyCommand = () =>
  new CliCommand('notify')
    .description('ask the deployed stack to evaluate a namespace now')
    .option('--stack <name>', "the CloudFormation stack (default: the configuration's stackName)")
    .option('--cluster <name>', "the cluster's name in the stack, if it serves several")
    .clusterOptions()
    .outputOption()
    .addExamples(
      'quota-surge notify --stack QuotaSurge -n team-a',
      'kubectl apply -f web.yaml && quota-surge notify && quota-surge explain deploy/web --wait',
    )
    .action(notify);

async function notify(options: NotifyOptions): Promise<void> {
  const { stackName, clusters } = await loadConfig(options.config);
  const current = readCurrentContext(options);
  const namespace = options.namespace ?? current?.namespace;
  if (!namespace) throw new InputError('There is no kubeconfig context to take a namespace from. Pass -n.');
  const configured = clusters.find(({ name, context = name }) => context === current?.name)?.name;

  const { readStack, requestEvaluation } = await import('../stack/stack.js');
  const stack = await readStack(options.stack ?? stackName);
  const names = stack.clusters.map(({ name }) => name);
  const cluster = options.cluster ?? configured ?? names.find((name) => name === current?.name || names.length === 1);
  if (!cluster || !names.includes(cluster))
    throw new InputError(`Pass --cluster with one that stack ${stack.name} serves: ${names.join(', ')}.`);
  const eventId = await requestEvaluation(stack, { cluster, namespace });
  printReport(options.output, { stack: stack.name, cluster, namespace, eventId }, () =>
    hanging('', `Asked stack ${stack.name} to evaluate namespace ${namespace} of cluster ${cluster}.`),
  );
}
