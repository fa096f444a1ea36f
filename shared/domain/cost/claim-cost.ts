import { type Amounts, getAmount, max } from '../amounts.js';
import { ONE } from '../quantity.js';
import type { Charge } from './cost.js';
import type { ClaimSpec } from './pod-spec.js';

export function isClaimKey(key: string): boolean {
  return /^(count\/|.+\.storageclass\.storage\.k8s\.io\/)?(persistentvolumeclaims|requests\.storage)$/.test(key);
}

/** `allocated` is from the claim's status: a volume that is being expanded is charged its new size. */
export function claimCharge(spec: ClaimSpec, allocated: Amounts = {}): Charge {
  const wholeBytes = ((getAmount(max(spec.resources.requests, allocated), 'storage') + ONE - 1n) / ONE) * ONE;
  const inClass = `${spec.storageClassName}.storageclass.storage.k8s.io/`;
  return {
    amounts: {
      persistentvolumeclaims: ONE,
      'count/persistentvolumeclaims': ONE,
      'requests.storage': wholeBytes,
      ...(spec.storageClassName && {
        [`${inClass}persistentvolumeclaims`]: ONE,
        [`${inClass}requests.storage`]: wholeBytes,
      }),
    },
    scopes: { VolumeAttributesClass: spec.volumeAttributesClassName || undefined },
  };
}
