import { AlarmStatusWidget, Dashboard, GraphWidget, type IAlarm, LogQueryWidget } from 'aws-cdk-lib/aws-cloudwatch';
import { CfnQueryDefinition, type ILogGroup } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';
import type { Metric } from '../shared/services.js';
import { createMetric, type Watched } from './alarms.js';

interface Logs {
  trail: ILogGroup;
  functions: ILogGroup;
}

const NAMESPACE_FIELDS = 'detail.cluster, detail.namespace';

const QUERIES = {
  Trail: {
    logs: 'trail',
    lines: [
      `fields time, \`detail-type\`, ${NAMESPACE_FIELDS}, detail.workload.name, detail.message`,
      'sort time desc',
    ],
  },
  Refusals: {
    logs: 'trail',
    lines: [
      'filter `detail-type` = "LeaseRefused"',
      `stats count_distinct(detail.eventId) by detail.reason, ${NAMESPACE_FIELDS}`,
    ],
  },
  Errors: {
    logs: 'functions',
    lines: [
      'filter level in ["ERROR", "WARN"] or ispresent(errorMessage)',
      'fields @timestamp, cluster, namespace, message, errorMessage',
      'sort @timestamp desc',
    ],
  },
  Clusters: {
    logs: 'functions',
    lines: [
      'filter ispresent(Sweeps)',
      'stats sum(Sweeps), sum(UnreachableClusters), max(OverdueLeases), max(UnreadableLedgers), max(OverdrawnQuotas) by cluster',
    ],
  },
} satisfies Record<string, { logs: keyof Logs; lines: string[] }>;

export function saveQueries(scope: Construct, service: string, logs: Logs): void {
  for (const [name, query] of Object.entries(QUERIES)) {
    new CfnQueryDefinition(scope, `${name}Query`, {
      name: `${service}/${name}`,
      logGroupNames: [logs[query.logs].logGroupName],
      queryString: query.lines.join('\n| '),
    });
  }
}

export function addDashboard(scope: Construct, watched: Watched, alarms: IAlarm[], logs: Logs): Dashboard {
  const graph = (title: string, statistic: string, ...names: Metric[]) =>
    new GraphWidget({ title, width: 8, left: names.map((name) => createMetric(watched, name, statistic)) });
  const table = (title: keyof typeof QUERIES) => {
    const query = QUERIES[title];
    return new LogQueryWidget({
      title,
      width: 24,
      logGroupNames: [logs[query.logs].logGroupName],
      queryLines: query.lines,
    });
  };
  return new Dashboard(scope, 'Dashboard', {
    widgets: [
      [new AlarmStatusWidget({ title: 'Alarms', width: 24, alarms })],
      [
        graph('Leases', 'Sum', 'LeaseGranted', 'LeaseRevoked', 'LeaseRefused'),
        graph('In the busiest cluster', 'Maximum', 'OpenLeases', 'OverdueLeases', 'OverdrawnQuotas'),
        graph('Input', 'Sum', 'Sweeps', 'SignalsForwarded', 'MalformedAuditLines'),
      ],
      [table('Trail')],
      [table('Errors')],
    ],
  });
}
