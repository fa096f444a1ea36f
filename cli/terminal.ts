import { stripVTControlCharacters, styleText } from 'node:util';

const MAX_TEXT_WIDTH = 110;

/** Text from a cluster or a file, with control and direction characters shown as escapes, so it cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export type Style = Parameters<typeof styleText>[0];

/** Colours text for a terminal. A pipe gets none, nor does anyone who sets NO_COLOR; FORCE_COLOR overrides both. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  const isColoured = FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY && !NO_COLOR && TERM !== 'dumb';
  return isColoured ? styleText(style, text, { validateStream: false }) : text;
}

/** Lays out columns as kubectl does, without the `hidden` ones. Text from a cluster must already be `printable`. */
export function table(headings: string[], body: readonly string[][], hidden: readonly string[] = []): string[] {
  const rows = [headings.map((heading) => paint('bold', heading)), ...body].map((row) =>
    row.filter((_, column) => !hidden.includes(headings[column] ?? '')),
  );
  const measure = (cell: string) => stripVTControlCharacters(cell).length;
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, measure(cell));
  const pad = (cell: string, column: number) => cell + ' '.repeat((widths[column] ?? 0) - measure(cell));
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

/** Prints text after a label. It is wrapped in a terminal, and kept on one line in a pipe, for grep. */
export function hanging(label: string, text: string): string[] {
  const indent = stripVTControlCharacters(label).length;
  const width = process.stdout.columns && Math.max(30, Math.min(process.stdout.columns, MAX_TEXT_WIDTH) - indent);
  const safe = printable(text);
  const lines = (width && safe.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g'))) || [safe];
  return lines.map((line, index) => (index === 0 ? label : ' '.repeat(indent)) + line);
}

export function field(name: string, ...texts: string[]): string[] {
  return texts.flatMap((text, index) => hanging(formatLabel(name, index), text));
}

export const formatLabel = (name: string, line: number) => paint('bold', (line === 0 ? `${name}:` : '').padEnd(14));

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Progress and warnings go to stderr, so that stdout holds the report alone. */
export function printProgress(text: string): void {
  console.error(paint('dim', printable(text), process.stderr));
}

export function printWarning(text: string): void {
  console.error(`${paint('yellow', 'warning:', process.stderr)} ${printable(text)}`);
}

export function printFaults(faults: readonly string[]): void {
  for (const fault of faults) printWarning(fault);
  if (faults.length > 0) process.exitCode = 1;
}

export function printReport(output: 'json' | undefined, report: object, lines: () => readonly string[]): void {
  const jsonLines = () => JSON.stringify(report, null, 2).split('\n').map(printable);
  process.stdout.write(`${(output === 'json' ? jsonLines() : lines()).join('\n')}\n`);
}
