import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { temporaryDirectory } from '../../sandbox/temporary-directory.js';
import { quotaSurge, startBinary } from '../support/binary.js';
import { processesNaming } from '../support/processes.js';
import { until } from '../support/until.js';

const scratch = temporaryDirectory('quota-surge-demo-');
afterAll(scratch.remove);

describe('demo', () => {
  it('shows the denial, the lease, the pods and the trail in plain lines, and exits 0', async () => {
    const { code, stdout, stderr } = await quotaSurge(['demo']);

    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    const story = [
      'exceeded quota: compute',
      'LeaseGranted:',
      '8/8 CPU',
      'LeaseRevoked:',
      '6/6 CPU   ● v2  ● v2  ● v2',
      'requests.cpu 8 → 6',
      '✓',
    ];
    expect(stdout).toMatch(new RegExp(story.join('.*'), 's'));
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('leaves no process and no file behind on Ctrl-C', async () => {
    const TMPDIR = join(scratch.path, 'interrupted');
    mkdirSync(TMPDIR);
    const demo = startBinary(['demo'], { env: { TMPDIR } });
    await until(() => demo.output.stdout.includes('Starting kube-controller-manager'));
    expect(await processesNaming(TMPDIR)).not.toEqual([]);

    demo.child.kill('SIGINT');

    expect((await demo.ended).code).not.toBe(0);
    await until(async () => (await processesNaming(TMPDIR)).length + readdirSync(TMPDIR).length === 0);
  });

  it('fails and says what is missing when it has no programs', async () => {
    const { code, stderr } = await quotaSurge(['demo'], { env: { QUOTA_SURGE_BIN_DIR: scratch.path } });

    expect(code).toBe(1);
    expect(stderr).toContain('has no executable etcd, kube-apiserver, kube-controller-manager');
  });
});
