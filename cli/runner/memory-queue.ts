import { randomUUID } from 'node:crypto';
import { SECOND_MS } from '../../shared/domain/time.js';
import type { BatchResponse } from '../../shared/handling/batch.js';
import { getOrInsert } from '../../shared/maps.js';
import { MAX_RECEIVE_COUNT, toMessageGroup } from '../../shared/queues.js';
import type { Envelope, Queue } from '../../shared/services.js';

const CONCURRENCY = 8;
const BATCH_SIZE = 100;

interface Message {
  messageId: string;
  body: string;
  group: string;
  receiveCount: number;
}

type Handler = (event: { Records: Message[] }) => Promise<BatchResponse>;

/** Replaces SQS and its Lambda event source in one process, with delays, batches, redelivery and dead letters. */
export class MemoryQueue implements Queue<{ cluster: string }> {
  private readonly ready = new Map<string, Message[]>();
  private readonly inFlight = new Map<string, Promise<void>>();
  private readonly timers = new Set<NodeJS.Timeout>();
  private handler: Handler | undefined;
  private stopped = false;

  constructor(
    private readonly onDeadLetter: (message: Message) => void,
    private readonly concurrency = CONCURRENCY,
  ) {}

  async send(messages: readonly Envelope<{ cluster: string }>[]): Promise<void> {
    for (const { body, delaySeconds } of messages)
      this.sendText(JSON.stringify(body), toMessageGroup(body), delaySeconds);
  }

  sendText(body: string, group: string, delaySeconds = 0): void {
    this.enqueue({ messageId: randomUUID(), body, group, receiveCount: 0 }, delaySeconds);
  }

  start(handler: Handler): void {
    this.handler = handler;
    this.dispatch();
  }

  /** Waits for the batches in flight and drops the other messages. The next sweep finds their work again. */
  async stop(): Promise<void> {
    this.stopped = true;
    for (const timer of this.timers) clearTimeout(timer);
    await Promise.all(this.inFlight.values());
  }

  private enqueue(message: Message, delaySeconds: number): void {
    if (this.stopped) return;
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      getOrInsert(this.ready, message.group, () => []).push(message);
      this.dispatch();
    }, delaySeconds * SECOND_MS);
    this.timers.add(timer);
  }

  /** One batch per group at a time, so that messages that arrive meanwhile are handled together. */
  private dispatch(): void {
    for (const [group, waiting] of this.ready) {
      if (!this.handler || this.stopped || this.inFlight.size >= this.concurrency) return;
      if (this.inFlight.has(group)) continue;
      const batch = waiting.splice(0, BATCH_SIZE);
      if (waiting.length === 0) this.ready.delete(group);
      const delivery = this.deliver(this.handler, batch).finally(() => {
        this.inFlight.delete(group);
        this.dispatch();
      });
      this.inFlight.set(group, delivery);
    }
  }

  private async deliver(handler: Handler, batch: Message[]): Promise<void> {
    const failed = await handler({ Records: batch }).then(
      ({ batchItemFailures }) =>
        batch.filter(({ messageId }) => batchItemFailures.some((each) => each.itemIdentifier === messageId)),
      () => batch,
    );
    for (const message of failed) {
      const receiveCount = message.receiveCount + 1;
      if (receiveCount < MAX_RECEIVE_COUNT) this.enqueue({ ...message, receiveCount }, receiveCount);
      else this.onDeadLetter(message);
    }
  }
}
