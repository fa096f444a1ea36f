import { z } from 'zod';
import type { Config } from '../../shared/config.js';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import type { Reader } from '../../shared/kube/reader.js';
import { PODS, type Resource } from '../../shared/kube/resources.js';
import { isKind, type Manifest, parseManifest } from './manifests.js';

const MAX_REPLICAS = 10_000;
const COUNT = `use a whole number from 0 to ${MAX_REPLICAS}`;

const count = z.int(COUNT).min(0, COUNT).max(MAX_REPLICAS, COUNT).optional();
const countsSchema = z.object({
  spec: z.object({ replicas: count, parallelism: count, completions: z.int().optional() }).optional(),
});

export interface Sources {
  manifests: readonly Manifest[];
  /** Asked for all that `isLive` picks, in place of the manifests. */
  live?: { reader: Reader; isLive(resource: Resource): boolean } | undefined;
}

/** Lets the workload kinds read manifests as they read a namespace. It has no pods, so every cost is the template's. */
export function manifestReader(namespaceRef: NamespaceRef, config: Config, { manifests, live }: Sources): Reader {
  return {
    namespaceRef,
    config,
    unreadable: [],
    async list(resource, schema, selectors) {
      if (live?.isLive(resource)) return live.reader.list(resource, schema, selectors);
      if (resource === PODS) return [];
      return manifests
        .filter((manifest) => isKind(resource, manifest))
        .map((manifest) => parseManifest(countsSchema, manifest) && parseManifest(schema, manifest));
    },
  };
}
