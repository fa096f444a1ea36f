import { rbacObjects } from '../cli/rbac-objects.js';
import type { Config } from '../shared/config.js';
import type { SandboxAccess } from './sandbox.js';

/** Gives the product's groups what `quota-surge rbac` prints, and nothing more. */
export async function applyRbac({ admin }: SandboxAccess, config: Config): Promise<void> {
  for (const object of rbacObjects(config)) {
    const names = { kind: object.kind, plural: `${object.kind.toLowerCase()}s` };
    await admin.create({ group: 'rbac.authorization.k8s.io', version: 'v1', ...names }, {}, object);
  }
}
