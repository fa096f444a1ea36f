import { Duration } from 'aws-cdk-lib';
import { EventField, type IEventBus, Match, Rule, RuleTargetInput, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction, SqsQueue } from 'aws-cdk-lib/aws-events-targets';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { tickIntervalMs } from '../functions/sweep/schedule.js';
import { REQUEST_DETAIL_TYPE, REQUEST_SOURCE } from '../shared/aws/stack-outputs.js';
import type { Config } from '../shared/config.js';
import type { Signal } from '../shared/signal.js';

export function addTick(scope: Construct, config: Config, sweep: IFunction): void {
  new Rule(scope, 'Tick', {
    schedule: Schedule.rate(Duration.millis(tickIntervalMs(config))),
    // Drop late ticks, which would otherwise all arrive together after an outage.
    targets: [new LambdaFunction(sweep, { maxEventAge: Duration.minutes(1) })],
  });
  sweep.configureAsyncInvoke({ maxEventAge: Duration.minutes(1), retryAttempts: 0 });
}

/** Copies only the cluster and namespace from a pipeline's event, so that it cannot pose as an audit event. */
export function addRequests(scope: Construct, eventBus: IEventBus, signals: IQueue, deadLetterQueue: IQueue): void {
  const signal: Signal = {
    version: 1,
    cause: 'request',
    cluster: EventField.fromPath('$.detail.cluster'),
    namespace: EventField.fromPath('$.detail.namespace'),
  };
  // EventBridge does not escape what it puts in the message, so a quote could add fields.
  const plain = Match.anythingButWildcard('*"*');
  new Rule(scope, 'Requests', {
    eventBus,
    eventPattern: {
      source: [REQUEST_SOURCE],
      detailType: [REQUEST_DETAIL_TYPE],
      detail: { cluster: plain, namespace: plain },
    },
    targets: [new SqsQueue(signals, { message: RuleTargetInput.fromObject(signal), deadLetterQueue })],
  });
}
