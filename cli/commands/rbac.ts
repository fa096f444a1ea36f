import { Command } from 'commander';
import { stringify } from 'yaml';
import { loadConfig } from '../../shared/read-settings.js';
import { withConfigOption, withExamples } from '../options.js';
import { rbacObjects } from '../rbac-objects.js';

export function rbacCommand(): Command {
  const command = withConfigOption(new Command('rbac'))
    .description('print the RBAC objects, which are all that a cluster gets')
    .action(async (options: { config?: string }) => {
      const documents = rbacObjects(await loadConfig(options.config)).map((object) =>
        stringify(object, { aliasDuplicateObjects: false }),
      );
      process.stdout.write(documents.join('---\n'));
    });
  return withExamples(command, 'quota-surge rbac | kubectl apply -f -');
}
