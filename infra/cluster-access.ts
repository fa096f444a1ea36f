import { Stack } from 'aws-cdk-lib';
import { CfnAccessEntry } from 'aws-cdk-lib/aws-eks';
import { Construct } from 'constructs';
import { credentialFor } from '../shared/aws-config.js';
import { GROUPS } from '../shared/clusters/rights.js';
import type { Cluster } from '../shared/config.js';
import { allow } from './functions.js';
import type { Worker } from './workers.js';

export function addClusterAccess(parent: Construct, cluster: Cluster, workers: readonly Worker[]): void {
  const { name: clusterName, roleArn, kubeconfigSecret, markNodes } = cluster;
  const scope = new Construct(parent, `cluster-${clusterName}`);
  const stack = Stack.of(scope);
  for (const { name, level, role } of workers.filter(({ level }) => level !== 'mark' || markNodes)) {
    const assumed = roleArn && credentialFor(roleArn, level);
    const secret = kubeconfigSecret && credentialFor(kubeconfigSecret, level);
    if (assumed) allow(role, 'sts:AssumeRole', assumed);
    else if (secret) allow(role, 'secretsmanager:GetSecretValue', toSecretArn(stack, secret));
    else {
      allow(role, 'eks:DescribeCluster', stack.formatArn({ service: 'eks', resource: `cluster/${clusterName}` }));
      const user = { username: `quota-surge-${name}`, kubernetesGroups: [GROUPS[level]] };
      new CfnAccessEntry(scope, name, { clusterName, principalArn: role.roleArn, ...user });
    }
  }
}

/** Secrets Manager ends an ARN with six random characters. */
function toSecretArn(stack: Stack, nameOrArn: string): string {
  if (nameOrArn.startsWith('arn:')) return nameOrArn;
  return stack.formatArn({ service: 'secretsmanager', resource: `secret:${nameOrArn}-??????` });
}
