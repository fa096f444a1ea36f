import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { paint } from '../../cli/terminal.js';
import { OPT_IN_LABEL } from '../../shared/domain/policy.js';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import { conditionsSchema, metadataSchema } from '../../shared/kube/metadata.js';
import { DEPLOYMENTS, NAMESPACES, PODS, RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import type { Scenario } from './stage.js';
import { gauge } from './timeline.js';

const namespace = 'shop';
const WEB = { namespace, name: 'web' };
const QUOTA = { namespace, name: 'compute' };
const REPLICAS = 3;
const LIMIT = '6';

const cpuSchema = z.object({ 'requests.cpu': z.string() }).transform((amounts) => amounts['requests.cpu']);
const quotaSchema = z.object({ spec: z.object({ hard: cpuSchema }), status: z.object({ used: cpuSchema.optional() }) });
const deploymentSchema = z.object({ status: z.object({ conditions: conditionsSchema }) });
const podSchema = z
  .object({ metadata: metadataSchema, status: z.object({ conditions: conditionsSchema }) })
  .transform(({ metadata, status }) => {
    const isReady = status.conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
    const phase = metadata.deletionTimestamp ? 'stopping' : isReady ? 'ready' : 'starting';
    return { version: metadata.labels.version ?? '', phase } as const;
  });

export const deploymentScenario: Scenario = async (stage) => {
  const { timeline } = stage;
  timeline.heading('A real Kubernetes control plane, on this machine');
  const sandbox = await stage.startSandbox({ kubelet: { startMs: 2000, stopMs: 3000 } });
  const kube = stage.clientFor(sandbox, 'tenant');
  const runs = async (version: string) => {
    const pods = await kube.list(PODS, { namespace }, podSchema);
    return pods.length === REPLICAS && pods.every((pod) => pod.version === version && pod.phase === 'ready');
  };

  await createTenant(kube, () =>
    stage.until('waiting for the quota', async () => (await readQuota(kube))?.status.used),
  );
  await stage.until('waiting for v1 to start', () => runs('v1'));
  timeline.heading('A tenant uses all of its quota, and rolls out a new version');
  timeline.restartClock();
  timeline.say('you', `${REPLICAS} replicas of 2 CPU in a quota of ${LIMIT}. Pods: ○ starting, ● ready, ◌ stopping.`);
  const redraw = stage.watch(() => draw(kube));
  await redraw();

  timeline.say('you', 'Roll web from v1 to v2, with maxSurge 1 and maxUnavailable 0.');
  await kube.patch(DEPLOYMENTS, WEB, { spec: { template: template('v2') } });
  const denial = await stage.until('waiting for the first new pod', async () =>
    (await kube.get(DEPLOYMENTS, WEB, deploymentSchema))?.status.conditions.find(
      ({ type }) => type === 'ReplicaFailure',
    ),
  );
  timeline.say('kubernetes', denial.message, 'red');
  timeline.waitFor('Kubernetes retries, and is refused again');
  await sleep(5000);
  if (!(await runs('v1'))) throw new Error('The rollout was meant to be stuck, and is not.');
  timeline.say(
    '',
    'Stuck: no new pod fits until an old one goes, and no old one goes until a new one is ready.',
    'dim',
  );

  timeline.heading('quota-surge starts');
  await stage.startProduct({ demo: sandbox });
  await stage.until('waiting for the pods to turn over', () => runs('v2'));
  await stage.until('waiting for the lease to end', () => stage.trail.some(({ type }) => type === 'LeaseRevoked'));
  await redraw();

  timeline.heading('The audit trail');
  stage.showTrail();
  const limit = (await readQuota(kube))?.spec.hard;
  if (limit !== LIMIT) throw new Error(`The quota ended at ${limit}, and its owner wrote ${LIMIT}.`);
  return `The rollout finished, and the quota is ${limit} CPU again, as its owner wrote it.`;
};

const readQuota = (kube: KubeClient) => kube.get(RESOURCE_QUOTAS, QUOTA, quotaSchema);

function template(version: string) {
  const containers = [{ name: 'web', image: `web:${version}`, resources: { requests: { cpu: '2' } } }];
  return { metadata: { labels: { app: 'web', version } }, spec: { containers } };
}

async function createTenant(kube: KubeClient, quotaIsInForce: () => Promise<unknown>): Promise<void> {
  await kube.create(NAMESPACES, {}, { metadata: { name: namespace, labels: { [OPT_IN_LABEL]: 'true' } } });
  await kube.create(RESOURCE_QUOTAS, { namespace }, { metadata: QUOTA, spec: { hard: { 'requests.cpu': LIMIT } } });
  await quotaIsInForce();
  const strategy = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
  const spec = { replicas: REPLICAS, selector: { matchLabels: { app: 'web' } }, strategy, template: template('v1') };
  await kube.create(DEPLOYMENTS, { namespace }, { metadata: WEB, spec });
}

async function draw(kube: KubeClient): Promise<string> {
  const [quota, pods] = await Promise.all([readQuota(kube), kube.list(PODS, { namespace }, podSchema)]);
  const symbols = { starting: '○', ready: '●', stopping: '◌' };
  const drawn = pods
    .map(({ version, phase }) => ({
      version,
      text: `${symbols[phase]} ${version}`,
      order: Object.keys(symbols).indexOf(phase),
    }))
    .sort((a, b) => a.version.localeCompare(b.version) || b.order - a.order)
    .map(({ version, text }) => paint(version === 'v1' ? 'dim' : 'green', text));
  const usage = { used: Number(quota?.status.used), limit: Number(quota?.spec.hard), baseline: Number(LIMIT) };
  return `${gauge(usage, 'CPU', 8)}   ${drawn.join('  ')}`;
}
