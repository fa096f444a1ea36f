import { REPLICA_SETS } from '../../shared/kube/resources.js';
import { ROLLOUTS } from '../../shared/platforms/argo-rollouts/argo-rollout.js';
import { ArgoRollouts } from '../stand-ins/argo-rollouts.js';
import { until } from './until.js';

export const routed = { canaryService: 'canary', stableService: 'stable', trafficRouting: { smi: {} } };
export const dynamic = { ...routed, dynamicStableScale: true };
export const blueGreen = { activeService: 'active' };
export const weights = (...each: number[]) => each.map((setWeight) => ({ setWeight }));
export const pausedAtHalf = [...weights(50), { pause: {} }];

/** Creates a Rollout `web` of four replicas, and does not wait for it. */
export async function createRollout(ns, onTestFinished, strategy, source = { template: ns.template({ cpu: '1' }) }) {
  await new ArgoRollouts(ns).start(onTestFinished);
  const spec = { replicas: 4, selector: { matchLabels: { app: 'web' } }, strategy, ...source };
  await ns.create(ROLLOUTS, { metadata: { name: 'web' }, spec });
  const status = async () => (await ns.get(ROLLOUTS, 'web')).status;
  let before: string | undefined;
  return {
    async roll() {
      before = (await status()).currentPodHash;
      await (source.template
        ? ns.patch(ROLLOUTS, 'web', { spec: { template: ns.template({ cpu: '1' }) } })
        : ns.roll());
    },
    scaleUp: () => ns.patch(ROLLOUTS, 'web', { spec: { replicas: 6 } }),
    blocked: () => until(async () => (await ns.list(REPLICA_SETS)).some((set) => set.status.conditions)),
    isFinished: async () => {
      const { phase, currentPodHash } = (await status()) ?? {};
      return phase === 'Healthy' && currentPodHash !== before;
    },
    paused: () => until(async () => (await status()).phase === 'Paused'),
    resume: () => ns.patch(ROLLOUTS, 'web', { status: { pauseConditions: null } }, 'status'),
    abort: () => ns.patch(ROLLOUTS, 'web', { status: { abort: true } }, 'status'),
  };
}

export async function rolloutAtRest(ns, onTestFinished, strategy, { pods = '4', source = undefined } = {}) {
  await ns.quota({ pods });
  const rollout = await createRollout(ns, onTestFinished, strategy, source);
  await until(rollout.isFinished);
  return rollout;
}
