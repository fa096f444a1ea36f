/** Sent as the user agent, which the API server takes for the field manager and the audit filter for our own write. */
export const FIELD_MANAGER = 'quota-surge';

/** An API resource, at the version we read it in. */
export interface Resource {
  group: string;
  version: string;
  plural: string;
  kind: string;
  clusterScoped?: boolean;
}

const core = (plural: string, kind: string): Resource => ({ group: '', version: 'v1', plural, kind });
const v1 = (group: string, plural: string, kind: string): Resource => ({ group, version: 'v1', plural, kind });
const clusterWide = (resource: Resource): Resource => ({ ...resource, clusterScoped: true });

export const EVENTS = core('events', 'Event');
export const LIMIT_RANGES = core('limitranges', 'LimitRange');
export const NAMESPACES = clusterWide(core('namespaces', 'Namespace'));
export const NODES = clusterWide(core('nodes', 'Node'));
export const PERSISTENT_VOLUME_CLAIMS = core('persistentvolumeclaims', 'PersistentVolumeClaim');
export const PODS = core('pods', 'Pod');
export const RESOURCE_QUOTAS = core('resourcequotas', 'ResourceQuota');
export const DEPLOYMENTS = v1('apps', 'deployments', 'Deployment');
export const REPLICA_SETS = v1('apps', 'replicasets', 'ReplicaSet');
export const STATEFUL_SETS = v1('apps', 'statefulsets', 'StatefulSet');
export const JOBS = v1('batch', 'jobs', 'Job');
export const PRIORITY_CLASSES = clusterWide(v1('scheduling.k8s.io', 'priorityclasses', 'PriorityClass'));
export const RUNTIME_CLASSES = clusterWide(v1('node.k8s.io', 'runtimeclasses', 'RuntimeClass'));
export const STORAGE_CLASSES = clusterWide(v1('storage.k8s.io', 'storageclasses', 'StorageClass'));

/** The group of a custom resource must have a dot. */
export const isBuiltIn = ({ group }: Resource): boolean => !group.includes('.');

export function formatApiVersion({ group, version }: Resource): string {
  return group ? `${group}/${version}` : version;
}

export interface Address {
  namespace?: string | undefined;
  name?: string;
  subresource?: string;
}

export function buildPath(resource: Resource, { namespace, name, subresource }: Address = {}): string {
  const scope = namespace && !resource.clusterScoped ? ['namespaces', namespace] : [];
  const segments = [...scope, resource.plural, name, subresource];
  const encoded = segments.flatMap((segment) => (segment ? encodeURIComponent(segment) : []));
  return `/${resource.group ? 'apis' : 'api'}/${formatApiVersion(resource)}/${encoded.join('/')}`;
}

/** Something that RBAC must allow. */
export interface Right {
  resource: Resource;
  subresource?: string;
  verbs: readonly string[];
  /** Set if everything else works without it. */
  isOptional?: boolean | undefined;
}
