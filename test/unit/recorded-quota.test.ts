import { expect, it } from 'vitest';
import { readBaseline } from '../../shared/domain/baseline.js';
import { applyRecord } from '../../shared/quotas/recorded-quota.js';
import { blockedRollout, buildGroup, buildQuota } from './domain/quota-group.js';

/** A spec lease raised 1 pod to 2. The spec says 2, and a later status record has no lease. */
it.each([
  { annotation: 'was left behind by a switch of way', hasSeenIt: true, baseline: '2' },
  { annotation: 'crossed the write of the record', hasSeenIt: false, baseline: '1' },
])('takes $baseline for the baseline if the annotation $annotation', ({ hasSeenIt, baseline }) => {
  const quota = buildQuota('compute', { pods: '1' });
  const [{ limits, ledgerText }] = buildGroup([quota], [blockedRollout('web', { pods: '1' })]).plan().grant.writes;
  const { writtenAt } = JSON.parse(ledgerText);
  const laterMs = Date.parse(writtenAt) + 1000;
  const record = {
    way: 'status',
    ledgerText: JSON.stringify({ version: 1, writtenAt: new Date(laterMs).toISOString() }),
    annotatedAt: hasSeenIt ? writtenAt : undefined,
  };

  const joined = applyRecord({ ...quota, limits, ledgerText }, record, laterMs);

  expect(readBaseline(joined).baselineTexts).toEqual({ pods: baseline });
});
