import { serialize } from 'node:v8';
import { z } from 'zod';
import type { Config } from '../config.js';
import type { Denial } from '../domain/denial.js';
import type { NamespaceRef } from '../domain/namespace-ref.js';
import { MAX_READ_MS, type Unread } from '../domain/snapshot.js';
import { asError } from '../errors.js';
import { getOrInsert } from '../maps.js';
import type { ClusterClients } from './kube-client.js';
import { type ListOptions, parseObject } from './kube-client.js';
import { KubeError } from './kube-error.js';
import { metadataSchema } from './metadata.js';
import type { Resource } from './resources.js';

/** The most bytes of parsed objects that one snapshot may keep. A pod takes 1 to 2 KiB. */
const MAX_SNAPSHOT_BYTES = 32 * 2 ** 20;
/** What a label or annotation takes on the heap besides its text. An object can have 30,000 of them. */
const KEY_OVERHEAD_BYTES = 100;
export const TOO_LARGE = 413;

/** What is still read from an object that fails its own schema. */
const outlineSchema = z.object({
  metadata: metadataSchema,
  spec: z.object({ replicas: z.number() }).catch({ replicas: 0 }),
});

export type UnreadableObject = z.infer<typeof outlineSchema> & { resource: Resource; error: Error };

export interface Reader {
  namespaceRef: NamespaceRef;
  config: Config;
  /** Empty if the cluster does not have the resource. A cluster-scoped resource is listed whole. */
  list<T>(resource: Resource, schema: z.ZodType<T>, selectors?: Omit<ListOptions, 'namespace'>): Promise<T[]>;
  /** The objects that `list` skipped because they fail the schema. */
  unreadable: readonly UnreadableObject[];
  /** Makes a denial `unseen` if its quota is not read. Absent where the namespace's quotas are not known. */
  resolveDenial?(denial: Denial): Promise<Denial>;
}

/** The readers of one snapshot. They share its limits of size and time, so no tenant can exhaust a function. */
export function createReaders(clients: ClusterClients, namespaces: readonly NamespaceRef[]): Reader[] {
  const deadlineMs = Date.now() + 2 * MAX_READ_MS;
  let keptBytes = 0;
  const keep = <T>(value: T, { kind }: Resource, namespace: string) => {
    keptBytes += serialize(value).length + KEY_OVERHEAD_BYTES * countMapKeys(value);
    if (keptBytes <= MAX_SNAPSHOT_BYTES && Date.now() < deadlineMs) return value;
    const limit = keptBytes > MAX_SNAPSHOT_BYTES ? '32 MiB' : '40 seconds';
    const message = `Stopped reading at the ${kind}s of namespace ${namespace}: a snapshot is limited to ${limit}`;
    throw new KubeError(message, TOO_LARGE);
  };

  return namespaces.map(({ cluster, namespace }) => {
    const unreadable: UnreadableObject[] = [];
    async function list<T>(resource: Resource, schema: z.ZodType<T>, selectors?: ListOptions): Promise<T[]> {
      const client = await clients.client(cluster);
      const items = keep<T[]>([], resource, namespace);
      if (!(await client.serves(resource))) return items;
      for await (const object of client.each(resource, { ...selectors, namespace }, z.unknown())) {
        try {
          items.push(keep(parseObject(resource, schema, object), resource, namespace));
        } catch (error) {
          if (error instanceof KubeError) throw error;
          const outline = keep(parseObject(resource, outlineSchema, object), resource, namespace);
          unreadable.push({ ...outline, resource, error: asError(error) });
        }
      }
      return items;
    }
    return { namespaceRef: { cluster, namespace }, config: clients.config, list, unreadable };
  });
}

/** The keys of large maps. Ordinary objects are small, and share the memory for their keys. */
function countMapKeys(value: unknown): number {
  const values = typeof value === 'object' && value !== null ? Object.values(value) : [];
  return values.reduce((count, each) => count + countMapKeys(each), values.length > 32 ? values.length : 0);
}

/** Runs `read` once per snapshot, so that all kinds see the same objects and the API server is asked once. */
export function oncePerSnapshot<T>(read: (reader: Reader) => Promise<T>): (reader: Reader) => Promise<T> {
  const results = new WeakMap<Reader, Promise<T>>();
  return (reader) => getOrInsert(results, reader, () => read(reader));
}

export function describeUnread(kind: string, cluster: string, error: unknown): Unread {
  return { kind, cluster, error: asError(error), isTransient: error instanceof KubeError && error.transient };
}
