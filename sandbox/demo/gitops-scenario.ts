import { RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { startGitOpsOwner } from '../gitops-owner.js';
import { deployWeb, QUOTA, readQuota, startShop } from './shop.js';
import type { Scenario, Stage } from './stage.js';

const allow = (cpu: number) => ({ 'requests.cpu': String(cpu) });

export async function setUpGitOps(stage: Stage): Promise<Scenario> {
  const { timeline } = stage;
  const cluster = await startShop(stage);
  const owner = startGitOpsOwner(cluster.kubeconfigFor('admin'), QUOTA, allow(6));
  stage.cleanUps.push(owner.stop);
  const scenario = await deployWeb(stage, cluster);
  const waitForLimit = (cpu: number) =>
    timeline.until('waiting for the owner', async () => {
      const { specHard, statusHard } = await readQuota(cluster.tenant);
      return specHard === cpu && statusHard === cpu;
    });

  timeline.heading('The quota is kept in Git, and its owner undoes every edit');
  timeline.say('', 'The owner is a small stand-in for Argo CD with self-healing. Git says 6 CPU.', 'dim');
  timeline.say('you', 'Set spec.hard to 8 by hand.');
  await cluster.tenant.patch(RESOURCE_QUOTAS, QUOTA, { spec: { hard: allow(8) } });
  await waitForLimit(6);
  timeline.say('owner', 'Drift: spec.hard is set back to 6.', 'red');
  const driftsBefore = owner.countDrifts();

  return {
    ...scenario,
    text: {
      ...scenario.text,
      productStarts: 'quota-surge starts, and the owner needs no setting for it',
      notes: [
        'Admission reads status.hard, and the owner compares only spec.hard. So the lease raises status.hard alone.',
        'Kubernetes resets status.hard when a pod starts or ends, and quota-surge raises it again.',
      ],
    },
    async observe() {
      const { used, specHard, statusHard } = await readQuota(cluster.tenant);
      const { replicas } = await scenario.observe();
      return { used, limit: statusHard, replicas, caption: `spec.hard ${specHard}, status.hard ${statusHard}` };
    },
    async playEnding() {
      const drifts = owner.countDrifts() - driftsBefore;
      if (drifts > 0) throw new Error(`The owner saw drift ${drifts} times during the rollout.`);
      timeline.heading('Git still decides the limit');
      timeline.say('owner', 'No drift during the rollout.');
      timeline.say('you', 'Commit a limit of 10 CPU.');
      owner.commit(allow(10));
      await waitForLimit(10);
      timeline.say('kubernetes', 'spec.hard 10, status.hard 10');
      return 'The rollout finished, the owner saw no drift, and the change from Git arrived.';
    },
  };
}
