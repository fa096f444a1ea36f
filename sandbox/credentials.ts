import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { stringify } from 'yaml';

const USERS = {
  admin: { name: 'admin', groups: ['system:masters'] },
  tenant: { name: 'tenant', groups: ['system:masters'] },
  read: { name: 'quota-surge-read', groups: ['quota-surge:read'] },
  write: { name: 'quota-surge-write', groups: ['quota-surge:write'] },
  mark: { name: 'quota-surge-mark', groups: ['quota-surge:mark'] },
  product: { name: 'quota-surge', groups: ['quota-surge:read', 'quota-surge:write', 'quota-surge:mark'] },
  nobody: { name: 'nobody', groups: [] },
  kubelet: { name: 'kubelet', groups: ['system:nodes', 'system:masters'] },
  'controller-manager': { name: 'system:kube-controller-manager', groups: ['system:masters'] },
};

export type Identity = keyof typeof USERS;

/** The bearer tokens of one sandbox, and kubeconfig files that hold them. */
export class Credentials {
  readonly tokenFile: string;
  readonly certDirectory: string;
  /** The API server writes its self-signed certificate here, followed by the CA's. */
  readonly caFile: string;
  private readonly tokens = new Map(Object.values(USERS).map((user) => [user, randomUUID()]));

  constructor(private readonly directory: string) {
    this.tokenFile = join(directory, 'tokens.csv');
    this.certDirectory = join(directory, 'certs');
    this.caFile = join(this.certDirectory, 'apiserver.crt');
    const rows = [...this.tokens].map(
      ([{ name, groups }, token]) => `${token},${name},${name}${groups.length > 0 ? `,"${groups.join(',')}"` : ''}\n`,
    );
    writeFileSync(this.tokenFile, rows.join(''));
  }

  /** Each call writes a new file, so that no program ever reads one that is being rewritten. */
  writeKubeconfig(identity: Identity, server: string): string {
    const file = join(this.directory, `${identity}-${randomUUID().slice(0, 8)}.kubeconfig`);
    writeFileSync(file, this.render(identity, server), { mode: 0o600 });
    return file;
  }

  kubeConfig(identity: Identity, server: string): KubeConfig {
    const kubeConfig = new KubeConfig();
    kubeConfig.loadFromString(this.render(identity, server));
    return kubeConfig;
  }

  private render(identity: Identity, server: string): string {
    // The client library refuses a plain HTTP server, such as a test's proxy, unless verification is off.
    const trust = server.startsWith('http:')
      ? { 'insecure-skip-tls-verify': true }
      : { 'certificate-authority': this.caFile };
    return stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'sandbox', cluster: { server, ...trust } }],
      users: [{ name: identity, user: { token: this.tokens.get(USERS[identity]) } }],
      contexts: [{ name: 'sandbox', context: { cluster: 'sandbox', user: identity } }],
      'current-context': 'sandbox',
    });
  }
}
