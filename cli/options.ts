import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { paint } from './terminal.js';

/** What the user typed to get here. kubectl runs its plugins by the name of their file. */
export const INVOKED_AS = basename(process.argv[1] ?? '').startsWith('kubectl-')
  ? 'kubectl quota-surge'
  : 'quota-surge';

export interface OutputOptions {
  output?: 'json';
}

const EXAMPLES = new WeakMap<Command, readonly string[]>();

export function withConfigOption(command: Command): Command {
  return command.option('--config <file>', 'the configuration, as YAML or JSON');
}

export function withClusterOptions(command: Command): Command {
  return withConfigOption(command)
    .option('--kubeconfig <file>', 'the kubeconfig (default: $KUBECONFIG, or ~/.kube/config)')
    .option('--context <name>', 'the kubeconfig context (default: the current one)')
    .option('-n, --namespace <name>', 'the namespace', parseNamespace);
}

export function withAllNamespacesOption(command: Command): Command {
  return command.addOption(
    new Option('-A, --all-namespaces', "every namespace (default: the context's)").conflicts('namespace'),
  );
}

export function withExamples(command: Command, ...examples: string[]): Command {
  EXAMPLES.set(command, examples);
  const lines = examples.map((example) => `  ${example.replace(/(?<=^|[|&] )quota-surge(?= )/g, INVOKED_AS)}`);
  return command.addHelpText('after', () => `\n${paint('bold', 'Examples:')}\n${lines.join('\n')}`);
}

export const getExamples = (command: Command): readonly string[] => EXAMPLES.get(command) ?? [];

export function withOutputOption(command: Command): Command {
  return command.addOption(new Option('-o, --output <format>', 'print for programs').choices(['json']));
}

/** An empty name, as an unset shell variable gives, would otherwise stand for every namespace. */
function parseNamespace(name: string): string {
  if (/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name)) return name;
  throw new InvalidArgumentError('A namespace has 1 to 63 lower-case letters, digits and hyphens.');
}
