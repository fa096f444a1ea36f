import { type ModelWorkload, numberOf, reconcile, runPod, syncStatus, type Texts } from '../model.js';
import { textOf } from '../scenario.js';
import type { Oracle } from './oracle.js';
import { buildPolicy, exists, formatRevision, NAMESPACE, RAISES, type World } from './world.js';

function audit(world: World, cause: string): void {
  if (world.calmSinceMs !== undefined) return;
  const body = { version: 1, cluster: 'prod', namespace: NAMESPACE, cause };
  world.messages.push({ queue: 'signals', body, dueMs: world.nowMs, receives: 0 });
}

export function roll(world: World, workload: ModelWorkload): void {
  const wanted = { gib: workload.template.gib, broken: world.random.chance(0.3) };
  Object.assign(workload, { wanted, observed: false, generation: workload.generation + 1 });
  world.log?.(`tenant: a new revision of ${workload.name} ${JSON.stringify(wanted)}`);
  audit(world, 'change');
}

/** The quota controller sets `status.hard` to the spec, and so takes its keys back. */
export function syncQuota(world: World): void {
  const { cluster, quota } = world;
  if (world.isControllerStalled || !exists(world)) return;
  const before = JSON.stringify(quota.status.hard);
  syncStatus(cluster, quota);
  Object.assign(world, { keysSetInStatus: [], syncedSpec: quota.hard });
  if (JSON.stringify(quota.status.hard) === before) return;
  world.log?.(`the controller sets status.hard to ${JSON.stringify(quota.hard)}`);
  world.resets += 1;
  for (const notify of world.watchers.splice(0)) notify();
}

export function toggleOutage(world: World): void {
  if (world.hazards.stalls && world.random.chance(0.5)) {
    world.isControllerStalled = !world.isControllerStalled;
    world.log?.(`the controller ${world.isControllerStalled ? 'stalls' : 'goes on'}`);
    syncQuota(world);
  } else if (world.hazards.recordOutages) {
    world.areRecordsUp = !world.areRecordsUp;
    world.log?.(`the records are ${world.areRecordsUp ? 'up' : 'down'}`);
  }
}

/** One move of a workload's controller or its kubelet. A pod that starts or ends makes the quota controller sync. */
export function moveWorkload(world: World, workload: ModelWorkload): boolean {
  const move = reconcile(world.cluster, workload, world.nowMs) ?? runPod(workload, world.random);
  if (move) world.log?.(`${workload.name} ${move}`);
  if (workload.template.broken) world.brokenRevisions.add(formatRevision(workload));
  if (move === 'is denied a pod') audit(world, 'denial');
  if (move === 'has a pod ready' || move === 'has a pod gone') syncQuota(world);
  return move !== undefined;
}

function writeQuota(world: World, oracle: Oracle, what: string, hard: Texts, ledgerText: string | undefined): void {
  const { quota } = world;
  oracle.sawOwner(what, ledgerText);
  Object.assign(quota, { hard, intended: hard, ledgerText, taken: [] });
  world.log?.(`owner ${what}: ${JSON.stringify(hard)}`);
  audit(world, 'change');
}

/** Limits near the owner's own, which are often the leased ones. */
function pickLimits({ quota, random }: World): Texts {
  const key = random.pick(Object.keys(quota.intended));
  const amount = Math.max(1, numberOf(key, quota.intended[key]) + random.pick([-1, 1, 1, 2]));
  return { ...quota.intended, [key]: textOf(key, amount, random) };
}

function edit(world: World, oracle: Oracle): void {
  const { quota, random } = world;
  const hard = world.keysSetInStatus.length > 0 && random.chance(0.5) ? quota.status.hard : pickLimits(world);
  // A stated limit: nothing shows that an owner has written the value that a spec lease has put there.
  if (oracle.isLeasedInSpec(hard)) return;
  writeQuota(world, oracle, hard === quota.status.hard ? 'writes the leased value' : 'edits', hard, quota.ledgerText);
}

const revert = (world: World, oracle: Oracle) =>
  writeQuota(world, oracle, 'reverts', world.quota.intended, world.quota.ledgerText);

const replace = (world: World, oracle: Oracle) =>
  writeQuota(world, oracle, 'replaces', world.quota.intended, undefined);

/** As Flux does when it takes a changed annotation for drift. */
function writeOlderAnnotation(world: World, oracle: Oracle): void {
  if (world.annotations.length === 0) return;
  const older = world.random.pick(world.annotations.slice(-6));
  if (!oracle.isLeasedInSpec(world.quota.intended, older))
    writeQuota(world, oracle, 'writes an older annotation', world.quota.intended, older);
}

function deleteQuota(world: World, oracle: Oracle): void {
  writeQuota(world, oracle, 'deletes', world.quota.intended, undefined);
  world.cluster.quotas = [];
  if (world.random.chance(0.25)) recreateQuota(world);
}

export function recreateQuota(world: World): void {
  const { cluster, quota } = world;
  quota.uid += '+';
  cluster.quotas = [quota];
  syncStatus(cluster, quota);
  world.keysSetInStatus = [];
  world.log?.('owner recreates the quota');
  audit(world, 'change');
}

function switchWay(world: World): void {
  const { policy, random } = world;
  if (random.chance(0.3)) world.isOwnerKnown = !world.isOwnerKnown;
  else world.policy = buildPolicy(random.pick(RAISES), policy.maxIncreasePercent, policy.budgetMs);
  world.log?.(`raise: ${world.policy.raise}, and the owner is ${world.isOwnerKnown ? 'known' : 'unknown'}`);
  audit(world, 'change');
}

const BUSY_MOVES = [
  edit,
  edit,
  edit,
  revert,
  replace,
  writeOlderAnnotation,
  writeOlderAnnotation,
  deleteQuota,
  deleteQuota,
  switchWay,
  switchWay,
];

export function ownerActs(world: World, oracle: Oracle): void {
  if (!exists(world)) recreateQuota(world);
  else if (world.cast === 'is busy') world.random.pick(BUSY_MOVES)(world, oracle);
}

/** The loop of an owner that lets no change of the spec stand. */
export function ownerHeals(world: World, oracle: Oracle): boolean {
  const heal = { reverts: revert, replaces: replace }[world.cast];
  if (!heal || JSON.stringify(world.quota.hard) === JSON.stringify(world.quota.intended)) return false;
  heal(world, oracle);
  return true;
}
