import { z } from 'zod';
import { conditionsSchema, metadataSchema } from '../../kube/metadata.js';
import { JOBS } from '../../kube/resources.js';
import { describeNonSurging, POD_READS, podsByController, podTemplateSchema } from '../../workloads/pods.js';
import type { WorkloadKind } from '../../workloads/workload-kind.js';

const jobSchema = z.object({
  metadata: metadataSchema,
  spec: z.object({
    parallelism: z.number().default(1),
    completions: z.number().optional(),
    suspend: z.boolean().default(false),
    template: podTemplateSchema,
  }),
  status: z.object({ succeeded: z.number().default(0), conditions: conditionsSchema }).prefault({}),
});

/** A Job that is blocked by quota would take any headroom, so the pods that it still wants are counted. */
export const job: WorkloadKind = {
  name: 'Job',
  resource: JOBS,
  reads: POD_READS,

  async describe(reader) {
    const getPods = await podsByController(reader);
    const jobs = await reader.list(JOBS, jobSchema);
    return Promise.all(
      jobs.flatMap(({ metadata, spec, status }) => {
        // Every condition that a Job can have as true says that it is suspended, ending or ended.
        if (spec.suspend || status.conditions.some((condition) => condition.status === 'True')) return [];
        const updated = getPods(metadata.uid);
        // With no count of completions, the first success means that no further pod starts.
        const unbounded = status.succeeded > 0 ? updated.length : spec.parallelism;
        const left = spec.completions === undefined ? unbounded : Math.max(0, spec.completions - status.succeeded);
        const replicas = Math.min(spec.parallelism, left);
        return describeNonSurging(reader, JOBS, { metadata, replicas, template: spec.template, updated, old: [] });
      }),
    );
  },

  wake: { resource: JOBS, statusField: 'ready', isOptional: true },
};
