import { setTimeout as sleep } from 'node:timers/promises';
import { KubeConfig, Watch } from '@kubernetes/client-node';
import type { Sandbox } from '../../sandbox/sandbox.js';
import { buildPath, type Resource } from '../../shared/kube/resources.js';

/** Reports the objects as they are now, and then each change in order. Returns the function that stops it. */
export async function watch(sandbox: Sandbox, resource: Resource, namespace: string | undefined, onObject) {
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromFile(sandbox.kubeconfig);
  const path = buildPath(resource, { namespace });
  const { metadata, items } = await sandbox.admin.read(path);
  for (const item of items) onObject(item);

  let { resourceVersion } = metadata;
  let stopped = false;
  let request: AbortController;
  const onEvent = (type, object) => {
    if (stopped) return;
    // An error says that the version is too old. Version 0 starts again from the objects as they are.
    resourceVersion = type === 'ERROR' ? '0' : object.metadata.resourceVersion;
    if (type !== 'ERROR') onObject(object);
  };
  // The API server may end a watch at any time.
  const open = async () => {
    if (stopped) return;
    request = await new Watch(kubeConfig).watch(path, { resourceVersion }, onEvent, () => sleep(100).then(open));
    if (stopped) request.abort();
  };
  await open();
  return () => {
    stopped = true;
    request.abort();
  };
}
