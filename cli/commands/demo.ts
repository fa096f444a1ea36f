import { Command, Option } from 'commander';
import { SCENARIOS } from '../../sandbox/demo/scenarios.js';
import { Stage } from '../../sandbox/demo/stage.js';
import { Timeline } from '../../sandbox/demo/timeline.js';
import { withExamples } from '../options.js';
import { paint } from '../terminal.js';

export function demoCommand(): Command {
  const command = new Command('demo')
    .description('start a local control plane and show a blocked rollout, then the same one with a lease')
    .addOption(new Option('--scenario <name>', 'what rolls').choices(Object.keys(SCENARIOS)).default('deployment'))
    .action(demo);
  return withExamples(command, ...Object.keys(SCENARIOS).map((name) => `quota-surge demo --scenario ${name}`));
}

async function demo({ scenario }: { scenario: string }): Promise<void> {
  const timeline = new Timeline();
  const stage = new Stage(timeline);
  try {
    timeline.end('', paint('green', `✓ ${await SCENARIOS[scenario]?.(stage)}`));
  } finally {
    timeline.end();
    await stage.close();
  }
}
