import type { Revocation } from '../../shared/domain/commands.js';
import { parseLedger } from '../../shared/domain/ledger.js';
import { fingerprint } from '../../shared/domain/quota.js';
import { signalFor } from '../../shared/handling/signalling.js';
import { applyWrite, flushPendingWork } from '../../shared/handling/writing.js';
import type { Services, StoredQuota } from '../../shared/services.js';

export type RevokeServices = Pick<Services, 'clusters' | 'signals' | 'trail' | 'telemetry'>;

/** The limit goes back first. The trail follows, so a trail that fails holds nothing back. */
export async function revoke(services: RevokeServices, command: Revocation): Promise<void> {
  const result = await applyWrite(services, command.write);
  if (result.outcome === 'denied') throw result.error;
  if (result.outcome === 'stale') return services.signals.send([signalFor(command, 'retry')]);
  try {
    await flushPendingWork(services, result.quota);
  } finally {
    await services.signals.send(followUps(command, result.quota));
  }
}

/** An ended lease may be another's turn, and the usage it allowed may stay. */
function followUps(command: Revocation, quota: StoredQuota) {
  const ledger = parseLedger(quota.ledgerText);
  const isNew = fingerprint(quota) !== command.write.decidedOn;
  const endsLease = ledger?.outbox.some(({ type, time }) => type === 'LeaseRevoked' && time === ledger.writtenAt);
  if (!isNew || !endsLease) return [];
  return [signalFor(command, 'retry'), ...(ledger?.overdraft ? [signalFor(command, 'recheck', quota.usageLagMs)] : [])];
}
