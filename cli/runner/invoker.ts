import { gzipSync } from 'node:zlib';
import type { Context } from 'aws-lambda';
import { eksLogGroup } from '../../shared/aws/stack-outputs.js';
import { MINUTE_MS } from '../../shared/domain/time.js';
import type { Handler } from '../../shared/handling/base-handler.js';

const context: Context = {
  functionName: 'quota-surge',
  functionVersion: '$LATEST',
  invokedFunctionArn: '',
  awsRequestId: '',
  logGroupName: '',
  logStreamName: '',
  memoryLimitInMB: '',
  callbackWaitsForEmptyEventLoop: false,
  getRemainingTimeInMillis: () => 15 * MINUTE_MS,
  done() {},
  fail() {},
  succeed() {},
};

export function invoker<Result>(handler: Handler<Result>): (event: unknown) => Promise<Result> {
  return (event) => handler(event, context);
}

/** Audit lines as a CloudWatch Logs subscription delivers them from an EKS cluster's log group. */
export function logsEvent(cluster: string, lines: readonly string[]) {
  const delivery = {
    messageType: 'DATA_MESSAGE',
    logGroup: eksLogGroup(cluster),
    logEvents: lines.map((message) => ({ message })),
  };
  return { awslogs: { data: gzipSync(JSON.stringify(delivery), { level: 0 }).toString('base64') } };
}
