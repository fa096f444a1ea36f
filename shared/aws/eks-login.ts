import { DescribeClusterCommand, EKSClient } from '@aws-sdk/client-eks';
import { AssumeRoleCommand, STSClient } from '@aws-sdk/client-sts';
import { SignatureV4 } from '@smithy/signature-v4';
import { CLIENT_OPTIONS } from './client-options.js';
import type { Login } from './kubeconfig-login.js';

type EksCluster = { name: string; region?: string; roleArn?: string };

export async function logInToEks({ name, region, roleArn }: EksCluster, now: number): Promise<Login> {
  const options = { ...CLIENT_OPTIONS, region, credentials: roleArn ? await assume(roleArn) : undefined };
  const { cluster } = await new EKSClient(options).send(new DescribeClusterCommand({ name }));
  const { endpoint: server, certificateAuthority, status } = cluster ?? {};
  if (!server || !certificateAuthority?.data) throw new Error(`it has no endpoint yet, and its status is ${status}`);
  return {
    cluster: { name, server, caData: certificateAuthority.data, skipTLSVerify: false },
    user: { name, token: await eksToken(new STSClient(options), name, new Date(now)) },
  };
}

async function assume(RoleArn: string) {
  const command = new AssumeRoleCommand({ RoleArn, RoleSessionName: 'quota-surge' });
  const { Credentials } = await new STSClient(CLIENT_OPTIONS).send(command);
  const { AccessKeyId: accessKeyId, SecretAccessKey: secretAccessKey, SessionToken: sessionToken } = Credentials ?? {};
  if (!accessKeyId || !secretAccessKey) throw new Error(`STS gave no credentials for ${RoleArn}`);
  return { accessKeyId, secretAccessKey, sessionToken };
}

/** A presigned GetCallerIdentity call, bound to one cluster. EKS accepts it for 15 minutes, whatever its URL says. */
export async function eksToken({ config }: STSClient, cluster: string, signingDate: Date): Promise<string> {
  const region = await config.region();
  const { protocol, hostname, origin } = config.endpointProvider({ Region: region }).url;
  const signer = new SignatureV4({ service: 'sts', region, credentials: config.credentials, sha256: config.sha256 });
  const request = {
    method: 'GET',
    protocol,
    hostname,
    path: '/',
    query: { Action: 'GetCallerIdentity', Version: '2011-06-15' },
    headers: { host: hostname, 'x-k8s-aws-id': cluster },
  };
  const { query = {} } = await signer.presign(request, { expiresIn: 60, signingDate });
  const parameters = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return `k8s-aws-v1.${Buffer.from(`${origin}/?${parameters.join('&')}`).toString('base64url')}`;
}
