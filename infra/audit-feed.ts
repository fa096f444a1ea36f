import { Duration, Stack } from 'aws-cdk-lib';
import { EventBus, EventField, Rule, RuleTargetInput } from 'aws-cdk-lib/aws-events';
import { SqsQueue } from 'aws-cdk-lib/aws-events-targets';
import { CfnPermission, type IFunction } from 'aws-cdk-lib/aws-lambda';
import { EventBridgeDestination } from 'aws-cdk-lib/aws-lambda-destinations';
import { CfnSubscriptionFilter } from 'aws-cdk-lib/aws-logs';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { eksLogGroup } from '../shared/aws/stack-outputs.js';
import { FILTER_PATTERN } from './filter-pattern.js';
import { logGroupArn } from './trail.js';

export class AuditFeed extends Construct {
  private readonly permission: CfnPermission;

  constructor(
    scope: Construct,
    id: string,
    private readonly forward: IFunction,
    deadLetterQueue: IQueue,
  ) {
    super(scope, id);
    // One for all clusters: a function's resource policy holds only 20 KB.
    this.permission = new CfnPermission(this, 'Permission', {
      action: 'lambda:InvokeFunction',
      functionName: forward.functionArn,
      principal: 'logs.amazonaws.com',
      sourceAccount: Stack.of(this).account,
      sourceArn: logGroupArn(this, `${eksLogGroup('*')}:*`),
    });
    this.recordFailures(deadLetterQueue);
  }

  /** Returns the name of the filter. */
  subscribe(cluster: string): string {
    const filter = new CfnSubscriptionFilter(this, `filter-${cluster}`, {
      logGroupName: eksLogGroup(cluster),
      filterPattern: FILTER_PATTERN,
      destinationArn: this.forward.functionArn,
    });
    filter.node.addDependency(this.permission);
    return filter.ref;
  }

  /** Lambda's failure record includes audit bodies, which hold secrets. A rule keeps only its time, id and condition. */
  private recordFailures(deadLetterQueue: IQueue): void {
    const eventBus = new EventBus(this, 'Failures');
    this.forward.configureAsyncInvoke({
      onFailure: new EventBridgeDestination(eventBus),
      maxEventAge: Duration.minutes(15),
    });
    const message = RuleTargetInput.fromObject({
      time: EventField.time,
      requestId: EventField.fromPath('$.detail.requestContext.requestId'),
      condition: EventField.fromPath('$.detail.requestContext.condition'),
    });
    new Rule(this, 'FailureRule', {
      eventBus,
      eventPattern: { source: ['lambda'] },
      targets: [new SqsQueue(deadLetterQueue, { message })],
    });
  }
}
