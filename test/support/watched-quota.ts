import type { Sandbox } from '../../sandbox/sandbox.js';
import { hasPendingWork, LEDGER_ANNOTATION, parseLedger } from '../../shared/domain/ledger.js';
import type { Resource } from '../../shared/kube/resources.js';
import { watch } from './watch.js';

export interface QuotaAddress {
  sandbox: Sandbox;
  resource: Resource;
  namespace?: string;
  name: string;
  /** Default: `spec.hard`. */
  limitsPath?: string[];
}

/** Records every version of a quota of any kind. The audit log cannot, because it has no bodies for a custom resource. */
export async function watchQuota(address: QuotaAddress, onTestFinished) {
  const { sandbox, resource, namespace, name, limitsPath = ['spec', 'hard'] } = address;
  const versions = [];
  onTestFinished(
    await watch(sandbox, resource, namespace, (each) => each.metadata.name === name && versions.push(each)),
  );
  const ledgerOf = ({ metadata }) => parseLedger(metadata.annotations?.[LEDGER_ANNOTATION]);
  const latest = () => versions.at(-1);
  const hasLeases = (count: number) =>
    ledgerOf(latest()).leases.length === count && !hasPendingWork(ledgerOf(latest()));
  const patch = (body: object) => sandbox.admin.patch(resource, { namespace, name }, body);
  return {
    name,
    latest,
    patch,
    /** Whether this many leases are open, and the ledger has nothing left to publish or hand back. */
    hasLeases,
    isSettled: () => hasLeases(0),
    wasLeased: () => versions.some((version) => ledgerOf(version).leases.length > 0),
    setLimits: (limits: object, more = {}) =>
      patch({ ...limitsPath.reduceRight((value, field) => ({ [field]: value }), limits), ...more }),
    /** The field managers that own a limit. */
    managers: (key: string) =>
      latest()
        .metadata.managedFields.filter(({ fieldsV1 }) =>
          [...limitsPath, key].reduce((set, field) => set?.[`f:${field}`], fieldsV1),
        )
        .map(({ manager }) => manager),
    /** Every value that a limit has had, in order. */
    history: (key: string) =>
      versions
        .map((version) => String([...limitsPath, key].reduce((object, field) => object[field], version)))
        .filter((value, index, values) => value !== values[index - 1]),
  };
}
