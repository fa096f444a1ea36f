import { Stack } from 'aws-cdk-lib';
import { CfnAccessEntry } from 'aws-cdk-lib/aws-eks';
import { Construct } from 'constructs';
import { credentialFor } from '../shared/aws-config.js';
import { GROUPS } from '../shared/clusters/rights.js';
import type { Cluster } from '../shared/config.js';
import { groupBy } from '../shared/maps.js';
import { allow } from './functions.js';
import type { Worker } from './workers.js';

export function addClusterAccess(parent: Construct, clusters: readonly Cluster[], workers: readonly Worker[]): void {
  const needs = clusters.flatMap((cluster) => {
    const scope = new Construct(parent, `cluster-${cluster.name}`);
    return workers
      .filter(({ level }) => level !== 'mark' || cluster.markNodes)
      .map((worker) => ({ role: worker.role, ...addLogin(scope, cluster, worker) }));
  });
  for (const [role, own] of groupBy(needs, ({ role }) => role))
    for (const [action, some] of groupBy(own, ({ action }) => action))
      allow(role, action, ...new Set(some.map(({ resource }) => resource)));
}

/** Adds an access entry if the cluster needs one, and returns what the worker's role must be allowed. */
function addLogin(scope: Construct, cluster: Cluster, { name, level, role }: Worker) {
  const { name: clusterName, roleArn, kubeconfigSecret } = cluster;
  const stack = Stack.of(scope);
  const assumed = roleArn && credentialFor(roleArn, level);
  if (assumed) return { action: 'sts:AssumeRole', resource: assumed };
  const secret = kubeconfigSecret && credentialFor(kubeconfigSecret, level);
  if (secret) return { action: 'secretsmanager:GetSecretValue', resource: toSecretArn(stack, secret) };
  const user = { username: `quota-surge-${name}`, kubernetesGroups: [GROUPS[level]] };
  new CfnAccessEntry(scope, name, { clusterName, principalArn: role.roleArn, ...user });
  return {
    action: 'eks:DescribeCluster',
    resource: stack.formatArn({ service: 'eks', resource: `cluster/${clusterName}` }),
  };
}

/** Secrets Manager ends an ARN with six random characters. */
function toSecretArn(stack: Stack, nameOrArn: string): string {
  if (nameOrArn.startsWith('arn:')) return nameOrArn;
  return stack.formatArn({ service: 'secretsmanager', resource: `secret:${nameOrArn}-??????` });
}
