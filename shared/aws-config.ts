import { z } from 'zod';
import { switchSchema } from './domain/policy.js';

/** Each level has an RBAC group of the same name. */
export type Level = 'read' | 'write' | 'mark';

const matching = (pattern: RegExp, how: string) => z.string(how).regex(pattern, how);

function arnSchema(service: string, resource: string, example: string) {
  const pattern = new RegExp(`^arn:aws[a-z-]*:${service}:[a-z0-9-]*:\\d{12}:${resource}[\\w+=,.@/-]+$`);
  return matching(pattern, `give the whole ARN, such as arn:aws:${service}:${example}`);
}

function perLevel(credential: z.ZodString, what: string) {
  const each = z.strictObject({ read: credential, write: credential, mark: credential.optional() });
  return z.union([credential, each], `give ${what}, or one each as { read, write, mark }`);
}

const secretSchema = matching(
  /^(arn:aws[a-z-]*:secretsmanager:[a-z0-9-]+:\d{12}:secret:)?[\w/+=.@-]{1,512}$/,
  'give the name or the whole ARN of a secret in Secrets Manager, not its content',
);

/** With none of these settings, a cluster is an EKS cluster in the stack's account and region. */
export const accessShape = {
  auditLog: switchSchema.optional(),
  roleArn: perLevel(arnSchema('iam', 'role/', ':111122223333:role/quota-surge'), "a role's ARN").optional(),
  region: matching(/^[a-z]+(-[a-z]+)+-\d+$/, 'name a region, such as eu-west-1').optional(),
  eksName: z.string().optional(),
  kubeconfigSecret: perLevel(secretSchema, "a secret's name or ARN").optional(),
  auditWebhook: switchSchema.optional(),
};

export type Access = z.infer<z.ZodObject<typeof accessShape>>;

export const isLocalEks = ({ roleArn, kubeconfigSecret }: Access): boolean => !roleArn && !kubeconfigSecret;

export function checkAccess(access: Access, context: z.RefinementCtx): void {
  const refuse = (key: keyof Access, message: string) => context.addIssue({ code: 'custom', path: [key], message });
  if (access.roleArn && access.kubeconfigSecret) refuse('roleArn', 'give roleArn or kubeconfigSecret, not both');
  for (const key of ['region', 'eksName'] as const) {
    if (access[key] && !access.roleArn)
      refuse(key, 'this is for an EKS cluster in another account or region: give roleArn too, or remove it');
  }
  if (access.auditLog && !isLocalEks(access))
    refuse('auditLog', "only an EKS cluster in the stack's account and region can be subscribed to; remove it");
  if (access.auditWebhook && !access.kubeconfigSecret)
    refuse('auditWebhook', 'EKS has no audit webhook: give kubeconfigSecret too, or remove it');
}

export function credentialFor(credential: NonNullable<Access['roleArn']>, level: Level): string | undefined {
  return typeof credential === 'string' ? credential : credential[level];
}

const idsSchema = (prefix: string) =>
  z.array(matching(new RegExp(`^${prefix}-[0-9a-f]+$`), `give an id such as ${prefix}-0a1b2c3d`)).min(1);

const CONCURRENCY = 'use a whole number from 2 to 1000';
const RETENTION_DAYS = [30, 60, 90, 180, 365, 731, 1096, 1827, 2557, 3653] as const;

/** Settings that only the stack uses. The CLI accepts them, so that both can read one file. */
export const stackShape = {
  stackName: matching(/^[A-Za-z][A-Za-z0-9-]{0,127}$/, 'use letters, digits and hyphens').default('QuotaSurge'),
  vpc: z
    .strictObject({
      id: matching(/^vpc-[0-9a-f]+$/, 'give an id such as vpc-0a1b2c3d'),
      subnetIds: idsSchema('subnet'),
      securityGroupIds: idsSchema('sg'),
    })
    .optional(),
  alarmTopicArn: arnSchema('sns', '', 'eu-west-1:111122223333:alarms').optional(),
  eventBusArn: arnSchema('events', 'event-bus/', 'eu-west-1:111122223333:event-bus/platform').optional(),
  maxConcurrency: z.int(CONCURRENCY).min(2, CONCURRENCY).max(1000, CONCURRENCY).default(10),
  trailRetentionDays: z.literal(RETENTION_DAYS, `use one of ${RETENTION_DAYS.join(', ')}`).default(365),
  dashboard: switchSchema.default(true),
};
