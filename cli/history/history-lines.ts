import { DAY_MS, formatDuration, SECOND_MS } from '../../shared/domain/time.js';
import type { TrailEvent } from '../../shared/domain/trail-event.js';
import { describeLimitChanges } from '../leases/lease-report.js';
import { counted, field, paint, printable, type Style, table } from '../terminal.js';
import { slashName } from '../workload-name.js';
import type { Summary } from './summary.js';

const HEADINGS = ['TIME (UTC)', 'CLUSTER', 'NAMESPACE', 'WORKLOAD', 'EVENT', 'REASON', 'QUOTA', 'LIMITS'];

const COLOURS: Record<TrailEvent['type'], Style> = {
  LeaseGranted: 'cyan',
  LeaseChanged: 'cyan',
  LeaseRevoked: 'green',
  LeaseRefused: 'yellow',
  QuotaChangedByOwner: 'magenta',
  QuotaOverdrawn: 'red',
};

export function historyLines(events: readonly TrailEvent[], summary: Summary, namespace: string | undefined): string[] {
  const rows = events.flatMap(({ type, time, detail }) => {
    const { cluster, workload, reason, quota, limitsBefore = {}, limitsAfter = {} } = detail;
    const subject = [cluster, detail.namespace, workload ? slashName(workload) : '-'].map(printable);
    const cells = [formatTime(time), ...subject, paint(COLOURS[type], type), reason, printable(quota || '-')];
    // In observe mode a refusal carries the limits that a lease would have set.
    const [first = '', ...more] =
      type === 'LeaseRefused' ? [] : describeLimitChanges(limitsBefore, limitsAfter).map(printable);
    return [[...cells, first], ...more.map((change) => [...cells.map(() => ''), change])];
  });
  const isOneCluster = new Set(events.map(({ detail }) => detail.cluster)).size === 1;
  const hidden = [...(isOneCluster ? ['CLUSTER'] : []), ...(namespace ? ['NAMESPACE'] : [])];
  return [...table(HEADINGS, rows, hidden), '', ...summaryLines(summary)];
}

function summaryLines({ from, to, leases, refusals, overdrafts, secondsLeased, buffer }: Summary): string[] {
  const counts = [counted(leases, 'lease'), counted(refusals, 'refusal'), counted(overdrafts, 'overdraft')];
  const lines = [
    ...field('Period', `${formatTime(from)} to ${formatTime(to)} (${formatLength(Date.parse(to) - Date.parse(from))})`),
    ...field('Total', counts.join(', ')),
    ...field('Time leased', formatLength(secondsLeased * SECOND_MS)),
  ];
  if (buffer.length === 0) return lines;
  const rows = buffer.map(({ key, amount, percentUsed }) => [
    printable(key),
    amount,
    percentUsed > 0 ? `${percentUsed}%` : '<0.01%',
  ]);
  return [
    ...lines,
    '',
    'A permanent buffer for the same peaks would have tied up, for the whole period:',
    ...table(['KEY', 'BUFFER', 'USED BY LEASES'], rows),
  ];
}

const formatTime = (time: string) => time.slice(0, 19).replace('T', ' ');

function formatLength(ms: number): string {
  const days = Math.floor(ms / DAY_MS);
  return days > 0 ? `${days}d${formatDuration(ms % DAY_MS).replace(/^0s$/, '')}` : formatDuration(ms);
}
