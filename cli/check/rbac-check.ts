import { z } from 'zod';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import type { Resource, Right } from '../../shared/kube/resources.js';
import { counted } from '../terminal.js';
import { fail, pass, type Result, warn } from './finding.js';

const ACCESS_REVIEWS: Resource = {
  group: 'authorization.k8s.io',
  version: 'v1',
  plural: 'subjectaccessreviews',
  kind: 'SubjectAccessReview',
  clusterScoped: true,
};

const reviewSchema = z.object({ status: z.object({ allowed: z.boolean() }) });

interface GroupRights {
  group: string;
  rights: readonly Right[];
  namespace: string | undefined;
  fix: string;
}

/** Asks the API server itself about each right, so it does not matter which roles grant them. */
export async function checkRights(client: KubeClient, { group, rights, namespace, fix }: GroupRights): Promise<Result> {
  const questions = new Map(
    rights.flatMap(({ resource, subresource, verbs, isOptional }) =>
      verbs.map((verb) => {
        const name = `${resource.plural}${resource.group && `.${resource.group}`}${subresource ? `/${subresource}` : ''}`;
        const where = resource.clusterScoped ? undefined : namespace;
        return [
          `${verb} ${name}`,
          { isOptional, verb, group: resource.group, resource: resource.plural, subresource, namespace: where },
        ];
      }),
    ),
  );
  const answers = await Promise.all(
    [...questions].map(async ([right, { isOptional, ...resourceAttributes }]) => {
      const spec = { groups: [group, 'system:authenticated'], resourceAttributes };
      return reviewSchema.parse(await client.create(ACCESS_REVIEWS, {}, { spec })).status.allowed
        ? []
        : { right, isOptional };
    }),
  );
  const missing = answers.flat();
  if (missing.length === 0) return pass(`Group ${group} has its ${counted(questions.size, 'right')}.`);
  if (missing.length === questions.size) return fail(`Group ${group} has none of its rights.`, fix);
  const message = `Group ${group} may not ${missing.map(({ right }) => right).join(', ')}.`;
  if (missing.some(({ isOptional }) => !isOptional)) return fail(message, fix);
  return warn(`${message} Everything else works, and with these rights those quotas would be leased too.`, fix);
}
