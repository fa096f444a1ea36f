import { setTimeout as sleep } from 'node:timers/promises';
import { describeLimitChanges } from '../../cli/leases/lease-report.js';
import { paint } from '../../cli/terminal.js';
import { setUpDeployment } from './deployment-scenario.js';
import { setUpGitOps } from './gitops-scenario.js';
import { setUpMachines } from './machines-scenario.js';
import type { Frame, Scenario } from './stage.js';
import { Stage } from './stage.js';

const SCENARIOS = { deployment: setUpDeployment, machines: setUpMachines, gitops: setUpGitOps };
const SYMBOLS = { stopping: '◌', ready: '●', starting: '○' };

/** Shows a blocked rollout, and then the same one with a lease. Throws unless it finishes and the quota is restored. */
export async function runDemo(name: keyof typeof SCENARIOS): Promise<void> {
  const stage = new Stage();
  try {
    await play(stage, await SCENARIOS[name](stage));
  } finally {
    await stage.close();
  }
}

async function play(stage: Stage, scenario: Scenario): Promise<void> {
  const { clusters, quota, text, observe, roll, findDenial, playEnding } = scenario;
  const { timeline, trail } = stage;
  let shown = '';
  // A limit is written first and published afterwards. A frame taken in between would show the effect before its
  // cause, so frames are shown only while their limit is the last one that the trail reported.
  const redraw = async () => {
    const frame = await observe();
    const reported = trail.findLast(({ detail }) => detail.limitsAfter)?.detail.limitsAfter?.[quota.key];
    const line = frame.limit === Number(reported ?? quota.baseline) ? draw(frame, quota) : shown;
    if (line !== shown) timeline.show('kubernetes', line);
    shown = line;
    return frame;
  };

  await timeline.until('waiting for the first replicas', async () => areAllReady(await observe(), { isNew: false }));
  timeline.heading(text.title);
  timeline.startedAtMs = Date.now();
  timeline.say('you', text.setting);
  await redraw();
  timeline.say('you', `${text.action}, with maxSurge 1 and maxUnavailable 0.`);
  await roll();
  timeline.say('kubernetes', (await timeline.until('waiting for the first new replica', findDenial)).message, 'red');
  timeline.waitingFor = 'The controller was refused, and backs off';
  await sleep(4000);
  if (!areAllReady(await redraw(), { isNew: false })) throw new Error('The rollout should be stuck, but it is not.');
  timeline.say('', `Stuck: ${text.stuck}`, 'dim');

  timeline.heading(text.productStarts);
  for (const note of text.notes ?? []) timeline.say('', note, 'dim');
  await stage.startProduct(clusters);
  await timeline.until('waiting for the rollout', async () => areAllReady(await redraw(), { isNew: true }));
  const isRevoked = () => trail.some(({ type }) => type === 'LeaseRevoked');
  await timeline.until('waiting for the lease to end', () => redraw().then(isRevoked));
  await timeline.until('waiting for usage to fall', async () => (await redraw()).used <= quota.baseline);

  timeline.heading('The audit trail');
  for (const { type, detail } of trail) {
    const { reason, limitsBefore = {}, limitsAfter = {}, startedBy } = detail;
    const changes = describeLimitChanges(limitsBefore, limitsAfter);
    timeline.say('trail', [type, reason, ...changes, ...(startedBy ? [`started by ${startedBy}`] : [])].join(' · '));
  }
  const { limit } = await observe();
  if (limit !== quota.baseline) throw new Error(`The quota ended at ${limit}, but its owner wrote ${quota.baseline}.`);
  const restored = `${text.success}, and the quota is ${limit} CPU again, as its owner wrote it.`;
  const outcome = playEnding ? await playEnding() : restored;
  timeline.end('', paint('green', `✓ ${outcome}`));
}

function areAllReady({ replicas, used }: Frame, { isNew }: { isNew: boolean }): boolean {
  return used > 0 && replicas.length === 3 && replicas.every((each) => each.isNew === isNew && each.phase === 'ready');
}

/** A gauge with one cell for each CPU, where those above the owner's limit have another colour, and then the replicas. */
function draw({ used, limit, replicas, caption }: Frame, { baseline, peak }: Scenario['quota']): string {
  const cells = Array.from({ length: peak }, (_, cell) =>
    cell < Math.max(used, limit) ? paint(cell < baseline ? 'green' : 'magenta', cell < used ? '█' : '░') : ' ',
  );
  const phases = Object.keys(SYMBOLS);
  const drawn = replicas
    .toSorted((a, b) => Number(a.isNew) - Number(b.isNew) || phases.indexOf(a.phase) - phases.indexOf(b.phase))
    .map(({ isNew, phase, label, style }) => paint(style ?? (isNew ? 'green' : 'dim'), `${SYMBOLS[phase]} ${label}`));
  const gauge = `${cells.join('')} ${used}/${limit} CPU`;
  return [gauge, ...(caption ? [caption] : []), drawn.join('  ')].join('   ');
}
