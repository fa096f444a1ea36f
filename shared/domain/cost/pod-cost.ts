import { type Amounts, filterKeys, getAmount, isZero, max, sum } from '../amounts.js';
import { ONE, type Quantity } from '../quantity.js';
import { claimCharge } from './claim-cost.js';
import type { Charge, Cost } from './cost.js';
import type { Container, PodSpec, PodStatus, Resources } from './pod-spec.js';

const COMPUTE = ['cpu', 'memory'];
const STANDARD = [...COMPUTE, 'ephemeral-storage'];

export const isPodLevelResource = (name: string): boolean => COMPUTE.includes(name) || name.startsWith('hugepages-');

export function isPodKey(key: string): boolean {
  return /^((count\/)?pods|((requests|limits)\.)?(cpu|memory|ephemeral-storage|hugepages-.+)|requests\..+\/.+)$/.test(
    key,
  );
}

export function podCost(spec: PodSpec, status?: PodStatus): Cost {
  const claims = spec.volumes.flatMap(({ ephemeral }) => ephemeral?.volumeClaimTemplate.spec ?? []);
  return [podCharge(spec, status), ...claims.map((claim) => claimCharge(claim))];
}

/** A pod that has finished, or has overstayed its grace period, is charged only as an object. */
export function finishedPodCost(spec: PodSpec): Cost {
  return [{ amounts: { 'count/pods': ONE }, scopes: readScopes(spec) }];
}

/** The larger of the containers' total and the largest init step. A sidecar counts from its start onwards. */
export function containersTotal(spec: PodSpec, side: keyof Resources): Amounts {
  let sidecars: Amounts = {};
  let largestStep: Amounts = {};
  for (const { resources, restartPolicy } of spec.initContainers) {
    const step = sum([sidecars, resources[side]]);
    if (restartPolicy === 'Always') sidecars = step;
    largestStep = max(largestStep, step);
  }
  return max(largestStep, sum([sidecars, ...spec.containers.map(({ resources }) => resources[side])]));
}

function podCharge(spec: PodSpec, status: PodStatus | undefined): Charge {
  const actual = status ? resized(spec, status) : spec;
  const total = (side: keyof Resources) => ({
    ...containersTotal(actual, side),
    ...filterKeys(spec.resources?.[side] ?? {}, isPodLevelResource),
  });
  const requests = sum([total('requests'), spec.overhead]);
  const bareLimits = total('limits');
  const limits = sum([bareLimits, filterKeys(spec.overhead, (name) => getAmount(bareLimits, name) > 0n)]);

  const amounts: Record<string, Quantity> = { pods: ONE, 'count/pods': ONE };
  for (const [name, amount] of Object.entries(requests)) {
    const hasBareKey = STANDARD.includes(name) || name.startsWith('hugepages-');
    if (hasBareKey) amounts[name] = amount;
    if (hasBareKey || (name.includes('/') && !name.includes('kubernetes.io/'))) amounts[`requests.${name}`] = amount;
  }
  for (const name of STANDARD) amounts[`limits.${name}`] = getAmount(limits, name);
  return { amounts, scopes: readScopes(spec), unspecified: listUnspecifiedKeys(spec) };
}

/** While a container is being resized, it is charged the larger of what it has and what it asks for. */
function resized(spec: PodSpec, status: PodStatus): PodSpec {
  const infeasible = status.conditions.some(
    ({ type, reason }) => type === 'PodResizePending' && reason === 'Infeasible',
  );
  const statuses = [...status.containerStatuses, ...status.initContainerStatuses];
  const resize = (container: Container): Container => {
    const actual = statuses.find(({ name }) => name === container.name);
    if (!actual?.resources) return container;
    const wanted = infeasible ? actual.resources : container.resources;
    const requests = max(wanted.requests, max(actual.resources.requests, actual.allocatedResources));
    return { ...container, resources: { requests, limits: max(wanted.limits, actual.resources.limits) } };
  };
  const initContainers = spec.initContainers.map((each) => (each.restartPolicy === 'Always' ? resize(each) : each));
  return { ...spec, containers: spec.containers.map(resize), initContainers };
}

const allContainers = (spec: PodSpec): Container[] => [...spec.containers, ...spec.initContainers];

function hasPodLevelResources({ resources }: PodSpec): boolean {
  return Object.keys({ ...resources?.requests, ...resources?.limits }).some(isPodLevelResource);
}

function listUnspecifiedKeys(spec: PodSpec): string[] {
  if (hasPodLevelResources(spec)) return [];
  const isMissing = (side: keyof Resources, name: string) =>
    allContainers(spec).some(({ resources }) => !Object.hasOwn(resources[side], name));
  return COMPUTE.flatMap((name) => [
    ...(isMissing('requests', name) ? [name, `requests.${name}`] : []),
    ...(isMissing('limits', name) ? [`limits.${name}`] : []),
  ]);
}

function readScopes(spec: PodSpec): Charge['scopes'] {
  // If the pod has pod-level resources, even `resources: {}`, they alone decide whether it is BestEffort.
  const deciding = spec.resources ? [spec.resources] : allContainers(spec).map(({ resources }) => resources);
  const isBestEffort = deciding.every(({ requests, limits }) =>
    isZero(filterKeys(sum([requests, limits]), (name) => COMPUTE.includes(name))),
  );
  const terms = Object.values(spec.affinity).flatMap((affinity) => [
    ...(affinity?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
    ...(affinity?.preferredDuringSchedulingIgnoredDuringExecution ?? []).map((term) => term.podAffinityTerm),
  ]);
  const crossesNamespaces = terms.some((term) => term.namespaces.length > 0 || term.namespaceSelector);
  return {
    [spec.activeDeadlineSeconds === undefined ? 'NotTerminating' : 'Terminating']: '',
    [isBestEffort ? 'BestEffort' : 'NotBestEffort']: '',
    ...(crossesNamespaces && { CrossNamespacePodAffinity: '' }),
    PriorityClass: spec.priorityClassName || undefined,
  };
}
