import { z } from 'zod';
import type { Notice } from '../domain/decide/notice.js';
import type { KubeClient } from '../kube/kube-client.js';
import { hasStatus } from '../kube/kube-error.js';
import { EVENTS, FIELD_MANAGER } from '../kube/resources.js';

/** A Kubernetes Event with a derived name tells the tenant of a refusal, and is the memory that it was told. */

function addressOf({ workload, event }: Notice) {
  return { namespace: workload.namespace, name: `quota-surge.${event.detail.eventId}` };
}

export async function wasRecorded(client: KubeClient, notice: Notice): Promise<boolean> {
  return (await client.get(EVENTS, addressOf(notice), z.object({}))) !== undefined;
}

export async function tell(client: KubeClient, notice: Notice): Promise<void> {
  const { apiVersion, kind, namespace, name, uid } = notice.workload;
  const { time, detail } = notice.event;
  const event = {
    metadata: addressOf(notice),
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
