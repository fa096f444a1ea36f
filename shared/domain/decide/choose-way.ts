import type { Baseline } from '../baseline.js';
import type { Policy } from '../policy.js';
import type { Quota } from '../quota.js';
import type { Way } from '../way.js';

export interface WayChoice {
  /** How its next lease is raised. */
  way: Way;
  /** A sentence for people. */
  whyThatWay: string;
}

export function chooseWay(quota: Quota & Baseline, policy: Policy | undefined): WayChoice {
  const { record, owner, leases, whySpecOnly } = quota;
  const spec = (whyThatWay: string): WayChoice => ({ way: 'spec', whyThatWay });
  const status = (whyThatWay: string): WayChoice => ({ way: 'status', whyThatWay });
  const isOpenInStatus = record?.way === 'status' && leases.length > 0;
  const fallBack = (why: string) => (isOpenInStatus ? status('Its open lease began that way.') : spec(why));

  if (!policy) return fallBack('No policy selects it.');
  if (policy.raise === 'spec') return fallBack('The policy says raise: spec.');
  if (!record || whySpecOnly) return fallBack(whySpecOnly ?? 'It has no record.');
  if (policy.raise === 'status') return status('The policy says raise: status.');
  if (owner.isKnown) return status(`${owner.name} manages it.`);
  if (record.wasReverted || leases.some(({ reverts }) => reverts > 0))
    return status('Its owner has set a raised limit back.');
  return fallBack('No known owner manages it, and none has set a raised limit back.');
}
