import { createHash } from 'node:crypto';

export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);
}

export const jsonBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** Cuts a text to at most `maxBytes` of JSON. A cut text ends in a digest, so different texts stay different. */
export function shorten(text: string, maxBytes: number): string {
  if (jsonBytes(text) <= maxBytes) return text;
  const suffix = `…${digest(text)}`;
  const characters = [...text.slice(0, maxBytes)];
  while (jsonBytes(characters.join('') + suffix) > maxBytes) characters.pop();
  return characters.join('') + suffix;
}
