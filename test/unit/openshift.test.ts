import { describe, expect, it } from 'vitest';
import { classifyEvent } from '../../shared/audit-filter.js';
import { formatAmounts } from '../../shared/domain/amounts.js';
import { costIn } from '../../shared/domain/cost/cost.js';
import { podCost } from '../../shared/domain/cost/pod-cost.js';
import { podSpecSchema } from '../../shared/domain/cost/pod-spec.js';
import { clusterResourceQuota } from '../../shared/platforms/openshift/cluster-resource-quota.js';
import { parseQuotaObject } from '../../shared/quotas/quota-object.js';

function read({ quota = {}, status = undefined, metadata = {} }) {
  const object = {
    metadata: { name: 'shop', uid: 'uid', creationTimestamp: '2020-01-01T00:00:00Z', ...metadata },
    spec: { selector: { labels: null, annotations: { team: 'shop' } }, quota: { hard: { pods: 4 }, ...quota } },
    ...(status && { status }),
  };
  const coverage = clusterResourceQuota.findCoverage(object, { cluster: 'prod' });
  return { ...parseQuotaObject(clusterResourceQuota, 'prod', object).quota, ...coverage };
}

describe('a ClusterResourceQuota', () => {
  it('has its limits in the spec, and what admission checks in status.total', () => {
    const namespaces = ['a', 'b'].map((namespace) => ({ namespace, status: { used: { pods: '1' } } }));
    const quota = read({ status: { total: { hard: { pods: '3' }, used: { pods: '2' } }, namespaces } });

    expect([quota.limits, formatAmounts(quota.enforced), formatAmounts(quota.used)]).toEqual([
      { pods: '4' },
      { pods: '3' },
      { pods: '2' },
    ]);
    expect(quota.namespaces).toEqual([
      { cluster: 'prod', namespace: 'a' },
      { cluster: 'prod', namespace: 'b' },
    ]);
  });

  it.for([
    ['before the controller has seen it', undefined],
    ['if its selector matches none', { total: {}, namespaces: null }],
    ['from an entry that cannot be read', { total: {}, namespaces: [{ namespace: '../a' }, null] }],
  ])('covers no namespace %s', ([, status]) => {
    expect(read({ status }).namespaces).toEqual([]);
  });

  const byPriority = (operator: string) => ({
    scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator, values: ['high'] }] },
  });
  it.for([
    [{}, { pods: '1' }],
    [{ scopes: ['NotTerminating'] }, { pods: '1' }],
    [{ scopes: ['Terminating'] }, {}],
    [byPriority('In'), { pods: '1' }],
    [byPriority('NotIn'), {}],
    [{ scopes: ['Terminating'], ...byPriority('In') }, {}],
    [byPriority('NoSuchOperator'), {}],
  ])('with %j charges a long-running pod of priority class high %j', ([quota, charge]) => {
    const cost = podCost(podSpecSchema.parse({ priorityClassName: 'high', containers: [{ name: 'app' }] }));
    expect(formatAmounts(costIn(read({ quota }), cost))).toEqual(charge);
  });

  it('tells Argo CD to ignore its own limits', () => {
    const { owner } = read({ metadata: { annotations: { 'argocd.argoproj.io/tracking-id': 'shop' } } });
    expect(owner.advice).toContain('ignore changes to spec.quota.hard');
  });

  it('signals under its own name when it is edited, and not when its usage changes', () => {
    const objectRef = { apiGroup: 'quota.openshift.io', resource: 'clusterresourcequotas', name: 'shop' };
    const event = { stage: 'ResponseComplete', verb: 'update', objectRef, responseStatus: { code: 200 } };

    expect(classifyEvent(event)).toEqual({ cause: 'change', namespace: 'shop' });
    expect(classifyEvent({ ...event, objectRef: { ...objectRef, subresource: 'status' } })).toBeUndefined();
  });
});
