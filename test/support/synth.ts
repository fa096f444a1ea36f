import { App, Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { QuotaSurge, type QuotaSurgeProps } from '../../infra/index.js';
import { temporaryDirectory } from '../../sandbox/temporary-directory.js';

/** An app whose assembly goes to a folder that does not outlive the tests. */
export function testApp(context = {}) {
  return new App({ outdir: temporaryDirectory('quota-surge-cdk-').path, context });
}

export function synthesize(props: QuotaSurgeProps | ((stack: Stack) => QuotaSurgeProps), app = testApp()) {
  const stack = new Stack(app, 'Platform');
  const construct = new QuotaSurge(stack, 'QuotaSurge', typeof props === 'function' ? props(stack) : props);
  return { app, construct, template: Template.fromStack(stack) };
}

/** Every way to reach a cluster, and every optional function. */
export const EVERY_KIND_OF_CLUSTER: QuotaSurgeProps['clusters'] = [
  { name: 'prod', markNodes: true },
  {
    name: 'europe',
    eksName: 'main',
    region: 'eu-west-1',
    roleArn: { read: 'arn:aws:iam::123456789012:role/read', write: 'arn:aws:iam::123456789012:role/write' },
  },
  { name: 'edge', kubeconfigSecret: { read: 'edge/read', write: 'edge/write' }, auditWebhook: true },
  { name: 'down', kubeconfigSecret: 'down', auditWebhook: true },
];

/** A configuration file's content. */
export const EVERY_SETTING = {
  stackName: 'Everything',
  clusters: EVERY_KIND_OF_CLUSTER,
  vpc: { id: 'vpc-0a1b2c3d', subnetIds: ['subnet-0a1b2c3d'], securityGroupIds: ['sg-0a1b2c3d'] },
  alarmTopicArn: 'arn:aws:sns:us-east-1:123456789012:alarms',
  eventBusArn: 'arn:aws:events:us-east-1:123456789012:event-bus/platform',
  maxConcurrency: 4,
  trailRetentionDays: 90,
  sweepInterval: '5m',
};
