import type { NamespaceRef } from '../domain/namespace-ref.js';
import { SECOND_MS } from '../domain/time.js';
import { KubeError } from '../kube/kube-error.js';
import type { Clock } from '../services.js';

const PAUSE_MS = 30 * SECOND_MS;

/**
 * All clusters share evaluate's few instances. Once a cluster has not answered, its signals fail at once for a while,
 * so that they do not each hold an instance for a time-out.
 */
export function failingFast<T>(read: (origin: NamespaceRef) => Promise<T>, clock: Pick<Clock, 'now'>): typeof read {
  const failures = new Map<string, { error: KubeError; at: number }>();
  return async (origin) => {
    const failure = failures.get(origin.cluster);
    if (failure && clock.now() - failure.at < PAUSE_MS) throw failure.error;
    try {
      return await read(origin);
    } catch (error) {
      if (error instanceof KubeError && error.status === undefined)
        failures.set(origin.cluster, { error, at: clock.now() });
      throw error;
    }
  };
}
