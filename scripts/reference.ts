import type { Command } from 'commander';
import { CliCommand } from '../cli/options.js';
import { program } from '../cli/program.js';
import { REASONS } from '../shared/domain/reasons.js';

export const REGENERATE = 'npx tsx scripts/generate-reference.ts';

export function referencePages(): Record<string, string> {
  const page = (...blocks: string[]) => `${[`<!-- Generated: run \`${REGENERATE}\`. -->`, ...blocks].join('\n\n')}\n`;
  return { 'docs/commands.md': page(...commandBlocks()), 'docs/reasons.md': page(...reasonBlocks()) };
}

function commandBlocks(): string[] {
  const { commands } = program();
  const overview = commands.map((command) => [
    `[\`${command.name()}\`](#${command.name()})`,
    sentence(command.summary() || command.description()),
  ]);
  return [
    '# Commands',
    'Every command also runs as a kubectl plugin: `kubectl quota-surge explain deploy/web`.',
    table(['Command', 'What it does'], overview),
    "Reports go to stdout; progress and warnings go to stderr. Colour is off in a pipe or with `NO_COLOR`, and on with `FORCE_COLOR`. Without `-n`, the namespace is the context's, unless a command says otherwise. A kubeconfig's credential plugin gets no standard input, and 20 s to finish (2 minutes at a terminal). After a 401 the credentials are read again. `--stack` takes the AWS credentials and region from where the AWS CLI does, such as `AWS_PROFILE` and `AWS_REGION`.",
    table(
      ['Exit code', 'Meaning'],
      [
        ['0', 'Success.'],
        ['1', 'A refusal, a failed check, or a cluster or stack that could not be read.'],
        ['2', 'Bad usage or input.'],
      ],
    ),
    ...commands.flatMap(describeCommand),
  ];
}

function describeCommand(command: Command): string[] {
  const help = command.createHelp();
  const rows = [
    ...command.registeredArguments.map((argument) => [
      `\`${argument.name()}\``,
      sentence(help.argumentDescription(argument)),
    ]),
    ...command.options.map((option) => [`\`${option.flags}\``, sentence(help.optionDescription(option))]),
  ];
  return [
    `## ${command.name()}`,
    `\`${help.commandUsage(command)}\``,
    sentence(command.description()),
    ...(rows.length > 0 ? [table(['Argument or option', 'Meaning'], rows)] : []),
    ...(command instanceof CliCommand ? [['```sh', ...command.examples, '```'].join('\n')] : []),
  ];
}

function reasonBlocks(): string[] {
  return [
    '# Reason codes',
    'Trail events, Kubernetes Events, logs and the command line all use these codes. The message that comes with a code has the numbers, and says what to do. [Troubleshooting](troubleshooting.md) starts from the symptom.',
    table(
      ['Code', 'Meaning'],
      Object.entries(REASONS).map(([code, meaning]) => [`\`${code}\``, meaning]),
    ),
  ];
}

/** Padded as Biome formats a table. */
function table(headings: string[], rows: string[][]): string {
  const body = rows.map((row) => row.map((cell) => cell.replaceAll('|', '\\|')));
  const widths = headings.map((heading, column) =>
    Math.max(heading.length, ...body.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  return [headings, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
}

const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
