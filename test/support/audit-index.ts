import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, existsSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { Sandbox } from '../../sandbox/sandbox.js';

/** The API server writes `stage` and `objectRef` before any object, so the first match is the event's own. */
const COMPLETED_IN_NAMESPACE = /"stage":"ResponseComplete".*?"objectRef":\{"resource":"[^"]*","namespace":"([^"]+)"/;

const indexes = new WeakMap<Sandbox, AuditIndex>();

export function auditIndexOf(sandbox: Sandbox) {
  if (!indexes.has(sandbox)) indexes.set(sandbox, new AuditIndex(sandbox));
  return indexes.get(sandbox);
}

/** A sandbox's audit log by namespace. It is read once for all of a file's tests, which would otherwise each read it all. */
class AuditIndex {
  private readonly events = new Map<string, { line: string; event?: object }[]>();
  private readonly feeds = new Map<string, string>();
  private readonly decoder = new StringDecoder();
  private readonly buffer = Buffer.alloc(2 ** 20);
  private position = 0;
  private unfinished = '';

  constructor(private readonly sandbox: Sandbox) {}

  /** The completed requests in the namespace, up to now. */
  of(namespace: string) {
    this.catchUp();
    // Only the lines that a test asks for are parsed.
    return (this.events.get(namespace) ?? []).map((entry) => {
      entry.event ??= JSON.parse(entry.line);
      return entry.event;
    });
  }

  /** Leaves out what has been logged so far, which belongs to other files. */
  skipToEnd() {
    this.position = statSync(this.sandbox.auditLog).size;
  }

  /** A file that has the namespace's lines of the audit log, and gets each new one. */
  feed(namespace: string) {
    const path = join(this.sandbox.directory, `audit-${randomUUID()}.log`);
    writeFileSync(
      path,
      this.of(namespace)
        .map((event) => `${JSON.stringify(event)}\n`)
        .join(''),
    );
    this.feeds.set(path, namespace);
    const timer = setInterval(() => this.catchUp(), 100).unref();
    const close = () => {
      clearInterval(timer);
      this.feeds.delete(path);
    };
    return { path, close };
  }

  private catchUp() {
    if (!existsSync(this.sandbox.auditLog)) return;
    const file = openSync(this.sandbox.auditLog, 'r');
    for (;;) {
      const length = readSync(file, this.buffer, 0, this.buffer.length, this.position);
      if (length === 0) return closeSync(file);
      this.position += length;
      const lines = (this.unfinished + this.decoder.write(this.buffer.subarray(0, length))).split('\n');
      this.unfinished = lines.pop();
      for (const line of lines) this.add(line);
    }
  }

  private add(line: string) {
    const namespace = COMPLETED_IN_NAMESPACE.exec(line)?.[1];
    if (!namespace) return;
    if (!this.events.has(namespace)) this.events.set(namespace, []);
    this.events.get(namespace).push({ line });
    for (const [path, wanted] of this.feeds) if (wanted === namespace) appendFileSync(path, `${line}\n`);
  }
}
