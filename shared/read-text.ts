import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { asError, InputError } from './errors.js';

export const MIB = 2 ** 20;

/** Reads a stream to its end. Once it exceeds `maxBytes`, destroys it and returns undefined. */
export async function readAtMost(stream: Readable, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads a user's file and passes its text to `parse`. Any failure becomes an InputError that names the file. */
export async function readText<T>(
  path: string,
  maxMiB: number,
  parse: (text: string) => T,
  stream?: Readable,
): Promise<T> {
  try {
    const content = await readAtMost(stream ?? createReadStream(path, { highWaterMark: MIB }), maxMiB * MIB);
    if (!content) throw new Error(`it is larger than ${maxMiB} MiB; split it`);
    return parse(new TextDecoder().decode(content));
  } catch (cause) {
    throw new InputError(`Cannot read ${path}: ${asError(cause).message}`, { cause });
  }
}

/** UTF-16, which some Windows tools write, decodes to text with NUL characters. */
export function requireUtf8(text: string): string {
  if (text.includes('\0')) throw new Error('it is not UTF-8; save it with that encoding');
  return text;
}
