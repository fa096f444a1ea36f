import type { Readable } from 'node:stream';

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
