// The Services, the sizes of their Deployments, the migrations and the launcher pods were recorded from stand-ins for
// the controllers of Knative Serving and KubeVirt. The API server, its denials and the Deployment controller are real.
import { beforeAll, describe, expect } from 'vitest';
import { NEVER, START_MS_ANNOTATION } from '../../sandbox/kubelet.js';
import { DEPLOYMENTS, PODS } from '../../shared/kube/resources.js';
import { KNATIVE_ROUTES, KNATIVE_SERVICES } from '../../shared/platforms/knative/knative-service.js';
import { VM_MIGRATIONS } from '../../shared/platforms/kubevirt/vm-migration.js';
import { MIN_SCALE } from '../stand-ins/knative-serving.js';
import { VMIS } from '../stand-ins/vm-migrations.js';
import { useCluster } from '../support/cluster.js';
import { installCrds } from '../support/crds.js';
import { GPUS, startKnativeService } from '../support/knative-service.js';
import { finishRollout, wakeReplicaSets } from '../support/rollout-steps.js';
import { controlledBy } from '../support/stand-in.js';
import { until } from '../support/until.js';
import { MIGRATION_CRDS, startVirtualMachines } from '../support/virtual-machines.js';
import { completed, granted, kept, NOTHING, refused, revoked } from './support/outcomes.js';
import { useRecordings } from './support/use-recordings.js';

const it = useRecordings('knative-and-kubevirt', () => {
  const { cluster, it } = useCluster();
  beforeAll(async () => {
    await installCrds(cluster.sandbox, 'knative-serving', [KNATIVE_SERVICES, KNATIVE_ROUTES]);
    await installCrds(cluster.sandbox, 'kubevirt', MIGRATION_CRDS);
  });
  return { it };
});

describe('a Knative Service with 2 pods of 1 GPU, in a quota of 2', () => {
  const withGpus = { extendedResources: ['nvidia.com/gpu'] };
  const gpus = (count: number) => ({ [GPUS]: String(count) });
  const split = [
    { revisionName: 'web-1', percent: 50 },
    { latestRevision: true, percent: 50 },
  ];
  const routeToOld = { metadata: { name: 'legacy' }, spec: { traffic: [{ revisionName: 'web-1', percent: 100 }] } };

  it.for([
    { name: 'unlisted-gpu', policy: {}, reason: 'ExtendedResourceNotListed' },
    { name: 'old-revision-in-split', traffic: split, reason: 'ExceedsQuota' },
    { name: 'old-revision-in-route', route: routeToOld, reason: 'ExceedsQuota' },
    { name: 'min-scale-3', annotations: { [MIN_SCALE]: '3' }, reason: 'ExceedsQuota' },
    // The ceiling of 3 allows one of its two new pods.
    { name: 'low-ceiling', policy: { ...withGpus, maxIncreasePercent: 50 }, reason: 'CeilingTooLow' },
  ])('is refused: $name', async ({ name, policy = withGpus, annotations, traffic, route, reason }, { play }) => {
    const blocked = await play(`service-${name}`, policy)('blocked', async (ns, onTestFinished) => {
      const service = await startKnativeService(ns, onTestFinished);
      if (route) await ns.create(KNATIVE_ROUTES, route);
      await service.roll(annotations, traffic);
      await service.blocked();
    });

    expect(blocked).toMatchObject({
      ...refused(reason),
      events: [{ workload: { kind: 'Service', revision: 'web-2' } }],
    });
  });

  it('is sized from its live Deployments, and is lent the way back to an earlier revision', async ({ play }) => {
    const reconcile = play('service-there-and-back', withGpus);
    const grantedTo = (revision) => ({ ...granted(gpus(4)), events: [{ workload: { revision } }] });
    let service: Awaited<ReturnType<typeof startKnativeService>>;
    const serve = (revision) => async (ns) => {
      await until(() => wakeReplicaSets(ns).then(() => service.serves(revision)));
      await finishRollout(ns, `${revision}-deployment`);
      await ns.pods(2);
    };
    const blocked = await reconcile('blocked', async (ns, onTestFinished) => {
      service = await startKnativeService(ns, onTestFinished, '0');
      service.knative.setLoad('web-1', 2);
      service.knative.setLoad('web-2', 2);
      await ns.pods(2);
      await service.roll();
      await service.blocked();
    });
    expect(blocked).toMatchObject(grantedTo('web-2'));
    expect(await reconcile('complete', serve('web-2'))).toMatchObject(completed(gpus(2)));

    const back = await reconcile('routed back', async (ns) => {
      await ns.patch(KNATIVE_SERVICES, 'web', { spec: { traffic: [{ revisionName: 'web-1', percent: 100 }] } });
      await ns.blocked('web-1-deployment');
    });
    expect(back).toMatchObject(grantedTo('web-1'));
    expect(await reconcile('back', serve('web-1'))).toMatchObject(completed(gpus(2)));
  });

  it('is lent one pod when its Deployment is rolled in place', async ({ play }) => {
    const reconcile = play('service-rolled-in-place', withGpus);
    const blocked = await reconcile('blocked', async (ns, onTestFinished) => {
      const service = await startKnativeService(ns, onTestFinished);
      const template = { metadata: { annotations: { a: 'b' } } };
      await ns.patch(DEPLOYMENTS, 'web-1-deployment', { spec: { template } });
      await service.blocked();
    });

    expect(blocked).toMatchObject(granted(gpus(3)));
    expect(await reconcile('complete', (ns) => finishRollout(ns, 'web-1-deployment'))).toMatchObject(
      completed(gpus(2)),
    );
  });

  it('loses its lease when Knative gives up on the revision, and gets none at zero replicas', async ({ play }) => {
    const reconcile = play('service-given-up', withGpus);
    let service: Awaited<ReturnType<typeof startKnativeService>>;
    const blocked = await reconcile('blocked', async (ns, onTestFinished) => {
      service = await startKnativeService(ns, onTestFinished);
      await service.roll({ [START_MS_ANNOTATION]: NEVER });
      await service.blocked();
    });
    expect(blocked).toMatchObject(granted(gpus(4)));

    const givenUp = await reconcile('given up', async (ns) => {
      await ns.pods(3);
      service.knative.passProgressDeadline('web-2');
      await ns.pods(2);
    });
    expect(givenUp).toMatchObject(revoked('RolloutAborted', gpus(2)));
    // Its min-scale still says 2.
    expect(await reconcile('lowered')).toMatchObject({ ...kept(gpus(2)), woken: [] });
  });
});

describe('a KubeVirt migration of a VM of 4Gi', () => {
  const memory = (limit: string) => ({ 'requests.memory': limit });

  it('is lent room for a target of 6Gi beside both VMs, as 4 + 6 fits in the end', async ({ play }) => {
    const reconcile = play('migration-hot-plug');
    let vms: Awaited<ReturnType<typeof startVirtualMachines>>;
    const blocked = await reconcile('blocked', async (ns, onTestFinished) => {
      vms = await startVirtualMachines(ns, onTestFinished, { quota: '10Gi' });
      await vms.hotPlug('6Gi');
      await vms.blocked();
    });

    expect(blocked).toMatchObject({ ...granted(memory('14Gi')), woken: [] });
    expect(await reconcile('complete', () => until(vms.isFinished))).toMatchObject(completed(memory('10Gi')));
  });

  it('is lent room for the pod that attaches a hot-plugged disk too: 2 × (4 + 1)', async ({ play }) => {
    const blocked = await play('migration-with-disk')('blocked', async (ns, onTestFinished) => {
      const vms = await startVirtualMachines(ns, onTestFinished, { count: 1, quota: '5Gi' });
      const [launcher] = await ns.list(PODS);
      const { spec } = ns.template({ resources: { requests: { memory: '1Gi' } } });
      await ns.create(PODS, { metadata: { name: 'hp-volume', ownerReferences: controlledBy(PODS, launcher) }, spec });
      await vms.roll();
      await vms.blocked();
    });

    expect(blocked).toMatchObject(granted(memory('10Gi')));
  });

  it('loses its lease when it fails', async ({ play }) => {
    const reconcile = play('migration-failed');
    const blocked = await reconcile('blocked', async (ns, onTestFinished) => {
      const vms = await startVirtualMachines(ns, onTestFinished);
      await ns.patch(VMIS, 'vm-0', { metadata: { annotations: { [START_MS_ANNOTATION]: NEVER } } });
      await vms.roll();
      await vms.blocked();
    });
    expect(blocked).toMatchObject(granted(memory('12Gi')));

    const fail = async (ns) => {
      await until(async () => (await ns.get(VM_MIGRATIONS, 'move')).status.phase === 'Scheduling');
      await ns.patch(VM_MIGRATIONS, 'move', { status: { phase: 'Failed' } });
    };
    expect(await reconcile('failed', fail)).toMatchObject(revoked('RolloutAborted', memory('8Gi')));
  });

  it('gets nothing while it is queued, or once it is over and its VM has restarted', async ({ play }) => {
    const idle = await play('migration-idle')('queued and over', async (ns, onTestFinished) => {
      await (await startVirtualMachines(ns, onTestFinished)).kubevirt.stop();
      for (const [index, phase] of ['Pending', 'Succeeded'].entries()) {
        const spec = { vmiName: `vm-${index}` };
        await ns.create(VM_MIGRATIONS, { metadata: { name: `move-${index}` }, spec, status: { phase } });
      }
    });

    expect(idle).toMatchObject(NOTHING);
  });
});
