import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pRetry from 'p-retry';
import { KubeClient } from '../shared/kube/kube-client.js';
import { AUDIT_POLICY } from './audit-policy.js';
import { startChild } from './child-process.js';
import type { Credentials } from './credentials.js';
import { isPortTaken, LOOPBACK, onFreePort } from './free-port.js';

export interface ApiServerOptions {
  directory: string;
  credentials: Credentials;
  etcdUrl: string;
  auditLog: string;
  extraFlags: string[];
}

export interface ApiServer {
  url: string;
  restart(): Promise<void>;
  stop(): Promise<void>;
}

const urlOf = (port: number) => `https://${LOOPBACK}:${port}`;

export async function startApiServer(program: string, options: ApiServerOptions): Promise<ApiServer> {
  const flags = prepareFlags(options);
  const startOn = async (port: number) => {
    const probe = new KubeClient(options.credentials.kubeConfig('admin', urlOf(port)), {
      userAgent: 'sandbox',
      retryForMs: 0,
    });
    // The system namespaces are made in the background, and `/readyz` does not wait for them.
    const ready = async () =>
      (await probe.read('/readyz')) === 'ok' && !!(await probe.read('/api/v1/namespaces/default'));
    const logFile = join(options.directory, 'kube-apiserver.log');
    return startChild(program, [...flags, `--secure-port=${port}`], { logFile, ready }).finally(() => probe.close());
  };

  let { port, child } = await onFreePort(async (port) => ({ port, child: await startOn(port) }));
  return {
    url: urlOf(port),
    async restart() {
      await child.stop();
      // Clients know this port, so if an outgoing connection has borrowed it, wait until it is free again.
      child = await pRetry(() => startOn(port), { retries: 5, shouldRetry: isPortTaken });
    },
    stop: () => child.stop(),
  };
}

function prepareFlags({ directory, credentials, etcdUrl, auditLog, extraFlags }: ApiServerOptions): string[] {
  const keyFile = join(directory, 'service-account.key');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(keyFile, privateKey.export({ type: 'sec1', format: 'pem' }));
  const policyFile = join(directory, 'audit-policy.json');
  writeFileSync(policyFile, JSON.stringify(AUDIT_POLICY));

  return [
    `--etcd-servers=${etcdUrl}`,
    `--bind-address=${LOOPBACK}`,
    `--advertise-address=${LOOPBACK}`,
    // The `kubernetes` Service may not point at a loopback address.
    '--endpoint-reconciler-type=none',
    '--service-cluster-ip-range=10.96.0.0/16',
    `--cert-dir=${credentials.certDirectory}`,
    `--token-auth-file=${credentials.tokenFile}`,
    '--authorization-mode=RBAC',
    '--enable-priority-and-fairness=false',
    '--service-account-issuer=https://kubernetes.default.svc',
    `--service-account-key-file=${keyFile}`,
    `--service-account-signing-key-file=${keyFile}`,
    // Nothing here makes default service accounts or lifts a new node's not-ready taint.
    '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition',
    `--audit-policy-file=${policyFile}`,
    `--audit-log-path=${auditLog}`,
    // The default rotates at 100 MB, under the feet of a test that reads the whole file.
    '--audit-log-maxsize=10000',
    ...extraFlags,
  ];
}
