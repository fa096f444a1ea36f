import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { paint } from '../../cli/terminal.js';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import { metadataSchema } from '../../shared/kube/metadata.js';
import { EVENTS, NODES } from '../../shared/kube/resources.js';
import { CANDIDATE_LABEL, SELECTED_LABEL } from '../../shared/node-labels/node-labels.js';
import { MACHINE_DEPLOYMENTS, MACHINES } from '../../shared/platforms/kubermatic/pools.js';
import { PROJECT_QUOTAS } from '../../shared/platforms/kubermatic/project-quota.js';
import { installResources } from '../custom-resources.js';
import { START_MS_ANNOTATION, STOP_MS_ANNOTATION } from '../kubelet.js';
import { MASTER_RESOURCES, USER_RESOURCES } from '../kubermatic/crds.js';
import { startKubermatic } from '../kubermatic/kubermatic.js';
import { machineDeployment, projectQuota, restart } from '../kubermatic/manifests.js';
import type { Scenario, Stage } from './stage.js';
import { gauge } from './timeline.js';

const project = 'shop';
const namespace = 'kube-system';
const LIMIT = '20';
const QUOTA = projectQuota(project, { cpu: LIMIT });
const POOL = machineDeployment({
  name: 'workers',
  replicas: 3,
  cloudProvider: 'vsphere',
  cloudProviderSpec: { cpus: 6, memoryMB: 16_384, diskSizeGB: 50 },
  annotations: { [START_MS_ANNOTATION]: '2500', [STOP_MS_ANNOTATION]: '2500' },
});
const CLUSTERS = [{ name: 'user', kubermatic: { master: 'master', project }, markNodes: true }, { name: 'master' }];

const cpuSchema = z.object({ cpu: z.string() }).transform(({ cpu }) => cpu);
const quotaSchema = z.object({
  spec: z.object({ quota: cpuSchema }),
  status: z.object({ globalUsage: cpuSchema }).optional(),
});
const nodeSchema = z.object({ metadata: metadataSchema }).transform(({ metadata }) => metadata);
const machineSchema = z
  .object({ metadata: metadataSchema, status: z.object({}).optional() })
  .transform(({ metadata, status }) => ({
    name: metadata.name,
    age: metadata.annotations.forceRestart ? 'new' : 'old',
    symbol: metadata.deletionTimestamp ? '◌' : status ? '●' : '○',
  }));

export const machinesScenario: Scenario = async (stage) => {
  const { timeline } = stage;
  const { sandboxes, master, user } = await startProject(stage);
  const allAre = async (age: string) => {
    const machines = await user.list(MACHINES, { namespace }, machineSchema);
    return machines.length === POOL.spec.replicas && machines.every((each) => each.age === age && each.symbol === '●');
  };
  await stage.until('waiting for the first machines', () => allAre('old'));

  timeline.heading('A customer has bought three nodes, and restarts them');
  timeline.restartClock();
  timeline.say('you', `3 machines of 6 CPU in a project quota of ${LIMIT}. ○ starting, ● ready, ◌ draining.`);
  const redraw = stage.watch(() => draw(master, user));
  await redraw();
  timeline.say('you', 'Restart the pool, with maxSurge 1 and maxUnavailable 0.');
  await user.patch(MACHINE_DEPLOYMENTS, { namespace, name: POOL.metadata.name }, restart(`${Date.now()}000000`));
  const denial = await stage.until('waiting for the first new machine', async () =>
    (
      await user.list(EVENTS, { namespace, fieldSelector: 'reason=ReconcileError' }, z.object({ message: z.string() }))
    ).at(0),
  );
  timeline.say('kubernetes', denial.message, 'red');
  timeline.waitFor('The machine controller backs off');
  await sleep(4000);
  if (!(await allAre('old'))) throw new Error('The restart was meant to be stuck, and is not.');
  timeline.say('', 'Stuck: a fourth machine does not fit, and no old one goes until a new one is ready.', 'dim');

  timeline.heading('quota-surge starts: it reads the user cluster, and leases on the master');
  timeline.say('', `Old nodes get the label ${CANDIDATE_LABEL}, and then ${SELECTED_LABEL}.`, 'dim');
  timeline.say('', 'A draining machine still counts, so each next one waits until it is gone.', 'dim');
  await stage.startProduct(sandboxes, { clusters: CLUSTERS });
  await stage.until('waiting for the machines to turn over', () => allAre('new'));
  await stage.until('waiting for the lease to end', () => stage.trail.some(({ type }) => type === 'LeaseRevoked'));
  await redraw();

  timeline.heading('The audit trail');
  stage.showTrail();
  const limit = (await readQuota(master))?.spec.quota;
  if (limit !== LIMIT) throw new Error(`The quota ended at ${limit}, and its owner wrote ${LIMIT}.`);
  return `All three machines were replaced, and the quota is ${limit} CPU again, as its owner wrote it.`;
};

async function startProject(stage: Stage) {
  stage.timeline.heading('Two real Kubernetes API servers, on this machine: a Kubermatic master and a user cluster');
  const bare = { controllers: false, kubelet: false } as const;
  const sandboxes = { user: await stage.startSandbox(bare), master: await stage.startSandbox(bare) };
  const [master, user] = [stage.clientFor(sandboxes.master, 'tenant'), stage.clientFor(sandboxes.user, 'tenant')];
  stage.timeline.say('', "Starting stand-ins for Kubermatic's controllers and its quota webhook", 'dim');
  await Promise.all([installResources(master, MASTER_RESOURCES), installResources(user, USER_RESOURCES)]);
  const kubermatic = await startKubermatic(sandboxes.master, sandboxes.user);
  stage.defer(kubermatic.stop);
  kubermatic.quotas.projects.set(namespace, project);
  await master.create(PROJECT_QUOTAS, {}, QUOTA);
  await user.create(MACHINE_DEPLOYMENTS, { namespace }, POOL);
  return { sandboxes, master, user };
}

const readQuota = (master: KubeClient) => master.get(PROJECT_QUOTAS, QUOTA.metadata, quotaSchema);

async function draw(master: KubeClient, user: KubeClient): Promise<string> {
  const [quota, machines, nodes] = await Promise.all([
    readQuota(master),
    user.list(MACHINES, { namespace }, machineSchema),
    user.list(NODES, {}, nodeSchema),
  ]);
  const drawn = machines
    .toSorted((a, b) => b.age.localeCompare(a.age) || '◌●○'.indexOf(a.symbol) - '◌●○'.indexOf(b.symbol))
    .map(({ name, age, symbol }) => {
      const labels = nodes.find((node) => node.name === name)?.labels ?? {};
      if (labels[SELECTED_LABEL]) return paint('red', `${symbol} selected`);
      if (labels[CANDIDATE_LABEL]) return paint('yellow', `${symbol} candidate`);
      return paint(age === 'old' ? 'dim' : 'green', `${symbol} ${age}`);
    });
  const usage = { used: Number(quota?.status?.globalUsage), limit: Number(quota?.spec.quota), baseline: Number(LIMIT) };
  return `${gauge(usage, 'CPU', 24)}  ${drawn.join('  ')}`;
}
