import { z } from 'zod';
import type { RefusalEvent } from '../domain/decide/decide.js';
import type { KubeClient } from '../kube/kube-client.js';
import { hasStatus } from '../kube/kube-error.js';
import { EVENTS, FIELD_MANAGER } from '../kube/resources.js';

/** A refusal becomes a Kubernetes Event, named after its event id. While that exists, the refusal is not repeated. */

function locateEvent({ workload, event }: RefusalEvent) {
  return { namespace: workload.namespace, name: `quota-surge.${event.detail.eventId}` };
}

export async function wasRecorded(client: KubeClient, refusal: RefusalEvent): Promise<boolean> {
  return (await client.get(EVENTS, locateEvent(refusal), z.object({}))) !== undefined;
}

export async function recordEvent(client: KubeClient, refusal: RefusalEvent): Promise<void> {
  const { apiVersion, kind, namespace, name, uid } = refusal.workload;
  const { time, detail } = refusal.event;
  const event = {
    metadata: locateEvent(refusal),
    involvedObject: { apiVersion, kind, namespace, name, uid },
    type: detail.reason === 'ObserveMode' ? 'Normal' : 'Warning',
    reason: detail.reason,
    message: detail.message,
    source: { component: FIELD_MANAGER },
    firstTimestamp: time,
    lastTimestamp: time,
    count: 1,
  };
  await client.create(EVENTS, { namespace }, event).catch((error: unknown) => {
    const isNamespaceGoing = hasStatus(error, 403) && error.message.includes('is being terminated');
    if (!isNamespaceGoing && !hasStatus(error, 404, 409)) throw error;
  });
}
