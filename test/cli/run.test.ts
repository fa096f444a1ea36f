import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { type Sandbox, startSandbox } from '../../sandbox/sandbox.js';
import { detailSchema } from '../../shared/domain/trail-event.js';
import { quotaSurge, startBinary } from '../support/binary.js';
import { programPath } from '../support/programs.js';
import { TestNamespace } from '../support/test-namespace.js';
import { until } from '../support/until.js';

let sandbox: Sandbox;

beforeAll(async () => {
  sandbox = await startSandbox();
  const { stdout: input } = await quotaSurge(['rbac']);
  execFileSync(programPath('kubectl'), ['--kubeconfig', sandbox.kubeconfig, 'apply', '-f', '-'], { input });
});
afterAll(() => sandbox?.stop());

function fileWith(name: string, text: string) {
  const path = join(sandbox.directory, name);
  writeFileSync(path, text);
  return path;
}

async function fullNamespace() {
  const ns = await TestNamespace.create(sandbox);
  onTestFinished(() => ns.close());
  await ns.quota({ 'requests.cpu': '6' });
  await ns.deploy();
  return ns;
}

async function startRun(config: string, ...flags: string[]) {
  const run = startBinary([
    'run',
    '--kubeconfig',
    sandbox.kubeconfigFor('product'),
    '--config',
    fileWith('config.yaml', config),
    ...flags,
  ]);
  onTestFinished(() => void run.child.kill('SIGKILL'));
  await until(() => run.output.stderr.includes('Started'));
  return run;
}

describe('run, under the RBAC that rbac prints', () => {
  it('works on sweeps alone, writes the trail in EventBridge’s envelope, and stops cleanly', async () => {
    const ns = await fullNamespace();
    const trail = join(sandbox.directory, 'trail.jsonl');
    const run = await startRun('\uFEFF# Saved on Windows\r\n---\r\nsweepInterval: 1s\r\n---\r\n', '--trail', trail);

    await ns.roll();
    await ns.finished();
    await ns.settled();
    run.child.kill('SIGTERM');

    expect((await run.ended).code).toBe(0);
    expect(run.output.stderr).not.toMatch(/ (error|warn) /);
    expect(await ns.history()).toEqual(['6', '8', '6']);
    const events = readFileSync(trail, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect([...new Set(events.map((event) => `${event.source} ${event['detail-type']}`))]).toEqual([
      'quota-surge LeaseGranted',
      'quota-surge LeaseRevoked',
    ]);
    for (const { detail } of events) expect(detailSchema.strict().parse(detail).namespace).toBe(ns.name);
  });

  it('follows an audit log across a rotation, and counts and skips a malformed line', async () => {
    const ns = await fullNamespace();
    const log = fileWith('copied-audit.log', '');
    const run = await startRun('sweepInterval: 15m\nrecheckInterval: 1s', '--audit-log', log, '-n', ns.name);
    const listedDeployments = ({ user, objectRef }) =>
      user.username === 'quota-surge' && objectRef.resource === 'deployments';
    await until(async () => (await ns.audit()).some(listedDeployments));

    await ns.roll();
    await ns.blocked();
    const denial = await until(async () =>
      (await ns.audit()).find(({ responseStatus }) => responseStatus.code === 403),
    );
    expect(await ns.history()).toEqual(['6']);
    renameSync(log, `${log}.1`);
    appendFileSync(log, `{"kind":"Event","cut sho\n${JSON.stringify(denial)}\n[]\n`);

    await ns.finished();
    await ns.settled();
    expect(await ns.history()).toEqual(['6', '8', '6']);
    expect(run.output.stderr).toMatch(/Skipped audit lines .* count=2/);
  });

  it.for([
    ['yes', 'patch resourcequotas'],
    ['yes', 'patch replicasets --subresource=status'],
    ['no', 'patch replicasets'],
    ['no', 'patch deployments'],
    ['no', 'update deployments'],
    ['no', 'patch daemonsets'],
    ['no', 'patch deployments --subresource=scale'],
    ['no', 'create pods'],
    ['no', 'delete pods'],
    ['no', 'get secrets'],
    ['no', 'list secrets'],
    ['no', 'patch nodes'],
  ])('the API server says %s to: %s', ([answer, question]) => {
    const flags = ['--kubeconfig', sandbox.kubeconfigFor('product'), 'auth', 'can-i', ...question.split(' ')];
    expect(spawnSync(programPath('kubectl'), flags, { encoding: 'utf8' }).stdout.trim()).toBe(answer);
  });
});

describe('a mistake exits 2 and says how to mend it', () => {
  it.for(['revoke', 'revoke --all', 'explain deploy/web --wait'])(
    'in the context: %s never falls back on another cluster',
    async (command) => {
      const kubeconfig = parse(readFileSync(sandbox.kubeconfig, 'utf8'));
      kubeconfig.contexts.push({ ...kubeconfig.contexts[0], name: 'prod' });
      const flags = ['--kubeconfig', fileWith('two-contexts', JSON.stringify(kubeconfig))];

      const result = await quotaSurge([
        ...command.split(' '),
        '-n',
        'default',
        ...flags,
        '--config',
        fileWith('prod.yaml', 'clusters: [{ name: prod }]'),
      ]);

      expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('Pass --context to say which') });
    },
  );

  it.for([
    ['policies: [{ ttl: 30 }]', 'policies[0].ttl: write a duration with its unit, such as 30s, 5m or 1h30m'],
    ['sweepIntervall: 5s', 'unknown key sweepIntervall; the keys here are sweepInterval, recheckInterval, policies'],
    ['policies:\n  - mode: [', 'at line 2'],
    ['sweepInterval: 5s\n---\nsweepInterval: 6s', 'it holds several YAML documents; merge them into one'],
  ])('in the configuration: %j', async ([config, message]) => {
    const result = await quotaSurge([
      'run',
      '--kubeconfig',
      sandbox.kubeconfig,
      '--config',
      fileWith('bad.yaml', config),
    ]);
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  });

  it.for([
    ['--audit-log /no/such/file', 'Cannot open the file given with --audit-log'],
    ['--audit-log /dev/stdin', '--audit-log needs a regular file'],
    ['--context staging', 'The kubeconfig has no context "staging"'],
    ['--watch', "unknown option '--watch'"],
  ])('in the flags: %s', async ([flags, message]) => {
    const result = await quotaSurge(['run', '--kubeconfig', sandbox.kubeconfig, ...flags.split(' ')]);
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});
