import { ArnFormat, Stack } from 'aws-cdk-lib';
import { CfnAccessEntry } from 'aws-cdk-lib/aws-eks';
import { PolicyStatement, type Role } from 'aws-cdk-lib/aws-iam';
import { Construct } from 'constructs';
import { credentialFor, type Level } from '../shared/aws-config.js';
import { GROUPS } from '../shared/clusters/rights.js';
import type { Cluster } from '../shared/config.js';

export interface Caller {
  name: string;
  level: Level;
  role: Role;
}

export class ClusterAccess extends Construct {
  constructor(scope: Construct, cluster: Cluster, callers: readonly Caller[]) {
    super(scope, `cluster-${cluster.name}`);
    const { roleArn, kubeconfigSecret, markNodes } = cluster;
    for (const caller of callers.filter(({ level }) => level !== 'mark' || markNodes)) {
      const assumed = roleArn && credentialFor(roleArn, caller.level);
      const secret = kubeconfigSecret && credentialFor(kubeconfigSecret, caller.level);
      if (assumed) allow(caller.role, 'sts:AssumeRole', assumed);
      else if (secret) allow(caller.role, 'secretsmanager:GetSecretValue', this.secretArn(secret));
      else this.addAccessEntry(cluster.name, caller);
    }
  }

  private addAccessEntry(clusterName: string, { name, level, role }: Caller): void {
    const arn = Stack.of(this).formatArn({ service: 'eks', resource: 'cluster', resourceName: clusterName });
    allow(role, 'eks:DescribeCluster', arn);
    new CfnAccessEntry(this, name, {
      clusterName,
      principalArn: role.roleArn,
      username: `quota-surge-${name}`,
      kubernetesGroups: [GROUPS[level]],
    });
  }

  /** Secrets Manager ends an ARN with six random characters. */
  private secretArn(nameOrArn: string): string {
    if (nameOrArn.startsWith('arn:')) return nameOrArn;
    return Stack.of(this).formatArn({
      service: 'secretsmanager',
      resource: 'secret',
      resourceName: `${nameOrArn}-??????`,
      arnFormat: ArnFormat.COLON_RESOURCE_NAME,
    });
  }
}

/** One statement per resource, because CDK splits a policy that is too large only between statements. */
function allow(role: Role, action: string, resource: string): void {
  role.addToPolicy(new PolicyStatement({ actions: [action], resources: [resource] }));
}
