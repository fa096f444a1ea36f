import { z } from 'zod';

/** A namespace of a cluster. */
export const namespaceRefSchema = z.object({
  cluster: z.string().min(1).max(253),
  namespace: z.string().min(1).max(63),
});
export type NamespaceRef = z.infer<typeof namespaceRefSchema>;

export const namespaceKey = ({ cluster, namespace }: NamespaceRef): string => `${cluster}/${namespace}`;
