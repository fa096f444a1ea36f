import { Option } from 'commander';
import { CliCommand } from '../options.js';

const SCENARIOS = ['deployment', 'machines', 'gitops'] as const;

export const demoCommand = () =>
  new CliCommand('demo')
    .description('start a local control plane and show a blocked rollout, then the same one with a lease')
    .addOption(new Option('--scenario <name>', 'what to show').choices(SCENARIOS).default('deployment'))
    .addExamples(...SCENARIOS.map((name) => `quota-surge demo --scenario ${name}`))
    .action(async ({ scenario }: { scenario: (typeof SCENARIOS)[number] }) => {
      // Imported here, so that no other command loads the sandbox.
      const { runDemo } = await import('../../sandbox/demo/run-demo.js');
      await runDemo(scenario);
    });
