import { type App, Fn, Stack } from 'aws-cdk-lib';
import { SecurityGroup, Subnet, Vpc } from 'aws-cdk-lib/aws-ec2';
import { EventBus } from 'aws-cdk-lib/aws-events';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { assertSettings, configError, parseConfig, type Settings } from '../shared/config.js';
import { findStackProblems } from './check-props.js';
import { QuotaSurge } from './quota-surge.js';

/** Builds a stack from a configuration file, which has ids and ARNs in place of CDK objects. */
export function configuredStack(app: App, settings: unknown, source: string): Stack {
  assertSettings(settings, source);
  const config = parseConfig(settings, source);
  const problems = findStackProblems(config);
  if (problems.length > 0) throw configError(source, problems);

  const { stackName, vpc, alarmTopicArn, eventBusArn, clusters = [], ...rest } = settings;
  const stack = new Stack(app, config.stackName, { description: 'quota-surge: quota leases for Kubernetes rollouts' });
  new QuotaSurge(stack, 'QuotaSurge', {
    ...rest,
    clusters,
    ...(vpc && importNetwork(stack, vpc)),
    ...(alarmTopicArn && { alarmTopic: Topic.fromTopicArn(stack, 'AlarmTopic', alarmTopicArn) }),
    ...(eventBusArn && { eventBus: EventBus.fromEventBusArn(stack, 'EventBus', eventBusArn) }),
  });
  return stack;
}

/** Nothing is looked up, so synthesis needs no credentials. */
function importNetwork(stack: Stack, { id, subnetIds, securityGroupIds }: NonNullable<Settings['vpc']>) {
  return {
    vpc: Vpc.fromVpcAttributes(stack, 'Vpc', { vpcId: id, availabilityZones: [Fn.select(0, Fn.getAzs())] }),
    vpcSubnets: { subnets: subnetIds.map((each) => Subnet.fromSubnetId(stack, each, each)) },
    securityGroups: securityGroupIds.map((each) => SecurityGroup.fromSecurityGroupId(stack, each, each)),
  };
}
