import type { Amounts } from './amounts.js';
import { tryParseQuantity } from './quantity.js';

/** Why admission denied a replica. The message is not kept, because a webhook's can quote a secret. */
export type Denial =
  /** `requested` has only the exceeded keys, of the first quota that failed. */
  { type: 'exceeded'; quota: string; requested: Amounts } | { type: 'unspecified'; quota: string } | { type: 'other' };

const MAX_LENGTH = 16_384;
const EXCEEDED = /is forbidden: exceeded quota: ([^\s,]+), requested: (\S+), used: /;
const UNSPECIFIED = /is forbidden: failed quota: ([^\s:]+): must specify /;
const REFUSED = /is forbidden: (?!status unknown for quota)|denied the request|is invalid/;

/** Undefined for a transient failure, such as a time-out, a conflict or a 429. */
export function parseDenial(message: string): Denial | undefined {
  const text = message.slice(0, MAX_LENGTH);
  const [, exceeded, requested = ''] = EXCEEDED.exec(text) ?? [];
  if (exceeded) return { type: 'exceeded', quota: exceeded, requested: parseFigures(requested) };
  const [, unspecified] = UNSPECIFIED.exec(text) ?? [];
  if (unspecified) return { type: 'unspecified', quota: unspecified };
  return REFUSED.test(text) ? { type: 'other' } : undefined;
}

function parseFigures(list: string): Amounts {
  const figures = list.split(',').flatMap((figure) => {
    const [key = '', text = ''] = figure.split('=');
    const amount = tryParseQuantity(text);
    return amount !== undefined && amount > 0n ? [[key, amount] as const] : [];
  });
  return Object.fromEntries(figures);
}
