import { CloudWatchLogsClient, DescribeSubscriptionFiltersCommand } from '@aws-sdk/client-cloudwatch-logs';
import { DescribeAccessEntryCommand, DescribeClusterCommand, EKSClient } from '@aws-sdk/client-eks';
import { DescribeEventBusCommand, EventBridgeClient } from '@aws-sdk/client-eventbridge';
import { GetQueueAttributesCommand, SQSClient } from '@aws-sdk/client-sqs';
import { CLIENT_OPTIONS } from '../../shared/aws/client-options.js';
import { eksLogGroup } from '../../shared/aws/stack-outputs.js';
import { GROUPS } from '../../shared/clusters/rights.js';
import type { Config } from '../../shared/config.js';
import { asError } from '../../shared/errors.js';
import { attempt, type Finding, fail, pass, type Result, warn } from '../check/finding.js';
import { counted } from '../terminal.js';
import { readStack, type Stack } from './stack.js';

const DEPLOYED = ['CREATE_COMPLETE', 'UPDATE_COMPLETE'];
// A deploy changes only what differs from the last template, so it does not bring back what was removed by hand.
const RESTORE = 'It was changed outside CloudFormation. Put it back, or destroy the stack and deploy it again.';

export async function checkStack(name: string, config: Config): Promise<Finding[]> {
  let stack: Stack;
  try {
    stack = await readStack(name);
  } catch (error) {
    return [{ check: 'stack', result: 'fail', message: asError(error).message }];
  }
  const run = (check: string, action: string, task: () => Promise<Result | Result[]>) =>
    attempt(check, task, `Check that it exists, and that your AWS credentials allow ${action}.`);
  const checks = stack.clusters.flatMap(({ name: cluster, access, subscriptionFilter }) => {
    const labelsNodes = config.clusters.some((each) => each.name === cluster && each.markNodes);
    const roles = stack.roles.filter(({ group }) => group !== GROUPS.mark || labelsNodes);
    return [
      subscriptionFilter && run('audit-logging', 'eks:DescribeCluster', () => checkAuditLogging(cluster, stack)),
      subscriptionFilter &&
        run('subscription-filter', 'logs:DescribeSubscriptionFilters', () => checkFilter(cluster, stack)),
      access === 'eks' && run('access-entries', 'eks:DescribeAccessEntry', () => checkAccessEntries(cluster, roles)),
    ].map((check) => check || []);
  });
  const findings = await Promise.all([
    ...checks,
    run('bus', 'events:DescribeEventBus', () => checkBus(stack)),
    run('dead-letters', 'sqs:GetQueueAttributes', () => checkDeadLetters(stack)),
  ]);
  const state = `The stack is ${stack.status} in ${stack.region}.`;
  const own = DEPLOYED.includes(stack.status) ? pass(state) : warn(state, 'See its events in CloudFormation.');
  return [{ check: 'stack', ...own }, ...findings.flat()];
}

async function checkAuditLogging(name: string, { region }: Stack): Promise<Result> {
  const { cluster } = await new EKSClient(CLIENT_OPTIONS).send(new DescribeClusterCommand({ name }));
  const isOn = cluster?.logging?.clusterLogging?.some(({ enabled, types }) => enabled && types?.includes('audit'));
  if (isOn) return pass(`Cluster ${name} writes its audit log.`);
  const logging = JSON.stringify({ clusterLogging: [{ types: ['audit'], enabled: true }] });
  return fail(
    `Cluster ${name} writes no audit log, so only sweeps find its rollouts.`,
    `aws eks update-cluster-config --region ${region} --name ${name} --logging '${logging}'`,
  );
}

async function checkFilter(cluster: string, { forwardArn }: Stack): Promise<Result> {
  const logGroupName = eksLogGroup(cluster);
  const request = new DescribeSubscriptionFiltersCommand({ logGroupName });
  const found = await unlessMissing(new CloudWatchLogsClient(CLIENT_OPTIONS).send(request));
  if (!found)
    return fail(`There is no log group ${logGroupName}.`, 'Turn audit logging on, then deploy the stack again.');
  return found.subscriptionFilters?.some(({ destinationArn }) => destinationArn === forwardArn)
    ? pass(`A filter on ${logGroupName} feeds the forward function.`)
    : fail(`No filter on ${logGroupName} feeds the forward function.`, RESTORE);
}

async function checkAccessEntries(clusterName: string, roles: Stack['roles']): Promise<Result | Result[]> {
  const client = new EKSClient(CLIENT_OPTIONS);
  const problems = await Promise.all(
    roles.map(async ({ function: name, roleArn, group }) => {
      const request = new DescribeAccessEntryCommand({ clusterName, principalArn: roleArn });
      const found = await unlessMissing(client.send(request));
      if (found?.accessEntry?.kubernetesGroups?.includes(group)) return [];
      return fail(
        `The ${name} function has no access entry with group ${group} in cluster ${clusterName}.`,
        `aws eks ${found ? 'update' : 'create'}-access-entry --cluster-name ${clusterName} --principal-arn ${roleArn} --username quota-surge-${name} --kubernetes-groups ${group}`,
      );
    }),
  );
  if (problems.flat().length > 0) return problems.flat();
  return pass(`Cluster ${clusterName} has access entries for ${counted(roles.length, 'function')}.`);
}

async function checkBus({ busName }: Stack): Promise<Result> {
  const request = new DescribeEventBusCommand({ Name: busName });
  return (await unlessMissing(new EventBridgeClient(CLIENT_OPTIONS).send(request)))
    ? pass(`Bus ${busName} exists.`)
    : fail(`There is no bus ${busName}, so nothing reaches the trail.`, RESTORE);
}

async function checkDeadLetters({ deadLetterQueueUrls }: Stack): Promise<Result | Result[]> {
  const client = new SQSClient({ ...CLIENT_OPTIONS, useQueueUrlAsEndpoint: false });
  const problems = await Promise.all(
    deadLetterQueueUrls.map(async (QueueUrl) => {
      const request = new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['ApproximateNumberOfMessages'] });
      const count = Number((await client.send(request)).Attributes?.ApproximateNumberOfMessages);
      if (count === 0) return [];
      return fail(
        `Queue ${QueueUrl.split('/').at(-1)} holds ${counted(count, 'dead letter')}.`,
        `Find the cause in the functions' logs. Sweeps redo lost work, so once you have read the messages: aws sqs purge-queue --queue-url ${QueueUrl}`,
      );
    }),
  );
  if (problems.flat().length > 0) return problems.flat();
  return pass(`No dead letters in ${counted(deadLetterQueueUrls.length, 'queue')}.`);
}

function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => {
    if (asError(error).name === 'ResourceNotFoundException') return undefined;
    throw error;
  });
}
