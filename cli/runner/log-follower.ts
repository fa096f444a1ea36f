import { type FileHandle, open, stat } from 'node:fs/promises';
import { MAX_ENTRY_LENGTH } from '../../functions/forward/handler.js';

const CHUNK_BYTES = 2 ** 20;

/** Reads a log from its first line on, as it grows and across rotation and truncation. */
export class LogFollower {
  private readonly buffer = Buffer.alloc(CHUNK_BYTES);
  private file: FileHandle | undefined;
  private position = 0;
  private decoder = new TextDecoder();
  private unfinished = '';

  constructor(private readonly path: string) {}

  /** The whole lines written since the last call, a chunk at a time. */
  async *read(): AsyncIterable<string[]> {
    // During a rotation the file is briefly missing.
    const onDisk = await stat(this.path).catch(() => undefined);
    if (this.file) {
      yield* this.readToEnd(this.file);
      const opened = await this.file.stat();
      if (!onDisk || (onDisk.ino === opened.ino && opened.size >= this.position)) return;
      if (this.unfinished) yield [this.unfinished];
      await this.close();
    }
    if (!onDisk?.isFile()) return;
    this.file = await open(this.path);
    yield* this.readToEnd(this.file);
  }

  async close(): Promise<void> {
    await this.file?.close();
    this.file = undefined;
    this.position = 0;
    this.decoder = new TextDecoder();
    this.unfinished = '';
  }

  private async *readToEnd(file: FileHandle): AsyncIterable<string[]> {
    for (;;) {
      const { bytesRead } = await file.read(this.buffer, 0, CHUNK_BYTES, this.position);
      if (bytesRead === 0) return;
      this.position += bytesRead;
      const text = this.decoder.decode(this.buffer.subarray(0, bytesRead), { stream: true });
      const lines = (this.unfinished + text).split('\n');
      // Keep only enough of an overlong line for forward to count it as malformed.
      this.unfinished = (lines.pop() ?? '').slice(0, MAX_ENTRY_LENGTH + 1);
      yield lines.filter((line) => line.trim() !== '');
    }
  }
}
