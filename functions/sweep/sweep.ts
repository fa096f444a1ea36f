import { needsReconcile, parseLedger } from '../../shared/domain/ledger.js';
import { policyFor } from '../../shared/domain/policy.js';
import { throwIfAny } from '../../shared/errors.js';
import { rechecksFor, signalFor } from '../../shared/handling/signalling.js';
import { machineHomes } from '../../shared/node-labels/node-labels.js';
import type { Services, Survey } from '../../shared/services.js';

export type SweepServices = Pick<Services, 'config' | 'clusters' | 'sweeps' | 'signals' | 'telemetry' | 'clock'>;

/** Signals every namespace with a lease, a debt or a rollout. This is what covers lost audit events and deadlines. */
export async function sweep(services: SweepServices, cluster: string): Promise<void> {
  const { config, clusters, signals, clock } = services;
  const survey = await clusters.survey(cluster);
  await signals.send(
    survey.tenants.flatMap(({ place, labels, quotas, busy }) => {
      const ledgers = quotas.flatMap(({ ledgerText }) => parseLedger(ledgerText) ?? []);
      if (ledgers.some(({ leases }) => leases.length > 0))
        return [signalFor(place, 'sweep'), ...rechecksFor(place, config)];
      const isDue =
        (busy && policyFor(config.policies, labels)) || ledgers.some((ledger) => needsReconcile(ledger, clock.now()));
      return isDue ? signalFor(place, 'sweep') : [];
    }),
  );
  // Nodes are marked with or without a quota or a policy.
  const homes = machineHomes(config.clusters).filter((home) => home.place.cluster === cluster);
  await signals.send(homes.map(({ place }) => signalFor(place, 'sweep')));
  report(services, cluster, survey);
  throwIfAny(survey.faults);
}

/** The figures that alarms watch. */
function report({ config, telemetry, clock }: SweepServices, cluster: string, { tenants, faults }: Survey): void {
  const quotas = tenants
    .flatMap((tenant) => tenant.quotas)
    .map(({ ref, ledgerText }) => ({ ref, ledger: parseLedger(ledgerText) }));
  const leases = quotas.flatMap(({ ledger }) => ledger?.leases ?? []);
  const overdue = leases.filter(({ expiresAt }) => Date.parse(expiresAt) + config.sweepIntervalMs < clock.now());
  const unreadable = quotas.filter(({ ledger }) => !ledger);
  for (const { ref } of unreadable) {
    telemetry.log('error', 'A ledger cannot be read', {
      cluster: ref.cluster,
      namespace: ref.namespace ?? '',
      quota: ref.name,
    });
  }
  telemetry.count('Sweeps', 1, cluster);
  telemetry.count('UnreachableClusters', faults.length > 0 ? 1 : 0, cluster);
  telemetry.count('OpenLeases', leases.length, cluster);
  telemetry.count('OverdueLeases', overdue.length, cluster);
  telemetry.count('UnreadableLedgers', unreadable.length, cluster);
  telemetry.count('OverdrawnQuotas', quotas.filter(({ ledger }) => ledger?.overdraft?.reported).length, cluster);
}
