import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { quotaManifest } from '../../support/quota-owner.js';
import type { TestNamespace } from '../../support/test-namespace.js';
import { until } from '../../support/until.js';
import { watch } from '../../support/watch.js';
import { APPLICATIONS, ARGO_NAMESPACE } from './argo-cd.js';

const REFRESH_ANNOTATION = 'argocd.argoproj.io/refresh';

type Options = { cpu: string; syncOptions?: string[]; ignoreDifferences?: object[] };

/** A Git repository that holds the namespace's quota, and a self-healing Application for it. Waits for the first sync. */
export async function createApplication(ns: TestNamespace, options: Options, onTestFinished) {
  const { cpu, syncOptions, ignoreDifferences } = options;
  const { admin, directory } = ns.sandbox;
  const address = { namespace: ARGO_NAMESPACE, name: ns.name };
  const get = () => admin.get(APPLICATIONS, address, z.any());

  const repository = join(directory, `${ns.name}.git`);
  const env = { PATH: process.env.PATH, HOME: directory, GIT_CONFIG_NOSYSTEM: 'true' };
  const git = (...args: string[]) => promisify(execFile)('git', args, { cwd: repository, env });
  async function commit(cpu: string) {
    await writeFile(join(repository, 'quota.json'), JSON.stringify(quotaManifest({ 'requests.cpu': cpu })));
    await git('add', '.');
    await git('-c', 'user.name=Owner', '-c', 'user.email=owner@example.com', 'commit', '-m', `Allow ${cpu} CPU`);
  }
  await mkdir(repository);
  await git('init');
  await commit(cpu);

  const spec = {
    project: 'default',
    source: { repoURL: `file://${repository}`, path: '.', targetRevision: 'HEAD' },
    destination: { server: 'https://kubernetes.default.svc', namespace: ns.name },
    syncPolicy: { automated: { selfHeal: true }, syncOptions },
    ignoreDifferences,
  };
  await admin.create(APPLICATIONS, address, { metadata: address, spec });
  const synced = () =>
    until(async () => {
      const { operation, status } = await get();
      if (!operation && status.operationState?.phase === 'Succeeded' && status.sync.status === 'Synced') return true;
      throw new Error(`The Application is not synced: ${JSON.stringify(status)}`);
    });
  await synced();

  const statuses = new Set<string>();
  const onChange = ({ metadata, status }) => metadata.name === ns.name && statuses.add(status.sync.status);
  onTestFinished(await watch(ns.sandbox, APPLICATIONS, ARGO_NAMESPACE, onChange));

  return {
    commit,
    synced,
    /** Every sync status that the Application has had since its first sync. */
    statuses: () => [...statuses],
    /** Has Argo CD compare Git with the cluster, as a Git webhook does, and waits until it has. */
    async refresh() {
      await admin.patch(APPLICATIONS, address, { metadata: { annotations: { [REFRESH_ANNOTATION]: 'normal' } } });
      await until(async () => !(await get()).metadata.annotations?.[REFRESH_ANNOTATION]);
    },
    /** As the Sync button: writes the quota even if nothing differs. */
    async sync() {
      // A replace reads the resourceVersion and then writes, so any write in between fails it, even one of the status.
      const retry = { limit: 3, backoff: { duration: '1s' } };
      await admin.patch(APPLICATIONS, address, { operation: { sync: { syncOptions }, retry } });
      await synced();
    },
  };
}
