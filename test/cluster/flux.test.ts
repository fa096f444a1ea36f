import { describe, expect } from 'vitest';
import { Flux } from '../stand-ins/flux.js';
import { useSharedCluster } from '../support/cluster.js';
import { holdRollout, release } from '../support/held-rollout.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();

const CPU = 'requests.cpu';

describe.concurrent.for(['Kustomization', 'HelmRelease'] as const)('a quota that a Flux %s holds', (kind) => {
  /** Git says 4 CPU, and the rollout peaks at 6. */
  async function holdLease(ns, onTestFinished) {
    const flux = await new Flux(ns, kind, { [CPU]: '4' }).start(onTestFinished);
    await until(() => ns.enforced());
    await holdRollout(ns);
    const product = await ns.start();
    await ns.pods(3);
    return { flux, product };
  }

  it('is leased with no drift, and takes a commit in mid-lease', async ({ ns, onTestFinished }) => {
    const { flux, product } = await holdLease(ns, onTestFinished);
    const before = flux.intervals;
    await until(() => flux.intervals >= before + 3);

    flux.hard = { [CPU]: '5' };
    await until(() => flux.applied.length > 1);
    await release(ns);
    await ns.settled();
    await until(async () => (await ns.enforced())[CPU] === '5');

    expect(flux.applied).toEqual([{ [CPU]: '4' }, { [CPU]: '5' }]);
    expect(await ns.history()).toEqual(['4', '5']);
    expect(product.events('LeaseGranted')).toMatchObject([{ way: 'status' }]);
    expect(product.events('LeaseRevoked')).toMatchObject([{ reason: 'RolloutComplete' }]);
  });
});
