import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { CLIENT_OPTIONS } from '../../shared/aws/client-options.js';
import { OUTPUTS, wiringSchema } from '../../shared/aws/stack-outputs.js';
import { asError, InputError } from '../../shared/errors.js';

// Commands import the files of this folder only when they need them, so that the others start without the AWS SDK.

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
