import { expect, it } from 'vitest';
import { quotaSurge } from '../support/binary.js';

it('shows a rollout finish under a self-healing owner, and then a change from Git', { timeout: 300_000 }, async () => {
  const { code, stdout, stderr } = await quotaSurge(['demo', '--scenario', 'gitops']);

  const story = [
    'stand-in for Argo CD',
    'Drift: spec.hard is set back to 6',
    'exceeded quota: compute',
    'Stuck',
    '8/8 CPU spec.hard 6, status.hard 8',
    '6/6 CPU spec.hard 6, status.hard 6 ● v2 ● v2 ● v2',
    'LeaseGranted · SurgeNeeded · requests.cpu 6 → 8',
    'LeaseRevoked · RolloutComplete · requests.cpu 8 → 6',
    'No drift during the rollout',
    'spec.hard 10, status.hard 10',
    '✓',
  ];
  let rest = stdout.replace(/\s+/g, ' ');
  for (const words of story) {
    expect(rest).toContain(words);
    rest = rest.slice(rest.indexOf(words));
  }
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
});
