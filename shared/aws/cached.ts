import type { Clock } from '../services.js';

/** Caches the result of `load` for `ttlMs`. A failure is not cached. */
export function cached<T>(clock: Pick<Clock, 'now'>, ttlMs: number, load: () => Promise<T>): () => Promise<T> {
  let kept: { value: Promise<T>; at: number } | undefined;
  return () => {
    if (kept && clock.now() - kept.at < ttlMs) return kept.value;
    const value = load().catch((error: unknown) => {
      kept = undefined;
      throw error;
    });
    kept = { value, at: clock.now() };
    return value;
  };
}
