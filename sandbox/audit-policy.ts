const core = (...resources: string[]) => ({ group: '', resources });

const K8S_IO_GROUPS = [
  ...['admissionregistration', 'apiextensions', 'apiregistration', 'authentication', 'authorization', 'certificates'],
  ...['metrics', 'networking', 'rbac.authorization', 'scheduling', 'settings', 'storage'],
].map((name) => `${name}.k8s.io`);
const BUILT_IN_GROUPS = ['', 'apps', 'autoscaling', 'batch', 'extensions', 'policy', ...K8S_IO_GROUPS];
const BUILT_IN = BUILT_IN_GROUPS.map((group) => ({ group }));
const NODE_REPORTS = core('nodes/status', 'pods/status');
const TOKEN_REVIEWS = { group: 'authentication.k8s.io', resources: ['tokenreviews'] };
const NAMESPACE_CONTROLLER = 'system:serviceaccount:kube-system:namespace-controller';

/**
 * The levels at which EKS audits, which its users cannot change. The first matching rule wins. Custom resources fall
 * through to the last one, so their events carry no object. Rules for components that the sandbox lacks are left out.
 */
export const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', nonResourceURLs: ['/healthz*', '/version', '/swagger*'] },
    { level: 'None', resources: [core('events')] },
    { level: 'None', users: ['system:apiserver'], verbs: ['get'], resources: [core('namespaces')] },
    { level: 'Request', userGroups: ['system:nodes'], verbs: ['update', 'patch'], resources: [NODE_REPORTS] },
    { level: 'Request', users: [NAMESPACE_CONTROLLER], verbs: ['deletecollection'] },
    { level: 'Metadata', resources: [core('secrets', 'configmaps'), TOKEN_REVIEWS] },
    { level: 'Request', resources: [core('serviceaccounts/token')] },
    { level: 'Request', verbs: ['get', 'list', 'watch'], resources: BUILT_IN },
    { level: 'RequestResponse', resources: BUILT_IN },
    { level: 'Metadata' },
  ],
};
