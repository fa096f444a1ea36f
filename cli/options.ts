import { basename } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { DNS_LABEL } from '../shared/domain/namespace-ref.js';
import { paint } from './terminal.js';

/** kubectl runs a plugin by its file name, `kubectl-quota_surge`. */
export const INVOKED_AS = basename(process.argv[1] ?? '').startsWith('kubectl-')
  ? 'kubectl quota-surge'
  : 'quota-surge';

export interface CommonOptions {
  config?: string;
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  allNamespaces?: boolean;
  output?: 'json';
}

export class CliCommand extends Command {
  examples: readonly string[] = [];

  configOption(): this {
    return this.option('--config <file>', 'the configuration, as YAML or JSON');
  }

  clusterOptions(): this {
    // An empty name, as an unset shell variable gives, would otherwise stand for every namespace.
    const name = z.string().regex(DNS_LABEL);
    const parseName = parseWith(name, 'A namespace has 1 to 63 lower-case letters, digits and hyphens.');
    return this.configOption()
      .option('--kubeconfig <file>', 'the kubeconfig (default: $KUBECONFIG, or ~/.kube/config)')
      .option('--context <name>', 'the kubeconfig context (default: the current one)')
      .option('-n, --namespace <name>', 'the namespace', parseName);
  }

  allNamespacesOption(): this {
    return this.addOption(
      new Option('-A, --all-namespaces', "every namespace (default: the context's)").conflicts('namespace'),
    );
  }

  outputOption(): this {
    return this.addOption(new Option('-o, --output <format>', 'print machine-readable output').choices(['json']));
  }

  addExamples(...examples: string[]): this {
    this.examples = examples;
    const lines = examples.map((example) => `  ${example.replace(/(?<=^|[|&] )quota-surge(?= )/g, INVOKED_AS)}`);
    return this.addHelpText('after', () => `\n${paint('bold', 'Examples:')}\n${lines.join('\n')}`);
  }
}

export function parseWith<T>(schema: z.ZodType<T>, advice: string): (text: string) => T {
  return (text) => {
    const parsed = schema.safeParse(text);
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(advice);
  };
}
