import { z } from 'zod';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import type { Right } from '../../shared/kube/resources.js';
import { clusterWide } from '../../shared/kube/resources.js';
import { uniqueBy } from '../../shared/maps.js';
import { counted } from '../terminal.js';
import { fail, pass, type Result, warn } from './finding.js';

const ACCESS_REVIEWS = clusterWide('authorization.k8s.io/v1', 'SubjectAccessReview');

const reviewSchema = z.object({ status: z.object({ allowed: z.boolean() }) });

interface GroupRights {
  group: string;
  rights: readonly Right[];
  namespace: string | undefined;
  fix: string;
}

/** Asks the API server itself about each right, so it does not matter which roles grant them. */
export async function checkRights(client: KubeClient, { group, rights, namespace, fix }: GroupRights): Promise<Result> {
  const checks = rights.flatMap(({ resource: { group, plural, clusterScoped }, subresource, verbs, isOptional }) =>
    verbs.map((verb) => ({
      right: `${verb} ${plural}${group && `.${group}`}${subresource ? `/${subresource}` : ''}`,
      resourceAttributes: {
        verb,
        group,
        resource: plural,
        subresource,
        namespace: clusterScoped ? undefined : namespace,
      },
      isOptional,
    })),
  );
  const questions = uniqueBy(checks, ({ right }) => right);
  const groups = [group, 'system:authenticated'];
  const answers = await Promise.all(
    questions.map(({ resourceAttributes }) =>
      client.create(ACCESS_REVIEWS, {}, { spec: { groups, resourceAttributes } }),
    ),
  );
  const missing = questions.filter((_, index) => !reviewSchema.parse(answers[index]).status.allowed);
  if (missing.length === 0) return pass(`Group ${group} has its ${counted(questions.length, 'right')}.`);
  if (missing.length === questions.length) return fail(`Group ${group} has none of its rights.`, fix);
  const message = `Group ${group} may not ${missing.map(({ right }) => right).join(', ')}.`;
  if (missing.some(({ isOptional }) => !isOptional)) return fail(message, fix);
  return warn(`${message} Everything else works, but quotas of those kinds get no leases.`, fix);
}
