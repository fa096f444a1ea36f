import { formatName } from '../../shared/domain/workload.js';
import { describeWay } from '../leases/way-report.js';
import { field, formatLabel, paint, printable, table } from '../terminal.js';
import type { Explanation, Status } from './explanation.js';
import { usageBar, usageLegend } from './usage.js';

const HEADLINES: Record<Status, string> = {
  complete: 'is rolled out',
  progressing: 'is rolling out',
  blocked: 'is blocked by quota',
  rejected: 'is blocked by admission, not by quota',
  failing: 'has new pods that do not run',
  paused: 'is paused',
  aborted: 'was aborted',
  steady: 'is not held up by quota',
};

const LEASE_NOTES: Partial<Record<Explanation['decision']['action'], string>> = {
  due: 'lease due',
  leased: 'lease open',
  overdue: 'lease overdue',
  observed: 'no lease (ObserveMode)',
  'not-opted-in': 'not opted in',
};

const HEADINGS = ['KEY', 'USAGE', 'STEADY', 'SURGE', 'TERMINATING', 'PEAK', 'LIMIT', 'LEASED'];

export function explanationLines(explanation: Explanation): string[] {
  const { workload, namespace, status, needsAttention, causes, decision, quotas } = explanation;
  const colour = needsAttention ? 'red' : status === 'complete' || status === 'steady' ? 'green' : 'yellow';
  const subject = paint('bold', printable(formatName(workload)));
  const advice = [...causes, decision].flatMap((each) => each.advice ?? []);
  return [
    `${subject} ${paint(colour, HEADLINES[status])} ${printable(`(namespace ${namespace}, revision ${workload.revision})`)}`,
    '',
    ...field('Replicas', describeReplicas(explanation)),
    ...field('Held up by', ...causes.map(({ message }) => message)),
    ...field('quota-surge', decision.message),
    ...field('Way', ...quotas.map((quota) => describeWay(quota.name, quota))),
    // Advice is not wrapped, because it is often a command to copy.
    ...advice.map((text, index) => formatLabel('What to do', index) + printable(text)),
    '',
    ...quotas.flatMap(quotaLines),
    quotas.length > 0 ? usageLegend() : 'No quota charges this workload.',
  ];
}

/** One line for `--wait`. It leaves out whatever changes with time alone. */
export function explanationSummary(explanation: Explanation): string {
  const { status, decision, leases, recordsReadable } = explanation;
  const seen = decision.action === 'refused' ? `no lease (${decision.reason})` : LEASE_NOTES[decision.action];
  const lease = seen && !recordsReadable && leases.length === 0 ? `${seen}, unless a status lease is open` : seen;
  return `${HEADLINES[status].replace(/^(is|was|has) /, '')}: ${describeReplicas(explanation)}${lease ? `; ${lease}` : ''}`;
}

function describeReplicas({ replicas: { desired, updated, available, old, terminating } }: Explanation): string {
  const counts = [
    `${updated} of ${desired} updated`,
    `${available} available`,
    old > 0 && `${old} old`,
    terminating > 0 && `${terminating} terminating`,
  ];
  return counts.filter(Boolean).join(', ');
}

function quotaLines({ name, keys }: Explanation['quotas'][number]): string[] {
  const rows = keys.map((usage) => {
    const { key, steady, surge, terminating, peak, limit, leased } = usage;
    return [printable(key), usageBar(usage), steady, surge, terminating, peak, limit, leased];
  });
  return [paint('bold', printable(`Quota ${name}`)), ...table(HEADINGS, rows), ''];
}
