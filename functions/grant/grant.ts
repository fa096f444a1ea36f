import type { Grant } from '../../shared/domain/commands.js';
import { parseLedger } from '../../shared/domain/ledger.js';
import { SECOND_MS } from '../../shared/domain/time.js';
import { allOrThrow } from '../../shared/errors.js';
import { applyWrite, flushPendingWork } from '../../shared/handling/writing.js';
import type { Services, StoredQuota } from '../../shared/services.js';
import { rechecksFor, signalFor } from '../../shared/signal.js';
import { wake } from './wake.js';

export type GrantServices = Omit<Services, 'sweeps' | 'grants' | 'revocations' | 'holds' | 'marks'>;

/** The conditional write detects a change to the quota. Only this limit protects against changed workloads. */
const MAX_AGE_MS = 10 * SECOND_MS;

export async function grant(services: GrantServices, command: Grant): Promise<void> {
  const { config, signals, telemetry, clock } = services;
  const retry = signalFor(command, 'retry');
  // Checked again after each read, which can take a minute if the API server throttles.
  const isLate = () => clock.now() - Date.parse(command.decidedAt) > MAX_AGE_MS;
  if (isLate()) return signals.send([retry]);

  const written: StoredQuota[] = [];
  for (const write of command.writes) {
    const result = await applyWrite(services, write, isLate);
    if (result.outcome === 'denied') {
      telemetry.log('error', result.error.message, { cluster: command.cluster, namespace: command.namespace });
      retry.body.deniedQuotas = [
        ...(command.deniedQuotas ?? []),
        { ...write.quota, ...(write.way && { way: write.way }) },
      ];
    }
    if (result.outcome !== 'written') break;
    written.push(result.quota);
  }

  const isWritten = written.length === command.writes.length;
  const rechecks = written.some((quota) => hasOnlyNewLeases(quota, command)) ? rechecksFor(command, config) : [];
  await allOrThrow([
    isWritten ? wake(services, command.wakes) : signals.send([retry]),
    signals.send(rechecks),
    ...written.map((quota) => flushPendingWork(services, quota)),
  ]);
}

/** If an older lease is open, rechecks are already on their way. */
function hasOnlyNewLeases({ ledgerText }: StoredQuota, { decidedAt }: Grant): boolean {
  return parseLedger(ledgerText)?.leases.every(({ grantedAt }) => grantedAt === decidedAt) ?? false;
}
