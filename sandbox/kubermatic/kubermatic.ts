import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { allOrThrow } from '../../shared/errors.js';
import { hasStatus, KubeError } from '../../shared/kube/kube-error.js';
import { byController } from '../../shared/kube/metadata.js';
import { MACHINES } from '../../shared/platforms/kubermatic/pools.js';
import type { Sandbox } from '../sandbox.js';
import { startWebhook } from '../webhook-server.js';
import { reconcileDeployment } from './machine-deployments.js';
import { MachineSetController } from './machine-sets.js';
import { MachineController } from './machines.js';
import { listObjects, ROUND_MS } from './objects.js';
import { ProjectQuotas } from './project-quotas.js';

const PROBE_NAMESPACE = 'kube-public';

/**
 * Stands in for Kubermatic on two real API servers that have its CRDs: machine-controller, the controllers that sum
 * and copy usage, and the validating webhook. It is written from their documented behaviour and runs none of their code.
 */
export async function startKubermatic(master: Sandbox, user: Sandbox) {
  const quotas = new ProjectQuotas(master.admin);
  const setController = new MachineSetController(user.admin);
  const machineController = new MachineController(user.admin);
  const webhook = await startWebhook(user, {
    name: 'machines.cluster.k8c.io',
    type: 'Validating',
    resource: MACHINES,
    review: ({ namespace, object }) => ({
      denial: namespace === PROBE_NAMESPACE ? 'the webhook is in force' : quotas.denialOf(namespace, object),
    }),
  });
  await pRetry(() => probe(user), { retries: 600, minTimeout: 100, factor: 1 });

  async function round(): Promise<void> {
    const { deployments, sets, machines } = await listObjects(user.admin);
    const [setsOf, machinesOf] = [byController(sets), byController(machines)];
    const steps = [
      ...deployments.map((each) => reconcileDeployment(user.admin, each, setsOf(each.metadata.uid))),
      ...sets.map((each) => setController.reconcile(each, machinesOf(each.metadata.uid))),
      ...machines.map((each) => machineController.reconcile(each)),
      quotas.reconcile(machines),
    ];
    await allOrThrow(steps.map((step) => step.catch(leaveToNextRound)));
  }

  let isRunning = true;
  const running = (async () => {
    while (isRunning) await Promise.all([round().catch(leaveToNextRound), sleep(ROUND_MS)]);
  })();
  return {
    quotas,
    async stop() {
      isRunning = false;
      await running;
      webhook.stop();
    },
  };
}

/** An API server calls a new webhook only after a moment. Until then, a machine gets in. */
async function probe({ admin }: Sandbox): Promise<void> {
  const address = { namespace: PROBE_NAMESPACE, name: 'probe' };
  try {
    await admin.create(MACHINES, { namespace: PROBE_NAMESPACE }, { metadata: address });
  } catch (error) {
    if (hasStatus(error, 403)) return;
    throw error;
  }
  await admin.delete(MACHINES, address);
  throw new Error('The API server does not call the machine webhook.');
}

/** The object has changed or gone since it was listed, or the API server was busy. */
function leaveToNextRound(error: unknown): void {
  const passes = error instanceof KubeError && (error.transient || hasStatus(error, 404, 409));
  if (!passes) throw error;
}
