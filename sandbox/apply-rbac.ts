import { rbacObjects } from '../cli/rbac-objects.js';
import type { Config } from '../shared/config.js';
import { namespaced } from '../shared/kube/resources.js';
import type { SandboxAccess } from './sandbox.js';

/** Gives the product's groups what `quota-surge rbac` prints, and nothing more. */
export async function applyRbac({ admin }: SandboxAccess, config: Config): Promise<void> {
  for (const object of rbacObjects(config)) {
    const address = object.kind.startsWith('Role') ? { namespace: config.ledgerNamespace } : {};
    await admin.create(namespaced(object.apiVersion, object.kind), address, object);
  }
}
