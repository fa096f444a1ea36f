import type { Config } from '../../shared/config.js';
import type { Grant } from '../../shared/domain/commands.js';
import { decide, type Plan } from '../../shared/domain/decide/decide.js';
import type { Notice } from '../../shared/domain/decide/notice.js';
import type { Snapshot } from '../../shared/domain/snapshot.js';
import { SECOND_MS } from '../../shared/domain/time.js';
import { allOrThrow, throwIfAny } from '../../shared/errors.js';
import { publish } from '../../shared/handling/writing.js';
import type { Envelope, Services } from '../../shared/services.js';
import type { Signal } from '../../shared/signal.js';
import { evaluateNodes } from './evaluate-nodes.js';
import { changeTo, deniedQuotasIn, withHints } from './hints.js';

export type EvaluateServices = Omit<Services, 'sweeps' | 'signals'>;

/** An audit event can arrive before the controller has acted on the change. These are the waits for it. */
const CATCH_UP_MS = [25, 50, 100, 200, 400];

/** Well within the age at which a grant is too old. */
const MAX_WAKE_DELAY_SECONDS = 5;

/** One look at one namespace, however many signals asked for it. */
export async function evaluate(services: EvaluateServices, signals: readonly [Signal, ...Signal[]]): Promise<void> {
  await allOrThrow([evaluateQuotas(services, signals), evaluateNodes(services, signals[0])]);
}

async function evaluateQuotas(services: EvaluateServices, signals: readonly [Signal, ...Signal[]]): Promise<void> {
  const snapshots = await observe(services, signals);
  await allOrThrow(snapshots.map((snapshot) => act(services, snapshot, signals)));
  throwIfAny(snapshots.flatMap(({ unread }) => unread.map(({ error }) => error)));
}

async function observe({ clusters, clock }: EvaluateServices, signals: readonly [Signal, ...Signal[]]) {
  const place = { cluster: signals[0].cluster, namespace: signals[0].namespace };
  const isEarly = ({ workloads }: Snapshot) =>
    workloads.some((each) => each.state === 'unobserved' && changeTo(each, signals));
  let snapshots = await clusters.observe(place);
  for (const ms of CATCH_UP_MS) {
    if (!snapshots.some(isEarly)) break;
    await clock.sleep(ms);
    snapshots = await clusters.observe(place);
  }
  return snapshots;
}

async function act(services: EvaluateServices, snapshot: Snapshot, signals: readonly Signal[]): Promise<void> {
  const { config, grants, revocations, clock } = services;
  const plan = decide(withHints(snapshot, signals), config.policies, clock.now());
  await allOrThrow([
    revocations.send(plan.revocations.map((body) => ({ body }))),
    grants.send(grantsOf(plan, signals, config)),
    ...plan.refusals.map((notice) => tellOnce(services, notice)),
  ]);
}

function grantsOf({ grant, laterGrant }: Plan, signals: readonly Signal[], config: Config): Envelope<Grant>[] {
  // If a denial could cause a wake with nothing else changed, a wrong estimate would spin the two. A recheck wakes instead.
  if (!grant?.writes.length && signals.every(({ cause }) => cause === 'denial')) return [];
  // Halfway to the next recheck, one read of the quota shows whether room has come. That halves the wait for it.
  const delaySeconds = Math.min(Math.floor(config.recheckIntervalMs / 2 / SECOND_MS), MAX_WAKE_DELAY_SECONDS);
  return [
    ...(grant ? [{ body: { ...grant, deniedQuotas: deniedQuotasIn(signals) } }] : []),
    ...(laterGrant && delaySeconds > 0 ? [{ body: laterGrant, delaySeconds }] : []),
  ];
}

/** The trail comes first: a crash between the two then repeats the event, and does not lose it. */
async function tellOnce(services: EvaluateServices, notice: Notice): Promise<void> {
  if (await services.clusters.wasRecorded(notice)) return;
  await publish(services, [notice.event]);
  await services.clusters.tell(notice);
}
