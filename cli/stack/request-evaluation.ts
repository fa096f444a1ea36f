import { connectToBus } from '../../shared/aws/event-bridge-trail.js';
import { REQUEST_DETAIL_TYPE, REQUEST_SOURCE } from '../../shared/aws/stack-outputs.js';
import { asError, InputError } from '../../shared/errors.js';
import { systemClock } from '../../shared/system-clock.js';
import { readStack } from './read-stack.js';

/** `cluster` defaults to the one named like the context, or to the stack's only cluster. */
export async function requestEvaluation(
  stackName: string,
  namespace: string,
  { cluster, context }: Record<'cluster' | 'context', string | undefined>,
) {
  const { clusters, busName } = await readStack(stackName);
  const names = clusters.map(({ name }) => name);
  const implied = names.find((name) => name === context || names.length === 1);
  const target = { cluster: cluster ?? implied, namespace };
  if (!target.cluster || !names.includes(target.cluster))
    throw new InputError(`Pass --cluster with one that stack ${stackName} serves: ${names.join(', ')}.`);

  const entry = { Source: REQUEST_SOURCE, DetailType: REQUEST_DETAIL_TYPE, Detail: JSON.stringify(target) };
  try {
    const [eventId] = await connectToBus(busName, systemClock)([entry]);
    return { stack: stackName, ...target, eventId };
  } catch (cause) {
    throw new Error(`Bus ${busName} did not take the request: ${asError(cause).message}`, { cause });
  }
}
