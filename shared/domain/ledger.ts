import { z } from 'zod';
import {
  type Amounts,
  type AmountTexts,
  amountTextsSchema,
  areEqual,
  mapValues,
  mask,
  parseAmounts,
  sum,
} from './amounts.js';
import { formatQuantity, parseQuantity, quantityTextSchema } from './quantity.js';
import { reasonSchema } from './reasons.js';
import { DAY_MS, timestampSchema } from './time.js';
import { trailEventSchema } from './trail-event.js';
import { progressSchema, workloadRefSchema } from './workload.js';

export const LEDGER_ANNOTATION = 'quota-surge.io/ledger';

/** No lease opens past either bound, so the ledger stays far below the 256 KiB that annotations may take. */
export const MAX_OPEN_LEASES = 20;
export const FULL_LEDGER_LENGTH = 48 * 1024;
/** While the trail is down, open leases still add events. Past this they all end, which adds one more each. */
export const OVERFULL_LEDGER_LENGTH = 72 * 1024;
const MAX_LEDGER_LENGTH = 256 * 1024;

const leaseSchema = z.object({
  id: z.string(),
  workload: workloadRefSchema,
  grantedAt: timestampSchema,
  expiresAt: timestampSchema,
  added: amountTextsSchema,
  /** What `added` was sized for. Waking erases a denial, and with it figures that are then known only here. */
  replicaCost: amountTextsSchema,
  replicas: z.number(),
  /** The bystanders' usage at the start, for keys where it can only be inferred from a total that trails. */
  bystanders: amountTextsSchema,
  progress: progressSchema,
  reverts: z.number(),
  startedBy: z.string().optional(),
});

/** Why a revision that is still current lost its lease, where that bears on its getting another. */
const markSchema = z.object({
  kind: z.string(),
  uid: z.string(),
  revision: z.string(),
  reason: reasonSchema,
  progress: progressSchema,
  paused: z.boolean(),
});

/** A field manager, and the limits it owned until our write took them. */
const fieldOwnerSchema = z.object({
  manager: z.string(),
  operation: z.string(),
  apiVersion: z.string(),
  keys: z.array(z.string()),
});

const ledgerSchema = z.object({
  version: z.literal(1),
  writtenAt: timestampSchema.optional(),
  /** By key: the owner's own text, what we wrote over it, and what the last-applied annotation said then. */
  raised: z
    .record(
      z.string(),
      z.object({ baseline: quantityTextSchema, leased: quantityTextSchema, applied: quantityTextSchema.optional() }),
    )
    .default({}),
  leases: z.array(leaseSchema).default([]),
  /** When a limit was raised in the last 24 hours. The last period has no end while one still is. */
  spent: z.array(z.object({ from: timestampSchema, to: timestampSchema.optional() })).default([]),
  marks: z.array(markSchema).default([]),
  /** Set when a lease ends, until usage is seen to be within the limit. */
  overdraft: z
    .object({ leaseId: z.string(), keys: z.array(z.string()), since: timestampSchema, reported: z.boolean() })
    .optional(),
  /** What writes still owe: events for the trail, and field ownership to hand back. */
  outbox: z.array(trailEventSchema).default([]),
  handBack: z.array(fieldOwnerSchema).default([]),
  /** Managers that shared a limit which is now raised. They get it back when it is lowered. */
  coOwners: z.array(fieldOwnerSchema).default([]),
});

export type Ledger = z.infer<typeof ledgerSchema>;
export type Lease = z.infer<typeof leaseSchema>;
export type Mark = z.infer<typeof markSchema>;
export type FieldOwner = z.infer<typeof fieldOwnerSchema>;

export const EMPTY_LEDGER: Ledger = ledgerSchema.parse({ version: 1 });

/** Undefined if the text is damaged, does not add up or is from a later version. No text is an empty ledger. */
export function parseLedger(text: string | undefined): Ledger | undefined {
  if (text === undefined) return EMPTY_LEDGER;
  if (text.length > MAX_LEDGER_LENGTH) return undefined;
  try {
    const ledger = ledgerSchema.parse(JSON.parse(text));
    return isBalanced(ledger) ? ledger : undefined;
  } catch {
    return undefined;
  }
}

/** Each raised limit is its baseline plus what the leases add. Otherwise, ending a lease could set any limit at all. */
function isBalanced({ raised, leases }: Ledger): boolean {
  const added = leases.map((lease) => parseAmounts(lease.added));
  const baseline = mapValues(raised, (limit) => parseQuantity(limit.baseline));
  const leased = mapValues(raised, (limit) => parseQuantity(limit.leased));
  return (
    [baseline, ...added].every((amounts) => Object.values(amounts).every((amount) => amount >= 0n)) &&
    areEqual(sum([baseline, ...added]), leased)
  );
}

/** Undefined for an empty ledger: the annotation is then removed. */
export function formatLedger({ version, writtenAt, ...sections }: Ledger): string | undefined {
  const filled = Object.entries(sections).filter(([, section]) => section && Object.keys(section).length > 0);
  return filled.length > 0 ? JSON.stringify({ version, writtenAt, ...Object.fromEntries(filled) }) : undefined;
}

export const addedBy = (leases: readonly Lease[]): Amounts => sum(leases.map(({ added }) => parseAmounts(added)));

/** The one source of every limit we write. A key that no lease adds to keeps the owner's own text. */
export function deriveLimits(baseline: AmountTexts, leases: readonly Lease[]): AmountTexts {
  const added = mask(addedBy(leases), baseline);
  return mapValues(baseline, (text, key) => {
    const amount = added[key];
    return amount ? formatQuantity(parseQuantity(text) + amount, key) : text;
  });
}

export const hasPendingWork = ({ outbox, handBack }: Ledger): boolean => outbox.length + handBack.length > 0;

/** Whether anything in the ledger is still to be ended, settled or pruned. Recent budget history only rests. */
export function needsReconcile(ledger: Ledger, nowMs: number): boolean {
  const isOld = ledger.spent.some(({ to }) => !to || Date.parse(to) <= nowMs - DAY_MS);
  return isOld || formatLedger({ ...ledger, spent: [] }) !== undefined;
}
