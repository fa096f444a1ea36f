import { stringify } from 'yaml';
import { loadConfig } from '../../shared/read-settings.js';
import type { CommonOptions } from '../options.js';
import { CliCommand } from '../options.js';
import { rbacObjects } from '../rbac-objects.js';

export const rbacCommand = () =>
  new CliCommand('rbac')
    .description('print the RBAC objects and one namespace, which are all that you install in a cluster')
    .configOption()
    .addExamples('quota-surge rbac | kubectl apply -f -')
    .action(async ({ config }: CommonOptions) => {
      const objects = rbacObjects(await loadConfig(config));
      process.stdout.write(objects.map((each) => stringify(each, { aliasDuplicateObjects: false })).join('---\n'));
    });
