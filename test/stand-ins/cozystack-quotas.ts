import { isDeepStrictEqual } from 'node:util';
import {
  formatAmounts,
  getAmount,
  mapValues,
  parseAmounts,
  subtractNonNegative,
  sum,
} from '../../shared/domain/amounts.js';
import { RESOURCE_QUOTAS } from '../../shared/kube/resources.js';
import { StandIn } from '../support/stand-in.js';
import type { TestNamespace } from '../support/test-namespace.js';

export const BUDGET = 'tenant-quota';
export const ALLOCATED = 'tenant-quota-allocated';
const RESYNC_MS = 300;

/** Cozystack's controller for one shared budget: each member may have what the others and the tenants below leave. */
export class CozystackQuotas extends StandIn {
  constructor(
    root: TestNamespace,
    private readonly members: TestNamespace[],
    private readonly below: TestNamespace[],
  ) {
    super(root, [RESOURCE_QUOTAS]);
  }

  protected async reconcile() {
    this.requeue(RESYNC_MS);
    const [budget, ...carvedOut] = await Promise.all([this.ns, ...this.below].map((ns) => ns.limits(BUDGET)));
    const quotas = await Promise.all(this.members.map((ns) => ns.get(RESOURCE_QUOTAS, ALLOCATED)));
    for (const [index, ns] of this.members.entries()) {
      const others = quotas.filter((_, other) => other !== index).map((quota) => quota?.status?.used ?? {});
      const left = subtractNonNegative(parseAmounts(budget), sum([...carvedOut, ...others].map(parseAmounts)));
      const hard = mapValues(budget, (_, key) => getAmount(left, key));
      const metadata = { name: ALLOCATED, labels: { 'quota.cozystack.io/managed-by': 'tenant-quota-controller' } };
      if (!quotas[index]) await ns.create(RESOURCE_QUOTAS, { metadata, spec: { hard: formatAmounts(hard) } });
      else if (!isDeepStrictEqual(parseAmounts(quotas[index].spec.hard), hard))
        await ns.setLimits(formatAmounts(hard), ALLOCATED);
    }
  }
}
