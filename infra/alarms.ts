import { Duration } from 'aws-cdk-lib';
import {
  Alarm,
  type AlarmProps,
  ComparisonOperator,
  type IMetric,
  MathExpression,
  Metric,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { MINUTE_MS } from '../shared/domain/time.js';
import type { Metric as MetricName } from '../shared/services.js';
import { METRICS_NAMESPACE } from './functions.js';

interface AlarmsProps {
  service: string;
  sweepIntervalMs: number;
  sweep: IFunction;
  deadLetterQueues: readonly IQueue[];
  topic: ITopic | undefined;
}

export type Alarms = ReturnType<typeof addAlarms>;

export function addAlarms(
  parent: Construct,
  { service, sweepIntervalMs, sweep, deadLetterQueues, topic }: AlarmsProps,
) {
  const scope = new Construct(parent, 'Alarms');
  // The period is long enough to include a sweep, so missing data means that there was nothing to report.
  const period = Duration.minutes(Math.max(5, 2 * Math.ceil(sweepIntervalMs / MINUTE_MS)));
  const createMetric = (metricName: MetricName, statistic = 'Maximum') =>
    new Metric({ namespace: METRICS_NAMESPACE, dimensionsMap: { service }, metricName, statistic, period });
  const add = (name: string, meaning: string, metric: IMetric, props?: Partial<AlarmProps>) => {
    const alarm = new Alarm(scope, name, {
      alarmDescription: `${meaning} See ${name} in quota-surge's docs/runbook.md.`,
      metric,
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...props,
    });
    if (topic) alarm.addAlarmAction(new SnsAction(topic));
    if (topic) alarm.addOkAction(new SnsAction(topic));
    return alarm;
  };

  const twice = { evaluationPeriods: 2 };
  const depths = deadLetterQueues.map((queue) => queue.metricApproximateNumberOfMessagesVisible());
  const usingMetrics = Object.fromEntries(depths.map((depth, index) => [`queue${index}`, depth]));
  const deadLetters = new MathExpression({ expression: 'SUM(METRICS())', usingMetrics, label: 'Dead letters' });
  const all = [
    add('LeaseOverdue', 'A lease is open past its deadline.', createMetric('OverdueLeases')),
    add('SweepSilent', 'No sweep has finished, so leases may outlast their deadline.', createMetric('Sweeps', 'Sum'), {
      ...twice,
      comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
      treatMissingData: TreatMissingData.BREACHING,
    }),
    add(
      'SweepCrashing',
      'Sweeps time out or crash, so some cluster may not be swept.',
      sweep.metricErrors({ period }),
      twice,
    ),
    add('ClusterUnreachable', 'Sweeps cannot read a cluster.', createMetric('UnreachableClusters'), twice),
    add(
      'LedgerUnreadable',
      "A quota's ledger cannot be read, so its lease will not end.",
      createMetric('UnreadableLedgers'),
    ),
    add('QuotaOverdrawn', 'A lease has ended and its usage is still there.', createMetric('OverdrawnQuotas')),
    add('DeadLetters', 'A message or an event could not be handled.', deadLetters),
  ];
  return { all, createMetric };
}
