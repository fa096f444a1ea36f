import { z } from 'zod';
import { FIELD_MANAGER, NAMESPACES } from './kube/resources.js';
import { QUOTA_KINDS, WORKLOAD_KINDS } from './platforms/platforms.js';

export const WRITE_VERBS = ['create', 'update', 'patch', 'delete'];

/** A successful write to one of these may start a rollout, change a quota, or opt a namespace in or out. */
export const WATCHED_RESOURCES = [
  ...WORKLOAD_KINDS.flatMap(({ resource, isBusy, watches = [] }) => (isBusy ? [resource, ...watches] : [])),
  ...QUOTA_KINDS.map(({ resource }) => resource),
  NAMESPACES,
];

/** A denied create with one of these in its message was denied by a quota. */
export const DENIAL_PHRASES = ['exceeded quota', 'failed quota', 'would exceed current quota'];

const text = z.string().optional();
const userSchema = z.object({ username: text }).optional();

/** Bodies can hold secrets, so parsing drops them, except for a delete's `dryRun`. */
export const auditEventSchema = z.object({
  auditID: z.string(),
  stage: z.string(),
  verb: z.string(),
  requestURI: text,
  user: userSchema,
  impersonatedUser: userSchema,
  userAgent: text,
  objectRef: z.object({ apiGroup: text, resource: text, subresource: text, namespace: text, name: text }).default({}),
  requestObject: z
    .object({ dryRun: z.array(z.literal('All')).min(1) })
    .optional()
    .catch(undefined),
  responseStatus: z.object({ code: z.number().optional(), message: text }).default({}),
});

export type AuditEvent = z.infer<typeof auditEventSchema>;

/** The signal to send for an event, if any. A cluster-scoped quota's name takes the place of a namespace. */
export function classifyEvent(event: AuditEvent): { cause: 'change' | 'denial'; namespace: string } | undefined {
  const { stage, verb, userAgent, requestURI = '', requestObject } = event;
  const { apiGroup = '', resource, subresource, name = '' } = event.objectRef;
  const { code = 0, message = '' } = event.responseStatus;
  const isDryRun = /[?&]dryRun=/.test(requestURI) || (verb === 'delete' && requestObject);
  if (stage !== 'ResponseComplete' || !WRITE_VERBS.includes(verb)) return undefined;
  if (userAgent === FIELD_MANAGER || subresource || isDryRun) return undefined;

  const watched = WATCHED_RESOURCES.find(({ group, plural }) => group === apiGroup && plural === resource);
  const isClusterQuota = watched?.clusterScoped && watched !== NAMESPACES;
  const namespace = isClusterQuota ? name.slice(0, 63) : (event.objectRef.namespace ?? '');
  if (!/^[a-z0-9][-a-z0-9.]{0,62}$/.test(namespace)) return undefined;
  if (code < 400) return watched && { cause: 'change', namespace };
  const isDenial = verb === 'create' && DENIAL_PHRASES.some((phrase) => message.includes(phrase));
  return isDenial ? { cause: 'denial', namespace } : undefined;
}
