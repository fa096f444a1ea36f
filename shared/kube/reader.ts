import type { z } from 'zod';
import type { Config } from '../config.js';
import type { NamespaceRef } from '../domain/namespace-ref.js';
import type { ClusterClients } from './cluster-clients.js';
import type { ListOptions } from './kube-client.js';
import type { Resource } from './resources.js';

/** One look at one namespace. */
export interface Reader {
  place: NamespaceRef;
  config: Config;
  /** Empty if the cluster does not have the resource. A cluster-scoped resource is listed whole. */
  list<T>(resource: Resource, schema: z.ZodType<T>, selectors?: Omit<ListOptions, 'namespace'>): Promise<T[]>;
}

export async function readerOf(clients: ClusterClients, place: NamespaceRef): Promise<Reader> {
  return {
    place,
    config: clients.config,
    async list(resource, schema, selectors) {
      const client = await clients.client(place.cluster);
      return (await client.serves(resource))
        ? client.list(resource, { ...selectors, namespace: place.namespace }, schema)
        : [];
    },
  };
}

/** Runs `read` once per look, so that all kinds see the same objects and the API server is asked once. */
export function oncePerSnapshot<T>(read: (reader: Reader) => Promise<T>): (reader: Reader) => Promise<T> {
  const results = new WeakMap<Reader, Promise<T>>();
  return (reader) => {
    const result = results.get(reader) ?? read(reader);
    results.set(reader, result);
    return result;
  };
}
