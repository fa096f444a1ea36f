import { z } from 'zod';
import { OPT_IN_LABEL } from '../../shared/domain/policy.js';
import { conditionsSchema, metadataSchema } from '../../shared/kube/metadata.js';
import { DEPLOYMENTS, NAMESPACES, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import type { Replica, Scenario, Stage } from './stage.js';

const namespace = 'shop';
const WEB = { namespace, name: 'web' };
const QUOTA = { namespace, name: 'compute' };

const cpuSchema = z.object({ 'requests.cpu': z.coerce.number() }).transform((amounts) => amounts['requests.cpu']);
const quotaSchema = z.object({ spec: z.object({ hard: cpuSchema }), status: z.object({ used: cpuSchema.optional() }) });
const objectSchema = z.object({ metadata: metadataSchema, status: z.object({ conditions: conditionsSchema }) });
const podSchema = objectSchema.transform(({ metadata, status }): Replica => {
  const isReady = status.conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
  const phase = metadata.deletionTimestamp ? 'stopping' : isReady ? 'ready' : 'starting';
  return { isNew: metadata.labels.version === 'v2', phase, label: metadata.labels.version ?? '' };
});

export async function setUpDeployment(stage: Stage): Promise<Scenario> {
  stage.timeline.heading('A real Kubernetes control plane, on this machine');
  const cluster = await stage.startCluster({ kubelet: { startMs: 2000, stopMs: 3000 } });
  const kube = cluster.tenant;
  const observe = async () => {
    const quota = await kube.get(RESOURCE_QUOTAS, QUOTA, quotaSchema);
    const replicas = await kube.list(PODS, { namespace }, podSchema);
    return { used: quota?.status.used ?? Number.NaN, limit: Number(quota?.spec.hard), replicas };
  };
  await kube.create(NAMESPACES, {}, { metadata: { name: namespace, labels: { [OPT_IN_LABEL]: 'true' } } });
  await kube.create(RESOURCE_QUOTAS, { namespace }, { metadata: QUOTA, spec: { hard: { 'requests.cpu': '6' } } });
  await stage.timeline.until('waiting for the quota', async () => (await observe()).used === 0);
  const strategy = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
  const spec = { replicas: 3, selector: { matchLabels: { app: 'web' } }, strategy, template: buildTemplate('v1') };
  await kube.create(DEPLOYMENTS, { namespace }, { metadata: WEB, spec });

  return {
    clusters: [{ ...cluster, settings: { name: 'demo' } }],
    quota: { key: 'requests.cpu', baseline: 6, peak: 8 },
    text: {
      title: 'A tenant uses all of its quota, and rolls out a new version',
      setting: '3 replicas of 2 CPU in a quota of 6. Pods: ○ starting, ● ready, ◌ stopping.',
      action: 'Roll web from v1 to v2',
      stuck: 'no new pod fits until an old one goes, and no old one goes until a new one is ready.',
      productStarts: 'quota-surge starts',
      success: 'The rollout finished',
    },
    observe,
    roll: () => kube.patch(DEPLOYMENTS, WEB, { spec: { template: buildTemplate('v2') } }),
    findDenial: async () =>
      (await kube.get(DEPLOYMENTS, WEB, objectSchema))?.status.conditions.find(({ type }) => type === 'ReplicaFailure'),
  };
}

function buildTemplate(version: string) {
  const containers = [{ name: 'web', image: `web:${version}`, resources: { requests: { cpu: '2' } } }];
  return { metadata: { labels: { app: 'web', version } }, spec: { containers } };
}
