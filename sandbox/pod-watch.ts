import { setTimeout as sleep } from 'node:timers/promises';
import { type KubeConfig, Watch } from '@kubernetes/client-node';
import { z } from 'zod';
import type { KubeClient } from '../shared/kube/kube-client.js';
import { KubeError } from '../shared/kube/kube-error.js';
import { PODS, pathOf } from '../shared/kube/resources.js';

const RELIST_AFTER_MS = 100;

const nodeSelectorSchema = z.object({
  nodeSelectorTerms: z.array(
    z.object({
      matchFields: z.array(z.object({ operator: z.string(), values: z.array(z.string()) })).default([]),
    }),
  ),
});
const podSchema = z.object({
  metadata: z.object({
    namespace: z.string(),
    name: z.string(),
    uid: z.string(),
    annotations: z.record(z.string(), z.string()).default({}),
    deletionTimestamp: z.string().optional(),
  }),
  spec: z.object({
    nodeName: z.string().optional(),
    schedulingGates: z.array(z.unknown()).default([]),
    affinity: z
      .object({
        nodeAffinity: z
          .object({ requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorSchema.optional() })
          .optional(),
      })
      .optional(),
  }),
  status: z.object({ phase: z.string() }),
});
const listSchema = z.object({ metadata: z.object({ resourceVersion: z.string() }), items: z.array(podSchema) });

export type Pod = z.infer<typeof podSchema>;

export interface PodListener {
  changed(pod: Pod): void;
  deleted(pod: Pod): void;
}

/** Reports every pod and each later change until `signal` aborts. Whenever the watch ends, it lists again. */
export async function watchPods(kubeConfig: KubeConfig, kube: KubeClient, listener: PodListener, signal: AbortSignal) {
  const onEvent = (type: string, object: unknown) => {
    if (type === 'DELETED') listener.deleted(podSchema.parse(object));
    if (type === 'ADDED' || type === 'MODIFIED') listener.changed(podSchema.parse(object));
  };

  while (!signal.aborted) {
    try {
      const { metadata, items } = listSchema.parse(await kube.read(pathOf(PODS)));
      for (const pod of items) listener.changed(pod);
      await watchUntilEnd(kubeConfig, metadata.resourceVersion, onEvent, signal);
    } catch (error) {
      // The API server is restarting.
      if (!(error instanceof KubeError)) throw error;
    }
    await sleep(RELIST_AFTER_MS);
  }
}

async function watchUntilEnd(
  kubeConfig: KubeConfig,
  resourceVersion: string,
  onEvent: (type: string, object: unknown) => void,
  signal: AbortSignal,
): Promise<void> {
  let onEnd = () => {};
  const ended = new Promise<void>((resolve) => {
    onEnd = resolve;
  });
  const request = await new Watch(kubeConfig).watch(pathOf(PODS), { resourceVersion }, onEvent, onEnd);
  signal.addEventListener('abort', onEnd);
  if (!signal.aborted) await ended;
  signal.removeEventListener('abort', onEnd);
  request.abort();
}
