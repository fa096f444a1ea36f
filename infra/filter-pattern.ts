import { DENIAL_PHRASES, WATCHED_RESOURCES, WRITE_VERBS } from '../shared/audit-filter.js';
import { FIELD_MANAGER } from '../shared/kube/resources.js';

const all = (...terms: string[]) => `(${terms.join(' && ')})`;
const any = (...terms: string[]) => `(${terms.join(' || ')})`;

/** A regular expression keeps a long list within a pattern's 1,024 characters. CloudWatch's have no groups. */
const matchAny = (words: string[]) => `%${[...new Set(words)].map((word) => `^${word}$`).join('|')}%`;

const corePlurals = WATCHED_RESOURCES.flatMap(({ group, plural }) => (group ? [] : plural));
const otherPlurals = WATCHED_RESOURCES.flatMap(({ group, plural }) => (group ? plural : []));

const change = all(
  '$.responseStatus.code < 400',
  any(...WRITE_VERBS.map((verb) => `$.verb = "${verb}"`)),
  any(
    all('$.objectRef.namespace = "*"', any(...corePlurals.map((plural) => `$.objectRef.resource = "${plural}"`))),
    // Events of core resources have no apiGroup. This tells a Knative Service from a core one.
    all('$.objectRef.apiGroup = "*"', `$.objectRef.resource = ${matchAny(otherPlurals)}`),
  ),
);

const denial = all(
  '$.verb = "create"',
  any(...DENIAL_PHRASES.map((phrase) => `$.responseStatus.message = "*${phrase}*"`)),
);

/** Passes what `classifyEvent` accepts and little else, so that routine traffic invokes no function. */
export const FILTER_PATTERN = `{ ${all(
  '$.stage = "ResponseComplete"',
  '$.requestURI != "*dryRun=*"',
  '$.objectRef.subresource NOT EXISTS',
  any('$.userAgent NOT EXISTS', `$.userAgent != "${FIELD_MANAGER}"`),
  any(change, denial),
)} }`;
