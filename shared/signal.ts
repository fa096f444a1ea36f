import { z } from 'zod';
import { namespaceRefSchema } from './domain/namespace-ref.js';
import { quotaRefSchema } from './domain/quota.js';

/** A summary of an audit event. Its bodies are left out, because they can hold secrets. */
const auditNoteSchema = z.object({
  auditId: z.string(),
  verb: z.string(),
  resource: z.string(),
  name: z.string().optional(),
  user: z.string().optional(),
});

/**
 * A request to reconcile a quota group. It cannot grant anything, because decisions come from live state.
 * `namespace` is a namespace of the group, or the name of a cluster-scoped quota (see `Quota.signalName`).
 */
export const signalSchema = namespaceRefSchema.extend({
  version: z.literal(1),
  /** `denial` if all its audit events were refused creates. `retry` follows a command; `request` comes from a user. */
  cause: z.enum(['change', 'denial', 'sweep', 'recheck', 'retry', 'request']),
  audit: z.array(auditNoteSchema).optional(),
  /** Quotas whose writes the API server has just refused. */
  deniedQuotas: z.array(quotaRefSchema).optional(),
});

export const sweepRequestSchema = z.object({ version: z.literal(1), cluster: namespaceRefSchema.shape.cluster });

export type AuditNote = z.infer<typeof auditNoteSchema>;
export type Signal = z.infer<typeof signalSchema>;
export type SweepRequest = z.infer<typeof sweepRequestSchema>;
