import { Duration, RemovalPolicy, Stack } from 'aws-cdk-lib';
import { EventBus, type IEventBus, Rule } from 'aws-cdk-lib/aws-events';
import { EventBus as BusTarget } from 'aws-cdk-lib/aws-events-targets';
import { Grant, type IGrantable, PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { LogGroup, ResourcePolicy } from 'aws-cdk-lib/aws-logs';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { TRAIL_SOURCE } from '../shared/domain/trail-event.js';

export class Trail extends Construct {
  readonly bus = new EventBus(this, 'Bus');
  readonly logGroup: LogGroup;

  /** `deadLetterQueue` receives the events that could not be delivered to the log group or to `copyTo`. */
  constructor(scope: Construct, retentionDays: number, deadLetterQueue: IQueue, copyTo?: IEventBus) {
    super(scope, 'Trail');
    const eventPattern = { source: [TRAIL_SOURCE] };
    this.logGroup = new LogGroup(this, 'Logs', { retention: retentionDays, removalPolicy: RemovalPolicy.RETAIN });
    this.bus.archive('Archive', { eventPattern, retention: Duration.days(retentionDays) });

    const rule = new Rule(this, 'Rule', { eventBus: this.bus, eventPattern });
    this.sendToLogGroup(rule, deadLetterQueue);
    if (copyTo) rule.addTarget(new BusTarget(copyTo, { deadLetterQueue }));
  }

  /** Allows only one event source, so that a role that may request evaluations cannot forge trail events. */
  grantPut(grantee: IGrantable, source: string): Grant {
    return Grant.addToPrincipal({
      grantee,
      actions: ['events:PutEvents'],
      resourceArns: [this.bus.eventBusArn],
      conditions: { StringEquals: { 'events:source': source } },
    });
  }

  /** CDK's own target for a log group would add a custom resource, with a function and a role. */
  private sendToLogGroup(rule: Rule, deadLetterQueue: IQueue): void {
    const events = new ServicePrincipal('events.amazonaws.com');
    const mayWrite = new PolicyStatement({
      principals: [events, new ServicePrincipal('delivery.logs.amazonaws.com')],
      actions: ['logs:CreateLogStream', 'logs:PutLogEvents'],
      resources: [this.logGroup.logGroupArn],
    });
    rule.node.addDependency(new ResourcePolicy(this, 'LogsPolicy', { policyStatements: [mayWrite] }));
    deadLetterQueue.grant(events.withConditions({ ArnEquals: { 'aws:SourceArn': rule.ruleArn } }), 'sqs:SendMessage');
    const arn = logGroupArn(this, this.logGroup.logGroupName);
    rule.addTarget({ bind: () => ({ arn, deadLetterConfig: { arn: deadLetterQueue.queueArn } }) });
  }
}

export function logGroupArn(scope: Construct, resourceName: string): string {
  return Stack.of(scope).formatArn({ service: 'logs', resource: `log-group:${resourceName}` });
}
