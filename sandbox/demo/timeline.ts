import { stripVTControlCharacters } from 'node:util';
import { paint, printable, type Style } from '../../cli/terminal.js';

const VOICES = {
  you: 'cyan',
  kubernetes: 'blue',
  'quota-surge': 'magenta',
  trail: 'yellow',
  '': 'dim',
} satisfies Record<string, Style>;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const INDENT = ' '.repeat(22);

/** The demo's story, a line at a time. On a terminal, a last line shows what is being waited for. */
export class Timeline {
  private startedAtMs = Date.now();
  private waitingFor = '';
  private readonly isLive = process.stdout.isTTY && process.env.TERM !== 'dumb';
  private readonly animation = this.isLive ? setInterval(() => this.write([]), FRAME_MS).unref() : undefined;

  /** Starts a chapter. */
  heading(text: string): void {
    this.write(['', paint('bold', text)]);
  }

  /** `text` may come from a cluster. It is wrapped to the terminal's width. */
  say(voice: keyof typeof VOICES, text: string, style: Style = 'reset'): void {
    const width = Math.max(40, (process.stdout.columns || 110) - INDENT.length - 1);
    const lines = printable(text).match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
    this.write(lines.map((line, index) => (index === 0 ? this.prefix(voice) : INDENT) + paint(style, line)));
  }

  /** A line that is already painted, such as a gauge. */
  show(voice: keyof typeof VOICES, picture: string): void {
    this.write([this.prefix(voice) + picture]);
  }

  waitFor(what: string): void {
    this.waitingFor = what;
  }

  restartClock(): void {
    this.startedAtMs = Date.now();
  }

  end(...lines: string[]): void {
    clearInterval(this.animation);
    this.waitingFor = '';
    this.write(lines);
  }

  private prefix(voice: keyof typeof VOICES): string {
    const seconds = `${((Date.now() - this.startedAtMs) / 1000).toFixed(1)}s`;
    return `${paint('dim', seconds.padStart(7))}  ${paint(VOICES[voice], voice.padEnd(11))}  `;
  }

  private write(lines: readonly string[]): void {
    const text = lines.map((line) => `${line}\n`).join('');
    const frame = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length];
    const footer =
      this.waitingFor &&
      paint('dim', `      ${frame}  ${this.waitingFor}`.slice(0, (process.stdout.columns || 80) - 1));
    process.stdout.write(this.isLive ? `\r\x1b[2K${text}${footer}` : text);
  }
}

/** A cell for each unit: used, free, and lent on top of the owner's limit. */
export function gauge(
  { used, limit, baseline }: { used: number; limit: number; baseline: number },
  unit: string,
  width: number,
): string {
  const cells = Array.from({ length: Math.max(used, limit) }, (_, cell) =>
    paint(cell < baseline ? 'green' : 'magenta', cell < used ? '█' : '░'),
  ).join('');
  const padding = ' '.repeat(Math.max(0, width - stripVTControlCharacters(cells).length));
  return `${cells}${padding} ${used}/${limit} ${unit}`;
}
