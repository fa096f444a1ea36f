import type { Config } from '../../shared/config.js';
import type { Quota } from '../../shared/domain/quota.js';
import type { Way } from '../../shared/domain/way.js';
import { applyRecord } from '../../shared/quotas/recorded-quota.js';
import type { QuotaState } from '../preview.js';

export interface WayReport {
  way: Way | 'none' | 'unknown';
  whyThatWay: string;
}

/** The way of the quota's open leases, which need not be that of its next. */
export const currentWay = ({ record }: Quota): Way => record?.way ?? 'spec';

/** How the quota is raised now, or else how its next lease would raise it. */
export function wayReport(quota: QuotaState): WayReport {
  const { way, whyThatWay, leases, policy, owner } = quota;
  if (quota.isDeleted) return { way: 'none', whyThatWay: 'It was deleted.' };
  if (leases.length > 0) {
    const isAsChosen = way === currentWay(quota) && !quota.isRecordHidden;
    return { way: currentWay(quota), whyThatWay: isAsChosen ? whyThatWay : 'Its open lease began that way.' };
  }
  if (!policy) return { way: 'none', whyThatWay };
  if (owner.locked && !owner.allowsStatus) return { way: 'none', whyThatWay: `${owner.name} allows no edit of it.` };
  if (quota.isRecordHidden && policy.raise !== 'spec')
    return { way: 'unknown', whyThatWay: 'You may not read its record.' };
  if (owner.locked) return { way: 'none', whyThatWay: `${owner.name} allows no edit of its spec. ${whyThatWay}` };
  return { way, whyThatWay };
}

export function describeWay(names: string, { way, whyThatWay }: WayReport): string {
  const sentences = {
    spec: `Leases raise the spec of quota ${names}.`,
    status: `Leases raise status.hard of quota ${names}.`,
    none: `No lease raises quota ${names}.`,
    unknown: `It is not known how leases raise quota ${names}.`,
  };
  return `${sentences[way]} ${whyThatWay}`;
}

export const describeHiddenRecords = ({ ledgerNamespace }: Config): string =>
  `You may not list ConfigMaps in namespace ${ledgerNamespace}, so you cannot see status leases.`;

/** The ResourceQuota as the functions see it before its first lease, if they have the rights for status leases. */
export function withEmptyRecord({ whySpecOnly: _, ...quota }: Quota): Quota {
  return applyRecord({ ...quota, isRecordHidden: false }, undefined, Date.now());
}

/** The reason that the finder gives is about the functions' rights. In a command, it is the user who lacks them. */
export function blameOwnRights(quota: Quota): Quota {
  const whySpecOnly = 'That assumes that the rights for status leases are missing, as they are for you.';
  return quota.isRecordHidden ? { ...quota, whySpecOnly } : quota;
}
