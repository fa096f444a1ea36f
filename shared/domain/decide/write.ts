import type { Write } from '../commands.js';
import { formatLedger, hasPendingWork } from '../ledger.js';
import { fingerprint } from '../quota.js';
import { timestamp } from '../time.js';
import { eventsOf } from './events.js';
import type { Change, Occasion } from './next-ledger.js';

/** A writer settles what it owes within this time unless it has crashed. Stepping in sooner would publish twice. */
const SETTLING_MS = 3000;

/** Undefined if the quota is as it should be. A write that changes nothing has what the ledger owes settled. */
export function writeOf(change: Change, occasion: Occasion): Write | undefined {
  const { account, limits, ledger } = change;
  const { quota } = account;
  const write = { quota: quota.ref, decidedOn: fingerprint(quota), limits };
  if (formatLedger(ledger) === formatLedger(account.ledger)) {
    const isOverdue =
      hasPendingWork(ledger) && Math.abs(occasion.nowMs - Date.parse(ledger.writtenAt ?? timestamp(0))) >= SETTLING_MS;
    return isOverdue ? { ...write, ledgerText: quota.ledgerText } : undefined;
  }
  const outbox = [...ledger.outbox, ...eventsOf(change, occasion)];
  return { ...write, ledgerText: formatLedger({ ...ledger, outbox, writtenAt: timestamp(occasion.nowMs) }) };
}
