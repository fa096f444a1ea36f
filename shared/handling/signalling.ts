import type { Config } from '../config.js';
import type { NamespaceRef } from '../domain/namespace-ref.js';
import { SECOND_MS } from '../domain/time.js';
import type { Envelope } from '../services.js';
import type { Signal } from '../signal.js';

export function signalFor({ cluster, namespace }: NamespaceRef, cause: Signal['cause'], delayMs = 0): Envelope<Signal> {
  return { body: { version: 1, cluster, namespace, cause }, delaySeconds: Math.ceil(delayMs / SECOND_MS) };
}

/**
 * All the rechecks up to the next sweep, as delayed messages. If each sent the next, every signal in a burst would
 * start a chain, and Lambda stops a chain after about 16 hops.
 */
export function rechecksFor(origin: NamespaceRef, { sweepIntervalMs, recheckIntervalMs }: Config): Envelope<Signal>[] {
  const length = Math.ceil(sweepIntervalMs / recheckIntervalMs) - 1;
  return Array.from({ length }, (_, index) => signalFor(origin, 'recheck', (index + 1) * recheckIntervalMs));
}
