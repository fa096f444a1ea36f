import {
  NAMESPACES,
  PRIORITY_CLASSES,
  RESOURCE_QUOTAS,
  RUNTIME_CLASSES,
  STORAGE_CLASSES,
} from '../../shared/kube/resources.js';
import { groupBy } from '../../shared/maps.js';
import { WORKLOAD_KINDS } from '../../shared/platforms/platforms.js';
import { loadConfig } from '../../shared/read-settings.js';
import { type Connection, connected } from '../connect.js';
import { describeHiddenRecords } from '../leases/way-report.js';
import type { CommonOptions } from '../options.js';
import { CliCommand } from '../options.js';
import { findOverruns, findStrayQuotas, isCounted, listCaveats, withUnknowns } from '../plan/caveats.js';
import { type Forecast, forecast, forecastWays, type QuotaForecast } from '../plan/forecast.js';
import { isKind, readManifests } from '../plan/manifests.js';
import { planLines } from '../plan/plan-lines.js';
import { readLiveNamespace, readOfflineNamespace } from '../plan/read-namespace.js';
import { printReport } from '../terminal.js';

const CLUSTER_WIDE = [PRIORITY_CLASSES, RUNTIME_CLASSES, STORAGE_CLASSES];

interface PlanOptions extends CommonOptions {
  filename: string[];
  live?: boolean;
}

export const planCommand = () =>
  new CliCommand('plan')
    .description('say from manifests whether each rollout fits, needs a lease, or would be refused')
    .requiredOption('-f, --filename <path...>', 'YAML or JSON files, folders of them, or - for standard input')
    .option('--live', 'take quotas, LimitRanges, other workloads and running replicas from the cluster')
    .clusterOptions()
    .outputOption()
    .addExamples(
      'quota-surge plan -f manifests/',
      'helm template ./chart | quota-surge plan -f quota.yaml -f - -n shop',
      'kustomize build overlays/prod | quota-surge plan --live -f - -o json',
    )
    .action((options: PlanOptions) =>
      options.live ? connected({ ...options, namespace: undefined }, (live) => plan(options, live)) : plan(options),
    );

async function plan(options: PlanOptions, live?: Connection): Promise<void> {
  const config = live?.clients.config ?? (await loadConfig(options.config));
  const { manifests, warnings } = await readManifests(
    options.filename,
    options.namespace ?? live?.namespace ?? 'default',
  );
  const counted = manifests.filter(isCounted);
  const byNamespace = groupBy(counted, (manifest) => {
    if (CLUSTER_WIDE.some((resource) => isKind(resource, manifest))) return undefined;
    return isKind(NAMESPACES, manifest) ? manifest.name : manifest.namespace;
  });
  const kinds = [...WORKLOAD_KINDS.map(({ resource }) => resource), ...(live ? [] : [RESOURCE_QUOTAS])];

  const workloads: Forecast[] = [];
  const quotas: QuotaForecast[] = [];
  for (const [namespace, own] of byNamespace) {
    if (!namespace || !own.some((manifest) => kinds.some((resource) => isKind(resource, manifest)))) continue;
    const namespaceRef = { cluster: live?.cluster ?? 'offline', namespace };
    const planned = await (live
      ? readLiveNamespace(live.clients, namespaceRef, own)
      : readOfflineNamespace(namespaceRef, config, [...own, ...(byNamespace.get(undefined) ?? [])]));
    for (const each of forecast(planned, config.policies)) workloads.push(withUnknowns(each));
    quotas.push(...forecastWays(planned, config.policies));
    warnings.push(...findOverruns(planned));
    if (planned.quotas.some(({ isRecordHidden }) => isRecordHidden))
      warnings.push({
        at: `namespace ${namespace}`,
        message: `${describeHiddenRecords(config)} The plan is for spec leases.`,
      });
  }
  if (!live) warnings.push(...findStrayQuotas(counted, workloads));
  const report = { workloads, quotas, warnings, caveats: listCaveats(counted, workloads, live !== undefined) };
  printReport(options.output, report, () => planLines(report));
  if (workloads.some(({ outcome }) => outcome === 'refused')) process.exitCode = 1;
}
