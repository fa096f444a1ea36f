import { asError } from '../shared/errors.js';
import { hasStatus, KubeError } from '../shared/kube/kube-error.js';

/** What to do about a request to a cluster that failed. Other errors carry their own advice. */
export function adviceFor(error: unknown): string | undefined {
  if (hasStatus(error, 401)) return 'The cluster does not accept your credentials. Log in again, or check --context.';
  if (hasStatus(error, 403)) return 'Ask for that right, or use a --context that has it.';
  if (!(error instanceof KubeError && error.transient)) return undefined;
  return error.status === undefined
    ? 'Check that the cluster is up and can be reached from here, and that --context names the right one.'
    : 'The API server is overloaded or restarting. Try again.';
}

export function describeError(error: unknown): string {
  return `${asError(error).message.replace(/\.$/, '')}. ${adviceFor(error) ?? ''}`.trim();
}
