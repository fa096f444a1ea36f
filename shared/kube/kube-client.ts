import type { KubeConfig } from '@kubernetes/client-node';
import { z } from 'zod';
import type { Config } from '../config.js';
import { parseJson } from '../parse-json.js';
import { ignoring } from './kube-error.js';
import { type Address, buildPath, formatApiVersion, isBuiltIn, type Resource } from './resources.js';
import { type LogIn, MAX_RESPONSE_BYTES, Transport, type TransportOptions } from './transport.js';

const MAX_PAGE_ITEMS = 500;
const DISCOVERY_TTL_MS = 5 * 60_000;

export interface ListOptions {
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
}

export type PatchOperation =
  { op: 'test' | 'add' | 'replace'; path: string; value: unknown } | { op: 'remove'; path: string };

const pageSchema = z.object({
  metadata: z.object({ continue: z.string().optional() }),
  items: z.array(z.unknown()).nullable(),
});
const changeSchema = z.object({ type: z.enum(['ADDED', 'MODIFIED']), object: z.unknown() });
const discoverySchema = z.object({ resources: z.array(z.object({ name: z.string() })) });

/** Objects are parsed with the caller's schema, which drops all other fields. */
export class KubeClient {
  private readonly transport: Transport;
  private readonly discovered = new Map<string, { plurals: string[]; at: number }>();

  constructor(login: KubeConfig | LogIn, options?: TransportOptions) {
    this.transport = new Transport(login, options);
  }

  async get<T>(resource: Resource, address: Address, schema: z.ZodType<T>): Promise<T | undefined> {
    const object = await ignoring([404], this.read(buildPath(resource, address)));
    return object === undefined ? undefined : parseObject(resource, schema, object);
  }

  /** Holds one page in memory at a time. Asks for fewer items after a page that is too large, and more after a small one. */
  async *each<T>(resource: Resource, { namespace, ...selectors }: ListOptions, schema: z.ZodType<T>): AsyncIterable<T> {
    let limit = MAX_PAGE_ITEMS;
    let token = '';
    for (;;) {
      const query = new URLSearchParams({ ...selectors, limit: String(limit), ...(token && { continue: token }) });
      const path = `${buildPath(resource, { namespace })}?${query}`;
      const response = await ignoring(limit > 1 ? [413] : [], this.transport.sendAndMeasure({ method: 'GET', path }));
      if (!response) {
        limit = Math.ceil(limit / 10);
        continue;
      }
      const page = pageSchema.parse(response.body);
      for (const item of page.items ?? []) yield parseObject(resource, schema, item);
      if (!page.metadata.continue) return;
      token = page.metadata.continue;
      if (response.bytes < MAX_RESPONSE_BYTES / 4) limit = Math.min(2 * limit, MAX_PAGE_ITEMS);
    }
  }

  async list<T>(resource: Resource, options: ListOptions, schema: z.ZodType<T>): Promise<T[]> {
    const items: T[] = [];
    for await (const item of this.each(resource, options, schema)) items.push(item);
    return items;
  }

  /** One object as it is now, and after each change, for this long. */
  async *watch(resource: Resource, { namespace, name = '' }: Address, forMs: number): AsyncIterable<unknown> {
    // With no resource version, it would first wait for the API server's cache to reach etcd's latest revision.
    const query = new URLSearchParams({ ...selectName(name), watch: 'true', resourceVersion: '0' });
    for await (const line of this.transport.watch(`${buildPath(resource, { namespace })}?${query}`, forMs)) {
      const change = changeSchema.safeParse(parseJson(line)).data;
      if (change) yield change.object;
    }
  }

  create(resource: Resource, address: Address, object: object): Promise<unknown> {
    const body = { apiVersion: formatApiVersion(resource), kind: resource.kind, ...object };
    return this.transport.send({ method: 'POST', path: buildPath(resource, address), body });
  }

  /** A list of operations is sent as a JSON Patch, an object as a merge patch. */
  patch(resource: Resource, address: Address, body: PatchOperation[] | object): Promise<unknown> {
    const contentType = Array.isArray(body) ? 'application/json-patch+json' : 'application/merge-patch+json';
    return this.transport.send({ method: 'PATCH', path: buildPath(resource, address), body, contentType });
  }

  delete(resource: Resource, address: Address, deleteOptions: object = {}): Promise<unknown> {
    return this.transport.send({ method: 'DELETE', path: buildPath(resource, address), body: deleteOptions });
  }

  /** Whether the cluster has this resource. Built-in groups are not asked about, and answers are kept for five minutes. */
  async serves(resource: Resource): Promise<boolean> {
    if (isBuiltIn(resource)) return true;
    const apiVersion = formatApiVersion(resource);
    let known = this.discovered.get(apiVersion);
    if (!known || Date.now() - known.at > DISCOVERY_TTL_MS) {
      const listed = (await ignoring([404], this.read(`/apis/${apiVersion}`))) ?? { resources: [] };
      known = { plurals: discoverySchema.parse(listed).resources.map(({ name }) => name), at: Date.now() };
      this.discovered.set(apiVersion, known);
    }
    return known.plurals.includes(resource.plural);
  }

  read(path: string): Promise<unknown> {
    return this.transport.send({ method: 'GET', path });
  }

  close(): void {
    this.transport.close();
  }
}

/** The error names the field and never its value, which may be a secret. */
export function parseObject<T>(resource: Resource, schema: z.ZodType<T>, object: unknown): T {
  const parsed = schema.safeParse(object);
  if (parsed.success) return parsed.data;
  const name = z.object({ metadata: z.object({ name: z.string() }) }).safeParse(object).data?.metadata.name;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new Error(`Cannot read ${resource.kind} ${name}: ${problems.slice(0, 3).join('; ')}`);
}

export const selectName = (name: string) => ({ fieldSelector: `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}` });

/** A JSON Pointer (RFC 6901) to the field at this path. */
export function pointer(...segments: (string | number)[]): string {
  return segments.map((segment) => `/${String(segment).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export interface ClusterClients {
  config: Config;
  client(cluster: string): Promise<KubeClient>;
  /** Set by `-n`. Only this namespace's workloads gain or lose a lease. */
  namespace?: string;
}
