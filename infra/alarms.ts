import { Duration } from 'aws-cdk-lib';
import {
  Alarm,
  type AlarmProps,
  ComparisonOperator,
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

export interface Watched {
  service: string;
  sweepIntervalMs: number;
  sweep: IFunction;
  deadLetterQueues: readonly IQueue[];
}

/** The period is long enough to include a sweep, so missing data means that there was nothing to report. */
export function createMetric({ service, sweepIntervalMs }: Watched, metricName: MetricName, statistic: string): Metric {
  const period = Duration.minutes(Math.max(5, 2 * Math.ceil(sweepIntervalMs / MINUTE_MS)));
  return new Metric({ namespace: METRICS_NAMESPACE, dimensionsMap: { service }, metricName, statistic, period });
}

export class Alarms extends Construct {
  readonly all: Alarm[] = [];

  constructor(
    scope: Construct,
    id: string,
    watched: Watched,
    private readonly topic: ITopic | undefined,
  ) {
    super(scope, id);
    const worst = (name: MetricName) => createMetric(watched, name, 'Maximum');
    this.add('LeaseOverdue', 'A lease is open past its deadline.', { metric: worst('OverdueLeases') });
    this.add('SweepSilent', 'No sweep has finished, so leases may outlast their deadline.', {
      metric: createMetric(watched, 'Sweeps', 'Sum'),
      comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
      treatMissingData: TreatMissingData.BREACHING,
      evaluationPeriods: 2,
    });
    this.add('SweepCrashing', 'Sweeps time out or crash, so some cluster may not be swept.', {
      metric: watched.sweep.metricErrors({ period: worst('Sweeps').period }),
      evaluationPeriods: 2,
    });
    this.add('ClusterUnreachable', 'Sweeps cannot read a cluster.', {
      metric: worst('UnreachableClusters'),
      evaluationPeriods: 2,
    });
    this.add('LedgerUnreadable', "A quota's ledger cannot be read, so its lease will not end.", {
      metric: worst('UnreadableLedgers'),
    });
    this.add('QuotaOverdrawn', 'A lease has ended and its usage is still there.', { metric: worst('OverdrawnQuotas') });
    const depths = watched.deadLetterQueues.map((queue) => queue.metricApproximateNumberOfMessagesVisible());
    const usingMetrics = Object.fromEntries(depths.map((depth, index) => [`queue${index}`, depth]));
    this.add('DeadLetters', 'A message or an event could not be handled.', {
      metric: new MathExpression({ expression: 'SUM(METRICS())', usingMetrics, label: 'Dead letters' }),
    });
  }

  private add(name: string, meaning: string, props: Pick<AlarmProps, 'metric'> & Partial<AlarmProps>): void {
    const alarm = new Alarm(this, name, {
      alarmDescription: `${meaning} See ${name} in quota-surge's docs/runbook.md.`,
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...props,
    });
    this.all.push(alarm);
    if (!this.topic) return;
    alarm.addAlarmAction(new SnsAction(this.topic));
    alarm.addOkAction(new SnsAction(this.topic));
  }
}
