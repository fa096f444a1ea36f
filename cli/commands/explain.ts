import { Command, InvalidArgumentError, Option } from 'commander';
import { DAY_MS, durationSchema, formatDuration, MINUTE_MS } from '../../shared/domain/time.js';
import { InputError } from '../../shared/errors.js';
import { type ClusterOptions, connected } from '../connect.js';
import { buildExplanation, type Explanation } from '../explain/explanation.js';
import { explanationLines } from '../explain/explanation-lines.js';
import { follow, type Outcome } from '../explain/follow.js';
import { inspectWorkload } from '../explain/inspect-workload.js';
import { type OutputOptions, withClusterOptions, withExamples, withOutputOption } from '../options.js';
import { printReport, printWarning } from '../terminal.js';
import { parseWorkloadName, rollsOut, slashName } from '../workload-name.js';

interface ExplainOptions extends ClusterOptions, OutputOptions {
  wait?: boolean;
  timeout: number;
}

export function explainCommand(): Command {
  const timeout = new Option('--timeout <duration>', 'wait, and give up after this long')
    .argParser(parseTimeout)
    .default(30 * MINUTE_MS, '30m')
    .implies({ wait: true });
  const command = withOutputOption(withClusterOptions(new Command('explain')))
    .summary('say what holds a rollout up, and what to do')
    .description(
      'say what holds a rollout up, what quota-surge does about it, and what you can do; exit 1 if it takes a person to get it on. Pass the --config that is deployed, or the default policy is assumed',
    )
    .argument('<workload...>', 'KIND/NAME, as kubectl takes it')
    .option('--wait', 'follow the rollout, through outages of the API server; exit 0 only once it is complete')
    .addOption(timeout)
    .action(explain);
  return withExamples(
    command,
    'quota-surge explain deploy/web -n team-a',
    'quota-surge explain machinedeployment/workers -n kube-system --config quota-surge.yaml',
    'kubectl apply -f web.yaml && quota-surge explain deploy/web --wait --timeout 10m',
  );
}

function parseTimeout(text: string): number {
  const parsed = durationSchema(DAY_MS).safeParse(text);
  if (parsed.success) return parsed.data;
  throw new InvalidArgumentError('Use a duration from 1s to 24h, such as 90s or 10m.');
}

function explain(words: string[], options: ExplainOptions): Promise<void> {
  const target = parseWorkloadName(words);
  return connected(options, async (connection) => {
    const inspect = async () => {
      const seen = await inspectWorkload(connection, target);
      return seen && buildExplanation(seen, connection.clients.config);
    };
    const missing = () =>
      new InputError(
        `There is no ${target.kind} ${target.name} in namespace ${connection.namespace}. Check the name, -n and --context.`,
      );

    if (!options.wait) {
      const explanation = await inspect();
      if (!explanation) throw missing();
      print(explanation, options);
      if (explanation.needsAttention) process.exitCode = 1;
      return;
    }
    if (!rollsOut(target))
      throw new InputError(
        `A ${target.kind} never surges. Wait for ${slashName(target)} with kubectl rollout status or kubectl wait.`,
      );
    const ended = await follow(inspect, options.timeout);
    if (!ended) throw missing();
    print({ ...ended.last, outcome: ended.outcome }, options);
    if (ended.outcome !== 'complete') throw new Error(describeFailure(ended.outcome, options));
  });
}

function print(explanation: Explanation & { outcome?: Outcome }, { output }: ExplainOptions): void {
  printReport(output, explanation, () => explanationLines(explanation));
  for (const { kind, message } of explanation.unread) printWarning(`The figures leave out every ${kind}: ${message}`);
}

function describeFailure(outcome: Exclude<Outcome, 'complete'>, { timeout }: ExplainOptions): string {
  return {
    refused: 'The rollout cannot end as it is, and no lease can help it.',
    aborted: 'The rollout was aborted.',
    deleted: 'The workload was deleted. The report shows it as it was last seen.',
    timeout: `The rollout did not end within ${formatDuration(timeout)}.`,
  }[outcome];
}
