import { liveClusters } from '../../shared/clusters/live-clusters.js';
import { mask } from '../../shared/domain/amounts.js';
import { type Lease, parseLedger } from '../../shared/domain/ledger.js';
import type { Quota } from '../../shared/domain/quota.js';
import { applyWrite, finishWrite } from '../../shared/handling/writing.js';
import type { Clusters } from '../../shared/services.js';
import { describeError } from '../error-advice.js';
import { previewQuota } from '../preview.js';
import { leaseReport } from './lease-report.js';
import { findQuotas, isInScope, quotaName, type Scope, UNREADABLE_LEDGER_FIX } from './scope.js';

/** A write fails if another write to the same quota comes first. The next pass then reads the quota and tries again. */
const MAX_PASSES = 8;

export interface Revoking {
  /** A rollout's leases on other quotas end with the ones picked. */
  picks(lease: Lease): boolean;
  keep?: boolean;
  dryRun?: boolean;
}

type Revocation = ReturnType<typeof planRevocation>;
export type Revoked = Revocation['revoked'][number];

/** Repeats until none of the leases is left. `quotas` are those in scope, as last read. */
export async function revokeLeases(scope: Scope, revoking: Revoking) {
  const clusters = liveClusters(scope.clients);
  const revoked: Revoked[] = [];
  const faults = new Set<string>();
  const holders = new Set<string>();
  const failed = new Set<string>();

  for (let pass = 1; ; pass += 1) {
    const { quotas, faults: unlisted, warnings } = await findQuotas(scope);
    for (const fault of unlisted) faults.add(fault);
    for (const quota of quotas) {
      const ledger = parseLedger(quota.ledgerText);
      if (!ledger) faults.add(`The ledger of quota ${quotaName(quota)} cannot be read. ${UNREADABLE_LEDGER_FIX}`);
      for (const lease of ledger?.leases ?? [])
        if (isInScope(scope, lease.workload, quota) && revoking.picks(lease)) holders.add(lease.workload.uid);
    }
    const due = quotas
      .filter(({ uid }) => !failed.has(uid))
      .map((quota) => planRevocation(quota, holders, revoking))
      .filter((revocation) => revocation.revoked.length > 0);

    if (revoking.dryRun) return { revoked: due.flatMap((each) => each.revoked), faults: [...faults], warnings, quotas };
    if (due.length === 0 || pass > MAX_PASSES) {
      for (const { quota } of due)
        faults.add(`Quota ${quotaName(quota)} keeps changing and still has a lease. Try again.`);
      return { revoked, faults: [...faults], warnings, quotas };
    }
    const ended = await Promise.all(
      due.map((revocation) =>
        apply(clusters, revocation, faults).catch((error: unknown) => {
          failed.add(revocation.quota.uid);
          faults.add(`Quota ${quotaName(revocation.quota)} could not be written: ${describeError(error)}`);
          return [];
        }),
      ),
    );
    revoked.push(...ended.flat());
  }
}

function planRevocation(quota: Quota, workloadUids: ReadonlySet<string>, { keep = false }: Revoking) {
  const { quotas, revocations } = previewQuota(quota, [], { workloadUids, keep });
  const write = revocations[0]?.write;
  const revoked = quotas.flatMap(({ leases, baselineTexts }) =>
    leases
      .filter(({ workload }) => workloadUids.has(workload.uid))
      .map((lease) => ({
        ...leaseReport(lease, quota),
        limitsBefore: mask(quota.limits, lease.added),
        limitsAfter: mask(write?.limits ?? quota.limits, lease.added),
        baseline: mask(baselineTexts, lease.added),
      })),
  );
  return { quota, write, revoked };
}

async function apply(
  clusters: Clusters,
  { quota, write, revoked }: Revocation,
  faults: Set<string>,
): Promise<Revoked[]> {
  const result = write && (await applyWrite({ clusters }, write));
  if (result?.outcome === 'denied') throw result.error;
  if (result?.outcome !== 'written') return [];
  await finishWrite({ clusters }, result.quota).catch((error: unknown) =>
    faults.add(`The owner of quota ${quotaName(quota)} did not get its fields back: ${describeError(error)}`),
  );
  return revoked;
}
