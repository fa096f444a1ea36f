import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { CloudWatchLogsClient, paginateFilterLogEvents } from '@aws-sdk/client-cloudwatch-logs';
import { CLIENT_OPTIONS } from '../../shared/aws/client-options.js';
import { connectToBus, eventBridgeTrail } from '../../shared/aws/event-bridge-trail.js';
import { OUTPUTS, REQUEST_DETAIL_TYPE, REQUEST_SOURCE, wiringSchema } from '../../shared/aws/stack-outputs.js';
import type { NamespaceRef } from '../../shared/domain/namespace-ref.js';
import { asError, failWith, InputError } from '../../shared/errors.js';
import type { Trail } from '../../shared/services.js';

// Commands import this folder lazily, so that the others start without loading the AWS SDK.

export type Stack = Awaited<ReturnType<typeof readStack>>;

export async function readStack(name: string) {
  const client = new CloudFormationClient(CLIENT_OPTIONS);
  const region = await client.config.region().catch((cause: unknown) => {
    throw new InputError('No AWS region is set. Set AWS_REGION, or AWS_PROFILE to a profile that has one.', { cause });
  });
  const request = new DescribeStacksCommand({ StackName: name });
  const { Stacks: [stack] = [] } = await client.send(request).catch((cause: unknown) => {
    const { name: code, message } = asError(cause);
    if (code === 'ValidationError')
      throw new InputError(`There is no stack ${name} in ${region}. Check --stack, AWS_REGION and AWS_PROFILE.`);
    const advice = 'Check your AWS credentials and network.';
    throw new Error(`Cannot read stack ${name} in ${region}: ${message}. ${advice}`, { cause });
  });

  const output = (wanted: string) => {
    const pattern = new RegExp(`${wanted}[0-9A-F]{8}$`);
    const [found, ...more] = (stack?.Outputs ?? []).filter(({ OutputKey = '' }) => pattern.test(OutputKey));
    if (found?.OutputValue && more.length === 0) return found.OutputValue;
    throw new InputError(
      `Stack ${name} (${stack?.StackStatus}) has ${found ? 'several outputs' : 'no output'} named ${wanted}. Name a deployed stack with one QuotaSurge construct.`,
    );
  };
  const wiring = wiringSchema.safeParse(JSON.parse(output(OUTPUTS.wiring))).data;
  if (!wiring) throw new InputError(`Stack ${name} was deployed by another version of quota-surge. Use that version.`);
  return {
    ...wiring,
    name,
    region,
    status: stack?.StackStatus ?? '',
    busName: output(OUTPUTS.busName),
    trailLogGroup: output(OUTPUTS.trailLogGroup),
    deadLetterQueueUrls: output(OUTPUTS.deadLetterQueueUrls).split(','),
  };
}

export const openStackTrail = async (name: string): Promise<Trail> => eventBridgeTrail((await readStack(name)).busName);

export async function requestEvaluation({ busName }: Stack, target: NamespaceRef): Promise<string | undefined> {
  const entry = { Source: REQUEST_SOURCE, DetailType: REQUEST_DETAIL_TYPE, Detail: JSON.stringify(target) };
  return (await connectToBus(busName)([entry]).catch(failWith(`Bus ${busName} did not take the request`)))[0];
}

export async function readStackTrail(name: string, startTime: number | undefined): Promise<string[]> {
  const { trailLogGroup: logGroupName } = await readStack(name);
  const client = new CloudWatchLogsClient(CLIENT_OPTIONS);
  const messages: string[] = [];
  try {
    for await (const { events = [] } of paginateFilterLogEvents({ client }, { logGroupName, startTime }))
      messages.push(...events.map(({ message = '' }) => message));
  } catch (cause) {
    throw new Error(`Cannot read log group ${logGroupName}: ${asError(cause).message}`, { cause });
  }
  return messages;
}
