import { CfnOutput, Stack } from 'aws-cdk-lib';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { OUTPUTS, REQUEST_DETAIL_TYPE, REQUEST_SOURCE, type Wiring } from '../shared/aws/stack-outputs.js';
import { OPT_IN_LABEL } from '../shared/domain/policy.js';
import type { Trail } from './trail.js';

interface OutputSources {
  trail: Trail;
  wiring: Wiring;
  deadLetterQueues: readonly IQueue[];
  webhook: { urlPrefix: string; secretPrefix: string } | undefined;
}

/** In the commands to copy, words in capitals are placeholders. */
export function addOutputs(scope: Construct, { trail, wiring, deadLetterQueues, webhook }: OutputSources): void {
  const stack = Stack.of(scope);
  const aws = `aws --region ${stack.region}`;
  const request = {
    EventBusName: trail.bus.eventBusName,
    Source: REQUEST_SOURCE,
    DetailType: REQUEST_DETAIL_TYPE,
    Detail: JSON.stringify({ cluster: wiring.clusters[0]?.name, namespace: 'NAMESPACE' }),
  };
  const outputs = {
    [OUTPUTS.busName]: trail.bus.eventBusName,
    [OUTPUTS.trailLogGroup]: trail.logGroup.logGroupName,
    [OUTPUTS.deadLetterQueueUrls]: deadLetterQueues.map(({ queueUrl }) => queueUrl).join(),
    [OUTPUTS.wiring]: JSON.stringify(wiring),
    OptInCommand: `kubectl label namespace NAMESPACE ${OPT_IN_LABEL}=true`,
    CheckCommand: `AWS_REGION=${stack.region} quota-surge check --stack ${stack.stackName}`,
    FollowTrailCommand: `${aws} logs tail --follow ${trail.logGroup.logGroupName}`,
    EvaluateCommand: `${aws} events put-events --entries '${JSON.stringify([request])}'`,
    ...(webhook && {
      AuditWebhookUrl: `${webhook.urlPrefix}CLUSTER`,
      AuditTokenCommand: `${aws} secretsmanager get-secret-value --query SecretString --output text --secret-id ${webhook.secretPrefix}CLUSTER`,
    }),
  };
  for (const [name, value] of Object.entries(outputs)) new CfnOutput(scope, name, { value });
}
