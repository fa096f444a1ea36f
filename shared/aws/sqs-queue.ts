import { SendMessageBatchCommand, type SendMessageBatchRequestEntry, SQSClient } from '@aws-sdk/client-sqs';
import { allOrThrow } from '../errors.js';
import { toMessageGroup } from '../queues.js';
import type { Queue } from '../services.js';
import { inBatches } from './batches.js';
import { CLIENT_OPTIONS } from './client-options.js';
import { QUEUE_VARIABLES, type QueueName, variable } from './environment.js';

const sqs = new SQSClient(CLIENT_OPTIONS);

export function sqsQueue(name: QueueName): Queue<{ cluster: string }> {
  const QueueUrl = variable(QUEUE_VARIABLES[name]);

  async function sendBatch(Entries: SendMessageBatchRequestEntry[]): Promise<void> {
    const { Failed = [] } = await sqs.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
    if (Failed.length === 0) return;
    const codes = new Set(Failed.map(({ Code }) => Code));
    throw new Error(`The ${name} queue refused ${Failed.length} of ${Entries.length} messages: ${[...codes].join()}`);
  }

  return {
    send(messages) {
      const entries = messages.map(({ body, delaySeconds = 0 }, index) => ({
        Id: String(index),
        MessageBody: JSON.stringify(body),
        MessageGroupId: toMessageGroup(body),
        DelaySeconds: delaySeconds,
      }));
      return allOrThrow(inBatches(entries, ({ MessageBody }) => MessageBody).map(sendBatch));
    },
  };
}
