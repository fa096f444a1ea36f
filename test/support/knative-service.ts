import { DEPLOYMENTS } from '../../shared/kube/resources.js';
import { KNATIVE_SERVICES } from '../../shared/platforms/knative/knative-service.js';
import { KnativeServing, MIN_SCALE } from '../stand-ins/knative-serving.js';
import { until } from './until.js';

export const GPUS = 'requests.nvidia.com/gpu';

/** A Service `web` at rest on its revision `web-1`. Each pod has one GPU, and the quota has two. */
export async function startKnativeService(ns, onTestFinished, minScale = '2') {
  const template = (name: string, annotations = {}) => ({
    metadata: { name, annotations: { [MIN_SCALE]: minScale, ...annotations } },
    spec: { containers: [{ image: name, resources: { limits: { 'nvidia.com/gpu': '1' } } }] },
  });
  const serves = async (revision: string) =>
    (await ns.get(KNATIVE_SERVICES, 'web')).status?.traffic?.[0]?.revisionName === revision;
  const roll = (annotations = {}, traffic = undefined) =>
    ns.patch(KNATIVE_SERVICES, 'web', { spec: { template: template('web-2', annotations), traffic } });

  await ns.quota({ [GPUS]: '2' });
  const knative = await new KnativeServing(ns).start(onTestFinished);
  await ns.create(KNATIVE_SERVICES, { metadata: { name: 'web' }, spec: { template: template('web-1') } });
  await until(() => serves('web-1'));
  return {
    knative,
    roll,
    serves,
    scaleUp: async () => knative.setLoad('web-1', 3),
    blocked: () => until(async () => JSON.stringify(await ns.list(DEPLOYMENTS)).includes('exceeded quota')),
    isFinished: () => serves('web-2'),
  };
}
