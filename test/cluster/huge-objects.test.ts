import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startSandbox } from '../../sandbox/sandbox.js';
import { DEPLOYMENTS, REPLICA_SETS } from '../../shared/kube/resources.js';
import { startBinary } from '../support/binary.js';
import { applyRbac } from '../support/cluster.js';
import { holdRollout, leasedFrom } from '../support/held-rollout.js';
import { TestNamespace } from '../support/test-namespace.js';
import { until } from '../support/until.js';

/** 220 are enough to pass the bounds of a response and of a snapshot. */
const COUNT = Number(process.env.HUGE_OBJECTS ?? 220);

async function fillWithHugeObjects(ns: TestNamespace, resource, count: number, spec = {}) {
  const annotations = { padding: '€'.repeat(83_000) };
  for (let index = 0; index < count; index += 1) {
    const name = `huge-${index}`;
    const template = ns.template({ name, cpu: '1' });
    const selector = { matchLabels: { app: name } };
    await ns.create(resource, { metadata: { name, annotations }, spec: { replicas: 0, selector, template, ...spec } });
  }
}

// These objects would slow down every other test, so this has a control plane of its own.
it('ends a lease beside hundreds of 250 KB objects, and serves other tenants', { timeout: 300_000 }, async ({
  onTestFinished,
}) => {
  const sandbox = await startSandbox();
  onTestFinished(() => sandbox.stop());
  await applyRbac(sandbox);
  const all = await Promise.all(['a-outsider', 'hoarder', 'other'].map((name) => TestNamespace.create(sandbox, name)));
  onTestFinished(() => Promise.all(all.map((ns) => ns.close())));
  const [outsider, hoarder, other] = all;
  await Promise.all([outsider.optOut(), hoarder.quota({ 'requests.cpu': '4' }), other.quota({ 'requests.cpu': '2' })]);
  await Promise.all([holdRollout(hoarder), other.deploy({ replicas: 1 })]);
  const before = await hoarder.start({ policy: { ttl: '20s' }, followAuditLog: false });
  await leasedFrom(hoarder, '4');
  await before.stop();
  // A paused Deployment makes no ReplicaSet.
  await Promise.all([
    fillWithHugeObjects(hoarder, REPLICA_SETS, COUNT),
    fillWithHugeObjects(outsider, DEPLOYMENTS, COUNT > 220 ? COUNT : 80, { paused: true }),
  ]);

  const config = join(sandbox.directory, 'config.yaml');
  writeFileSync(config, 'sweepInterval: 10s');
  const args = ['run', '--kubeconfig', sandbox.kubeconfigFor('product'), '--config', config];
  await other.roll();
  await other.blocked();
  // The heap that Lambda gives a function of 512 MB.
  const run = startBinary(args, { env: { NODE_OPTIONS: '--max-old-space-size=461' } });
  onTestFinished(() => void run.child.kill('SIGKILL'));
  await Promise.all([hoarder.settled(), other.finished().then(() => other.settled())]);
  await until(() => run.output.stderr.includes('a snapshot is limited to 32 MiB'));

  expect(await hoarder.history()).toEqual(['4', '6', '4']);
  expect(await other.history()).toEqual(['2', '4', '2']);
  expect(run.child.exitCode).toBeNull();
  expect(run.output.stderr).not.toMatch(/ error /);
});
