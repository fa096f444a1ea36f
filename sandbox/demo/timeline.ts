import { setTimeout as sleep } from 'node:timers/promises';
import { paint, printable, type Style } from '../../cli/terminal.js';

const SPEAKERS = {
  you: 'cyan',
  owner: 'green',
  kubernetes: 'blue',
  'quota-surge': 'magenta',
  trail: 'yellow',
  '': 'dim',
} as const;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const INDENT = ' '.repeat(22);

/** Prints the demo's progress. On a terminal, an extra last line shows what the demo is waiting for. */
export class Timeline {
  startedAtMs = Date.now();
  waitingFor = '';
  private readonly isLive = process.stdout.isTTY && process.env.TERM !== 'dumb';
  private readonly animation = this.isLive ? setInterval(() => this.write([]), FRAME_MS).unref() : undefined;

  heading(text: string): void {
    this.write(['', paint('bold', text)]);
  }

  /** `text` may come from a cluster. It is wrapped to the terminal's width. */
  say(speaker: keyof typeof SPEAKERS, text: string, style: Style = 'reset'): void {
    const width = Math.max(40, (process.stdout.columns || 110) - INDENT.length - 1);
    const lines = printable(text).match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
    this.write(lines.map((line, index) => (index === 0 ? this.prefix(speaker) : INDENT) + paint(style, line)));
  }

  show(speaker: keyof typeof SPEAKERS, picture: string): void {
    this.write([this.prefix(speaker) + picture]);
  }

  async until<T>(what: string, check: () => Promise<T | undefined | false>): Promise<T> {
    this.waitingFor = what;
    for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(250)) {
      const result = await check();
      if (result) return result;
    }
    throw new Error(`The demo gave up ${what}.`);
  }

  end(...lines: string[]): void {
    clearInterval(this.animation);
    this.waitingFor = '';
    this.write(lines);
  }

  private prefix(speaker: keyof typeof SPEAKERS): string {
    const seconds = `${((Date.now() - this.startedAtMs) / 1000).toFixed(1)}s`;
    return `${paint('dim', seconds.padStart(7))}  ${paint(SPEAKERS[speaker], speaker.padEnd(11))}  `;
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
