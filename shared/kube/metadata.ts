import { z } from 'zod';

const textMapSchema = z.record(z.string(), z.string()).default({});
const timeSchema = z.string().transform(Date.parse);

/** Times are in milliseconds. */
export const metadataSchema = z.object({
  name: z.string(),
  namespace: z.string().default(''),
  uid: z.string(),
  generation: z.number().default(0),
  creationTimestamp: timeSchema,
  deletionTimestamp: timeSchema.optional(),
  deletionGracePeriodSeconds: z.number().optional(),
  labels: textMapSchema,
  annotations: textMapSchema,
  ownerReferences: z
    .array(z.object({ apiVersion: z.string(), kind: z.string(), uid: z.string(), controller: z.boolean().optional() }))
    .default([]),
});

export type Metadata = z.infer<typeof metadataSchema>;

export const conditionsSchema = z
  .array(
    z.object({ type: z.string(), status: z.string(), reason: z.string().default(''), message: z.string().default('') }),
  )
  .default([]);

export const findController = ({ ownerReferences }: Metadata) => ownerReferences.find(({ controller }) => controller);

/** Looks objects up by the uid of their controller. */
export function byController<T extends { metadata: Metadata }>(objects: readonly T[]): (uid: string) => T[] {
  const groups = new Map<string, T[]>();
  for (const object of objects) {
    const uid = findController(object.metadata)?.uid ?? '';
    const group = groups.get(uid) ?? [];
    group.push(object);
    groups.set(uid, group);
  }
  return (uid) => groups.get(uid) ?? [];
}
