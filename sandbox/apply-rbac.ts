import { rbacObjects } from '../cli/rbac-objects.js';
import type { Config } from '../shared/config.js';
import type { Resource } from '../shared/kube/resources.js';
import type { Sandbox } from './sandbox.js';

/** Gives the product's groups what `quota-surge rbac` prints, and nothing more. */
export async function applyRbac({ admin }: Sandbox, config: Config): Promise<void> {
  for (const object of rbacObjects(config)) {
    const { kind } = object;
    const resource: Resource = {
      group: 'rbac.authorization.k8s.io',
      version: 'v1',
      plural: `${kind.toLowerCase()}s`,
      kind,
    };
    await admin.create(resource, {}, object);
  }
}
