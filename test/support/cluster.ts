import { afterAll, beforeAll, test } from 'vitest';
import { applyRbac as applyRbacFor } from '../../sandbox/apply-rbac.js';
import { type Sandbox, type SandboxOptions, startSandbox } from '../../sandbox/sandbox.js';
import { parseConfig } from '../../shared/config.js';
import { TestNamespace } from './test-namespace.js';

export const applyRbac = (sandbox: Sandbox, settings = {}) => applyRbacFor(sandbox, parseConfig(settings, 'The test'));

/**
 * Starts a control plane for this file, with the product's RBAC objects. `it` gives each test `ns`, an opted-in
 * namespace of its own, so the tests of a file can run concurrently.
 */
export function useCluster(options: SandboxOptions = {}, settings = {}) {
  const cluster = {} as { sandbox: Sandbox };
  beforeAll(async () => {
    cluster.sandbox = await startSandbox(options);
    await applyRbac(cluster.sandbox, settings);
  });
  afterAll(() => cluster.sandbox?.stop());

  const it = test.extend<{ ns: TestNamespace }>({
    ns: async ({ onTestFailed }, use) => {
      const ns = await TestNamespace.create(cluster.sandbox);
      onTestFailed(() => console.error(ns.products.flatMap((product) => product.logs).join('\n')));
      await use(ns);
      await ns.close();
    },
  });
  return { cluster, it };
}
