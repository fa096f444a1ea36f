import { z } from 'zod';

export const countOrPercentSchema = z.union([
  z.number(),
  z.string().regex(/^0*\d{1,10}%?$/, 'not a whole number or percentage'),
]);

/** A percentage of the replicas rounds up. Controllers read any string as a percentage, with or without its sign. */
export function resolveSurge(maxSurge: z.infer<typeof countOrPercentSchema>, replicas: number): number {
  return typeof maxSurge === 'number' ? maxSurge : Math.ceil((Number.parseInt(maxSurge, 10) * replicas) / 100);
}
