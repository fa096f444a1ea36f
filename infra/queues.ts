import { Duration, Validations } from 'aws-cdk-lib';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import type { QueueName } from '../shared/aws/environment.js';
import { getOrInsert } from '../shared/maps.js';
import { MAX_RECEIVE_COUNT } from '../shared/queues.js';

/** Long enough for a read with its retries (13 s) and then a write that a webhook holds up (35 s). */
export const FUNCTION_TIMEOUT = Duration.seconds(60);

const ENCRYPTED = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true };
const visibilityTimeout = Duration.seconds(6 * FUNCTION_TIMEOUT.toSeconds());

export class Queues extends Construct {
  readonly deadLetterQueues: Queue[] = [];
  private readonly queues = new Map<QueueName, Queue>();

  named(name: QueueName): Queue {
    return getOrInsert(this.queues, name, () => (name === 'sweeps' ? this.sweeps() : this.retrying(name)));
  }

  deadLetters(name: string): Queue {
    const queue = new Queue(this, `${name}-dead`, { ...ENCRYPTED, retentionPeriod: Duration.days(14) });
    Validations.of(queue).acknowledge({ id: 'AwsSolutions-SQS3', reason: 'This is a dead-letter queue.' });
    this.deadLetterQueues.push(queue);
    return queue;
  }

  private retrying(name: QueueName): Queue {
    const deadLetterQueue = { queue: this.deadLetters(name), maxReceiveCount: MAX_RECEIVE_COUNT };
    return new Queue(this, name, { ...ENCRYPTED, visibilityTimeout, deadLetterQueue });
  }

  /** A failed sweep expires before it is visible again, so a cluster that is down leaves no backlog. */
  private sweeps(): Queue {
    const queue = new Queue(this, 'sweeps', { ...ENCRYPTED, visibilityTimeout, retentionPeriod: Duration.minutes(5) });
    Validations.of(queue).acknowledge({
      id: 'AwsSolutions-SQS3',
      reason: 'The next sweep is the retry of a failed one, and failures have their own alarms.',
    });
    return queue;
  }
}
