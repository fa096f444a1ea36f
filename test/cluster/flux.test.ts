import { describe, expect } from 'vitest';
import { Flux } from '../stand-ins/flux.js';
import { useSharedCluster } from '../support/cluster.js';
import { cpuLimit, holdRollout, release, sweeps } from '../support/held-rollout.js';
import { until } from '../support/until.js';

const { it } = useSharedCluster();

const CPU = 'requests.cpu';

describe.concurrent.for(['Kustomization', 'HelmRelease'] as const)('a quota that a Flux %s holds', (kind) => {
  /** Git says 4 CPU, and the rollout peaks at 6. */
  async function startOnRollout(ns, onTestFinished, policy = {}) {
    const flux = await new Flux(ns, kind, { [CPU]: '4' }).start(onTestFinished);
    await until(() => ns.enforced());
    await holdRollout(ns);
    return { flux, product: await ns.start({ policy }) };
  }

  it('is leased with no drift, and takes a commit in mid-lease', async ({ ns, onTestFinished }) => {
    const { flux, product } = await startOnRollout(ns, onTestFinished);
    await ns.pods(3);
    const before = flux.intervals;
    await until(() => flux.intervals >= before + 3);

    flux.hard = { [CPU]: '5' };
    await until(() => flux.written.length > 1);
    await release(ns);
    await ns.settled();
    await until(async () => (await ns.enforced())[CPU] === '5');

    expect(flux.written).toEqual([{ [CPU]: '4' }, { [CPU]: '5' }]);
    expect(await ns.history()).toEqual(['4', '5']);
    expect(product.events('LeaseGranted')).toMatchObject([{ way: 'status' }]);
    expect(product.events('LeaseRevoked')).toMatchObject([{ reason: 'RolloutComplete' }]);
  });

  it('is set back three times with `raise: spec`, and the refusal names Flux', async ({ ns, onTestFinished }) => {
    const { flux, product } = await startOnRollout(ns, onTestFinished, { raise: 'spec' });

    const refusal = await until(() => product.events('LeaseRefused')[0]);
    await sweeps(product);

    expect(refusal).toMatchObject({ reason: 'OwnerReverts', message: expect.stringMatching(/^Flux .*raise: spec/) });
    expect([flux.written.length, await cpuLimit(ns)]).toEqual([1 + 3, '4']);
  });
});
