import { describeWay } from '../leases/way-report.js';
import { paint, printable, table } from '../terminal.js';
import type { Forecast, QuotaForecast } from './forecast.js';
import type { Warning } from './yaml-documents.js';

interface PlanReport {
  workloads: Forecast[];
  quotas: QuotaForecast[];
  warnings: Warning[];
  caveats: string[];
}

const HEADINGS = ['NAMESPACE', 'WORKLOAD', 'QUOTA', 'KEY', 'STEADY', 'PEAK', 'OTHERS', 'LIMIT', 'VERDICT'];

export function planLines({ workloads, quotas, warnings, caveats }: PlanReport): string[] {
  const count = (outcome: Forecast['outcome']) => workloads.filter((each) => each.outcome === outcome).length;
  const unknown = count('unknown') > 0 ? `, ${count('unknown')} unknown` : '';
  const totals = `${count('fits')} fit, ${count('needs-lease')} to lease, ${count('refused')} refused${unknown}`;
  const sections = [
    workloads.length > 0 ? table(HEADINGS, workloads.flatMap(formatRows)) : [],
    quotas.map((quota) => printable(`${quota.namespace}: ${describeWay(quota.name, quota)}`)),
    workloads.flatMap(({ outcome, namespace, message }) =>
      message
        ? `${paint(outcome === 'refused' ? 'red' : 'yellow', `${outcome}:`)} ${printable(`${namespace}: ${message}`)}`
        : [],
    ),
    warnings.map(({ at, message }) => `${paint('yellow', 'warning:')} ${printable(`${at}: ${message}`)}`),
    caveats.map((caveat) => paint('dim', `note: ${printable(caveat)}`)),
    [paint('bold', `Plan: ${totals}.`)],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function formatRows({ namespace, kind, name, outcome, reason, keys }: Forecast): string[][] {
  const subject = [namespace, `${kind}/${name}`];
  const row = (figures: string[], verdict: string) => [...[...subject, ...figures].map(printable), verdict];
  const verdictOn = (lease?: string) => {
    if (outcome === 'refused') return paint('red', `refused: ${reason}`);
    if (outcome === 'unknown') return paint('yellow', 'unknown');
    return lease
      ? paint('yellow', `needs a lease of ${lease}`)
      : paint('green', keys.length > 0 ? 'fits' : 'fits: no quota charges it');
  };
  if (keys.length === 0) return [row(Array(6).fill('-'), verdictOn())];
  return keys.map(({ quota, key, steady, peak, others, limit, lease }) =>
    row([quota, key, steady, peak, others, limit], verdictOn(lease)),
  );
}
