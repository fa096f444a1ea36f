import {
  type Amounts,
  getAmount,
  max,
  parseAmounts,
  subtractNonNegative,
  sum,
  times,
} from '../../shared/domain/amounts.js';
import { formatQuantity } from '../../shared/domain/quantity.js';
import { SECOND_MS, timestamp } from '../../shared/domain/time.js';
import type { TrailEvent } from '../../shared/domain/trail-event.js';
import { groupBy } from '../../shared/maps.js';

/** The order of a lease's events. EventBridge keeps whole seconds, so sorting by time is not enough. */
const STAGES: readonly TrailEvent['type'][] = ['LeaseGranted', 'LeaseChanged', 'LeaseRevoked'];

export interface Period {
  fromMs: number;
  toMs: number;
}

interface Span extends Period {
  leaseId: string;
  quota: string;
  added: Amounts;
}

export type Summary = ReturnType<typeof summarize>;

/** `events` may start before the period, so that a lease that was already open counts from the period's start. */
export function summarize(events: readonly TrailEvent[], period: Period) {
  const leaseEvents = events.filter(({ type }) => STAGES.includes(type));
  const byLease = groupBy(leaseEvents, ({ detail }) => detail.leaseId);
  const spans = [...byLease.values()].flatMap((own) => splitIntoSpans(own, period));
  const during = events.filter((event) => isWithin(event, period));
  const leaseIds = during.flatMap(({ type, detail }) => (STAGES.includes(type) ? detail.leaseId : []));
  const count = (wanted: TrailEvent['type']) => during.filter(({ type }) => type === wanted).length;

  // A buffer cannot move between quotas, so each needs its own peak.
  const buffer = sum([...groupBy(spans, ({ quota }) => quota).values()].map(findPeak));
  const leased = sum(spans.map((span) => times(span.added, lengthMs(span))));
  const tiedUp = times(buffer, Math.max(1, lengthMs(period)));
  return {
    from: timestamp(period.fromMs),
    to: timestamp(period.toMs),
    leases: new Set([...leaseIds, ...spans.map(({ leaseId }) => leaseId)]).size,
    refusals: count('LeaseRefused'),
    overdrafts: count('QuotaOverdrawn'),
    secondsLeased: Math.round(spans.reduce((total, span) => total + lengthMs(span), 0) / SECOND_MS),
    buffer: Object.entries(buffer).map(([key, amount]) => ({
      key,
      amount: formatQuantity(amount, key),
      percentUsed: Number((getAmount(leased, key) * 10_000n) / getAmount(tiedUp, key)) / 100,
    })),
  };
}

export const isWithin = ({ time }: TrailEvent, { fromMs, toMs }: Period): boolean =>
  Date.parse(time) >= fromMs && Date.parse(time) <= toMs;

const lengthMs = ({ fromMs, toMs }: Period) => toMs - fromMs;

/** A lease whose end is not in the trail counts until its deadline. */
function splitIntoSpans(leaseEvents: readonly TrailEvent[], period: Period): Span[] {
  const ordered = leaseEvents.toSorted((a, b) => STAGES.indexOf(a.type) - STAGES.indexOf(b.type));
  return ordered.flatMap(({ type, time, detail }, index) => {
    const next = ordered[index + 1];
    const fromMs = Math.max(Date.parse(time), period.fromMs);
    const toMs = Math.min(Date.parse(next?.time ?? detail.expiresAt ?? time), period.toMs);
    const isReplacedAtOnce = toMs === fromMs && next?.type === 'LeaseChanged';
    if (type === 'LeaseRevoked' || toMs < fromMs || isReplacedAtOnce) return [];
    const { leaseId = '', cluster, namespace, quota, added = {} } = detail;
    return { leaseId, quota: `${cluster}/${namespace}/${quota}`, added: parseAmounts(added), fromMs, toMs };
  });
}

/** The largest total added at one time. A lease that ends as another starts does not overlap it. */
function findPeak(spans: readonly Span[]): Amounts {
  const edges = spans.flatMap(({ fromMs, toMs, added }) => [
    { atMs: fromMs, sign: 1, added },
    { atMs: Math.max(toMs, fromMs + 1), sign: -1, added },
  ]);
  let level: Amounts = {};
  let peak: Amounts = {};
  for (const { sign, added } of edges.sort((a, b) => a.atMs - b.atMs || a.sign - b.sign)) {
    level = sum([level, times(added, sign)]);
    peak = max(peak, level);
  }
  return subtractNonNegative(peak, {});
}
