// The schema in shared/config.ts checks these. They are spelled out so that the package's types need no zod.
import type { ISecurityGroup, IVpc, SubnetSelection } from 'aws-cdk-lib/aws-ec2';
import type { IEventBus } from 'aws-cdk-lib/aws-events';
import type { ITopic } from 'aws-cdk-lib/aws-sns';

export interface QuotaSurgeProps {
  readonly clusters: ClusterProps[];
  /**
   * The first that matches a namespace applies. A namespace with no match is never touched.
   * @default - one policy with every default
   */
  readonly policies?: PolicyProps[];
  /**
   * How often each cluster is searched for blocked rollouts and open leases, from 10s to 15m.
   * @default '30s'
   */
  readonly sweepInterval?: string;
  /**
   * How often a namespace is reconciled while it has a lease.
   * @default '2s'
   */
  readonly recheckInterval?: string;
  /**
   * The most instances of evaluate, grant, revoke or mark that run at once. It bounds the load on an API server.
   * hold, which mostly waits, gets this many or 50, whichever is more.
   * @default 10
   */
  readonly maxConcurrency?: number;
  /**
   * How long the log group and the archive keep the trail.
   * @default 365
   */
  readonly trailRetentionDays?: 30 | 60 | 90 | 180 | 365 | 731 | 1096 | 1827 | 2557 | 3653;
  /**
   * Switches systems off, as in `{ knative: false }`. They are then not read, and need no RBAC rules.
   * @default - all are on
   */
  readonly kinds?: Readonly<Record<string, boolean | undefined>>;
  /**
   * The namespace of each cluster that holds the ledgers of status leases. `quota-surge rbac` prints it.
   * @default 'quota-surge'
   */
  readonly ledgerNamespace?: string;
  /** @default true */
  readonly dashboard?: boolean;
  /** Notified when an alarm starts and ends. */
  readonly alarmTopic?: ITopic;
  /** Gets a copy of every trail event. */
  readonly eventBus?: IEventBus;
  /** For API servers with a private endpoint. */
  readonly vpc?: IVpc;
  /** @default - the private subnets of `vpc` */
  readonly vpcSubnets?: SubnetSelection;
  /** They must let the functions reach the API servers and AWS on port 443. Required with `vpc`. */
  readonly securityGroups?: ISecurityGroup[];
}

/** One credential for all functions, or one for each RBAC group. */
type PerGroup = string | { readonly read: string; readonly write: string; readonly mark?: string };

/** With only a name, an EKS cluster in the stack's account and region. */
export interface ClusterProps {
  readonly name: string;
  /**
   * Whether to subscribe to the EKS audit log. Without it the cluster runs on sweeps.
   * @default true
   */
  readonly auditLog?: boolean;
  /** A role to assume, for an EKS cluster in another account or region. That cluster runs on sweeps. */
  readonly roleArn?: PerGroup;
  /** @default - the stack's */
  readonly region?: string;
  /** With `roleArn`, the cluster's name in EKS if that is not `name`. */
  readonly eksName?: string;
  /** The name or whole ARN of a secret that holds a kubeconfig, for a cluster that is not EKS. */
  readonly kubeconfigSecret?: PerGroup;
  /** With `kubeconfigSecret`, makes an endpoint and a token for the API server's audit webhook. */
  readonly auditWebhook?: boolean;
  /** Makes it a Kubermatic user cluster. `master` names another entry of `clusters`. */
  readonly kubermatic?: {
    readonly master: string;
    readonly project: string;
    /**
     * Where its MachineDeployments are.
     * @default 'kube-system'
     */
    readonly namespace?: string;
    /** Kubernetes quantities by instance type or flavor, as in `'m5.large': { cpu: 2, memory: '8G' }`. */
    readonly machineSizes?: Record<string, Partial<Record<'cpu' | 'memory' | 'storage', unknown>>>;
  };
  /** Labels the nodes of a rolling machine pool. Give an object if the Machines are not in its own kube-system. */
  readonly markNodes?:
    | boolean
    | { readonly cluster: string; readonly namespace: string; readonly clusterName?: string };
  /** The kubeconfig context that the command line uses. The stack does not. */
  readonly context?: string;
}

export interface PolicyProps {
  /** @default { matchLabels: { 'quota-surge.io/enabled': 'true' } } */
  readonly namespaceSelector?: {
    readonly matchLabels?: Record<string, string>;
    readonly matchExpressions?: {
      readonly key: string;
      readonly operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist';
      readonly values?: string[];
    }[];
  };
  /**
   * `observe` reports what would be granted and writes no quota.
   * @default 'enforce'
   */
  readonly mode?: 'enforce' | 'observe';
  /**
   * Whether a lease raises `spec.hard` or only `status.hard`. `auto` uses `status` for a quota whose owner it
   * recognises or that has been set back, and `spec` for the rest.
   * @default 'auto'
   */
  readonly raise?: 'auto' | 'spec' | 'status';
  /**
   * The longest that a lease lasts.
   * @default '30m'
   */
  readonly ttl?: string;
  /**
   * The most that all leases together add to each limit, as a percentage of its baseline.
   * @default 100
   */
  readonly maxIncreasePercent?: number;
  /**
   * How long each quota may be raised in any 24 hours.
   * @default '4h'
   */
  readonly dailyBudget?: string;
  /**
   * Whether a lease also covers old replicas that are still terminating.
   * @default false
   */
  readonly coverTerminating?: boolean;
  /** GPUs and the like are raised only when listed, as in `nvidia.com/gpu`. */
  readonly extendedResources?: string[];
}
