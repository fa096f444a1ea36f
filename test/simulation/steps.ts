import { SWEEP_MS } from './scenario.js';
import { type Fate, perform } from './workers.js';
import type { Message, World } from './world.js';

/** Few of these are made in a storm, so more of them fail. */
const RARE_CALLS = ['create event', 'wake'];
const FAULTS: Fate[] = ['fails', 'loses its reply', 'is followed by a crash', 'is followed by a crash'];

export const sweepRequest = ({ nowMs }: World): Message => ({ queue: 'sweeps', body: {}, dueMs: nowMs, receives: 0 });
export const dueMessages = ({ messages, nowMs }: World) => messages.filter(({ dueMs }) => dueMs <= nowMs);
export const batchOf = (due: Message[], message: Message) =>
  message.queue === 'signals'
    ? due.filter(({ queue, body }) => queue === 'signals' && body.namespace === message.body.namespace)
    : [message];

export function performAnyCall(world: World, ready = world.calls, onFault?: () => void): Promise<unknown> {
  const { random, calls, faultRate, reached } = world;
  const call = random.pick(ready);
  if (calls.some(({ worker }) => worker !== call.worker)) reached.add('workers interleave');
  const rate = RARE_CALLS.includes(call.name) ? faultRate * 3 : faultRate / 2;
  if (call.name === 'sleep' || !random.chance(rate)) return perform(world, call, 'succeeds');
  onFault?.();
  return perform(world, call, random.pick(FAULTS));
}

export function deliverAnyMessage(world: World, start: (batch: Message[]) => Promise<unknown>) {
  const { random, faultRate, reached } = world;
  const due = dueMessages(world);
  const message = random.pick(due);
  const mishap = random.chance(faultRate * 1.5) ? random.pick(['lost', 'repeated', 'delayed']) : undefined;
  if (mishap) {
    reached.add(`one of the ${message.queue} is ${mishap}`);
    world.log?.(`one of the ${message.queue} is ${mishap}`);
    if (mishap !== 'repeated') world.messages = world.messages.filter((each) => each !== message);
    if (mishap !== 'lost') world.messages.push({ ...message, dueMs: world.nowMs + random.pick([0, 5000, 40_000]) });
    if (mishap !== 'repeated') return undefined;
  }
  return start(random.chance(0.8) ? batchOf(due, message) : [message]);
}

export function timePasses(world: World): void {
  const before = world.nowMs;
  world.nowMs += world.random.pick([1000, 4000, 30_000, 30_000, 60_000, 180_000]);
  if (Math.floor(world.nowMs / SWEEP_MS) > Math.floor(before / SWEEP_MS)) world.messages.push(sweepRequest(world));
}
