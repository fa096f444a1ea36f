import { z } from 'zod';
import { metadataSchema } from '../../kube/metadata.js';
import { STATEFUL_SETS } from '../../kube/resources.js';
import { describeNonSurging, POD_READS, type Pod, podsByController, podTemplateSchema } from '../../workloads/pods.js';
import type { WorkloadKind } from '../../workloads/workload-kind.js';

const statefulSetSchema = z.object({
  metadata: metadataSchema,
  spec: z.object({
    replicas: z.number().default(1),
    template: podTemplateSchema,
    updateStrategy: z
      .object({
        type: z.string().optional(),
        rollingUpdate: z.object({ partition: z.number().default(0) }).prefault({}),
      })
      .prefault({}),
  }),
  status: z.object({ updateRevision: z.string().optional() }).prefault({}),
});

/** It deletes a pod before it makes the replacement, so it never surges. */
export const statefulSet: WorkloadKind = {
  name: 'StatefulSet',
  resource: STATEFUL_SETS,
  reads: POD_READS,

  async describe(reader) {
    const getPods = await podsByController(reader);
    const sets = await reader.list(STATEFUL_SETS, statefulSetSchema);
    return Promise.all(
      sets.map(({ metadata, spec, status }) => {
        const pods = getPods(metadata.uid);
        const { type, rollingUpdate } = spec.updateStrategy;
        // A pod that its controller will not replace stays at the size it has.
        const stays = ({ metadata: { name, labels } }: Pod) =>
          labels['controller-revision-hash'] === status.updateRevision ||
          type === 'OnDelete' ||
          Number(name.split('-').at(-1)) < rollingUpdate.partition;
        const revisions = { updated: pods.filter(stays), old: pods.filter((pod) => !stays(pod)) };
        return describeNonSurging(reader, STATEFUL_SETS, { metadata, ...spec, ...revisions });
      }),
    );
  },

  wake: { resource: STATEFUL_SETS, statusField: 'observedGeneration', isOptional: true },
};
