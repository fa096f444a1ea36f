import { z } from 'zod';
import { amountTextsSchema } from './amounts.js';
import { reasonSchema } from './reasons.js';
import { timestampSchema } from './time.js';
import { waySchema } from './way.js';

export const TRAIL_SOURCE = 'quota-surge';

export const detailTypeSchema = z.enum([
  'LeaseGranted',
  'LeaseChanged',
  'LeaseRevoked',
  'LeaseRefused',
  'QuotaChangedByOwner',
  'QuotaOverdrawn',
]);

export const detailSchema = z.object({
  version: z.literal(1),
  eventId: z.string().describe('The same on every delivery of this event. Deduplicate by it.'),
  cluster: z.string(),
  namespace: z.string(),
  quota: z.string().describe('The name of the quota. Empty for a refusal that no quota has a part in.'),
  reason: reasonSchema,
  message: z.string().describe('For people. Its wording may change.'),
  leaseId: z.string().optional(),
  workload: z.object({ kind: z.string(), name: z.string(), revision: z.string() }).optional(),
  added: amountTextsSchema.optional().describe('What this lease adds to the limits, or added until it was revoked.'),
  limitsBefore: amountTextsSchema.optional().describe('The limits that changed, as they were.'),
  limitsAfter: amountTextsSchema.optional().describe('The limits that changed, as they are now.'),
  way: waySchema.optional().describe('Whether the lease raises the limits in the spec, or only in `status.hard`.'),
  expiresAt: timestampSchema.optional(),
  startedBy: z.string().optional().describe('The user who started the rollout, if an audit event said so.'),
});

export const trailEventSchema = z.object({ type: detailTypeSchema, time: timestampSchema, detail: detailSchema });

export type TrailEvent = z.infer<typeof trailEventSchema>;
