import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pRetry from 'p-retry';
import { loadKubeConfig } from '../cli/kubeconfig.js';
import { KubeClient } from '../shared/kube/kube-client.js';
import { AUDIT_POLICY } from './audit-policy.js';
import { startChild } from './child-process.js';
import { writeKubeconfig, writeTokens } from './credentials.js';
import { isPortTaken, LOOPBACK, onFreePort } from './free-port.js';

/** `extraFlags` come last, so they override the others. */
export async function startApiServer(bin: string, directory: string, extraFlags: string[]) {
  const [keyFile, policyFile] = [join(directory, 'service-account.key'), join(directory, 'audit-policy.json')];
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(keyFile, privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(policyFile, JSON.stringify(AUDIT_POLICY));
  const flags = [
    `--bind-address=${LOOPBACK}`,
    `--advertise-address=${LOOPBACK}`,
    // The `kubernetes` Service may not point at a loopback address.
    '--endpoint-reconciler-type=none',
    '--service-cluster-ip-range=10.96.0.0/16',
    `--cert-dir=${directory}`,
    `--token-auth-file=${writeTokens(directory)}`,
    '--authorization-mode=RBAC',
    '--enable-priority-and-fairness=false',
    '--service-account-issuer=https://kubernetes.default.svc',
    `--service-account-key-file=${keyFile}`,
    `--service-account-signing-key-file=${keyFile}`,
    // Nothing here creates default service accounts or removes a new node's not-ready taint.
    '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition',
    `--audit-policy-file=${policyFile}`,
    `--audit-log-path=${join(directory, 'audit.log')}`,
    // By default the log rotates at 100 MB, which would break a test that reads the whole file.
    '--audit-log-maxsize=10000',
    ...extraFlags,
  ];

  const startOn = async (port: number) => {
    const url = `https://${LOOPBACK}:${port}`;
    const kubeConfig = loadKubeConfig(writeKubeconfig(directory, 'admin', url));
    const probe = new KubeClient(kubeConfig, { userAgent: 'sandbox', retryForMs: 0 });
    // The system namespaces are created in the background, and `/readyz` does not wait for them.
    const ready = () => probe.read('/readyz').then(async () => !!(await probe.read('/api/v1/namespaces/default')));
    const options = { logFile: join(directory, 'kube-apiserver.log'), ready };
    const starting = startChild(join(bin, 'kube-apiserver'), [...flags, `--secure-port=${port}`], options);
    return { port, url, ...(await starting.finally(() => probe.close())) };
  };
  let server = await onFreePort(startOn);
  const restart = async () => {
    await server.stop();
    // Clients know this port, so if an outgoing connection has taken it, wait until it is free again.
    server = await pRetry(() => startOn(server.port), { retries: 5, shouldRetry: isPortTaken });
  };
  return { url: server.url, restart, stop: () => server.stop() };
}
