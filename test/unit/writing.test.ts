import { expect, it } from 'vitest';
import { grant } from '../../functions/grant/grant.js';
import { parseConfig } from '../../shared/config.js';
import { formatLedger } from '../../shared/domain/ledger.js';
import { recordingTelemetry } from '../support/telemetry.js';
import { blockedRollout, buildGroup, buildQuota } from './domain/quota-group.js';

function granting({ readTakesMs = 0, handBack = undefined }) {
  const quota = buildQuota('compute', { pods: '1' });
  const group = buildGroup([quota], [blockedRollout('web', { pods: '1' })]);
  const command = group.plan().grant;
  const [published, signals] = [[], []];
  const stored = () => ({
    ...quota,
    finish: async () => handBack,
    async write(limits, ledger) {
      Object.assign(quota, { limits, ledgerText: formatLedger(ledger) });
      return { outcome: 'written', quota: stored() };
    },
  });
  const services = {
    config: parseConfig({}, 'the test'),
    clusters: {
      async readQuota() {
        group.nowMs += readTakesMs;
        return stored();
      },
    },
    clock: { now: () => group.nowMs },
    signals: { send: async (messages) => signals.push(...messages.map(({ body }) => body.cause)) },
    trail: { publish: async (events) => published.push(...events.map(({ type }) => type)) },
    telemetry: recordingTelemetry().telemetry,
  };
  return { quota, published, signals, done: grant(services, command) };
}

it('drops a grant that has grown old while its quota was being read', async () => {
  const { quota, signals, done } = granting({ readTakesMs: 60_000 });
  await done;
  expect(quota.limits).toEqual({ pods: '1' });
  expect(signals).toEqual(['retry']);
});

it('publishes a change whose hand-back is denied', async () => {
  const { quota, published, done } = granting({
    handBack: { outcome: 'denied', error: new Error('a webhook said no') },
  });
  await expect(done).rejects.toThrow('a webhook said no');
  expect(quota.limits).toEqual({ pods: '2' });
  expect(published).toEqual(['LeaseGranted']);
});
