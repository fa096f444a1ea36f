import { Command, Option } from 'commander';
import { withExamples } from '../options.js';

const SCENARIOS = ['deployment', 'machines'] as const;

export function demoCommand(): Command {
  const command = new Command('demo')
    .description('start a local control plane and show a blocked rollout, then the same one with a lease')
    .addOption(new Option('--scenario <name>', 'what rolls').choices(SCENARIOS).default('deployment'))
    .action(async ({ scenario }: { scenario: (typeof SCENARIOS)[number] }) => {
      // Imported here, so that no other command loads the sandbox.
      const { runDemo } = await import('../../sandbox/demo/run-demo.js');
      await runDemo(scenario);
    });
  return withExamples(command, ...SCENARIOS.map((name) => `quota-surge demo --scenario ${name}`));
}
