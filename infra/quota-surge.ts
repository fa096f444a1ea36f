import { Stack } from 'aws-cdk-lib';
import type { IAlarm } from 'aws-cdk-lib/aws-cloudwatch';
import type { IEventBus } from 'aws-cdk-lib/aws-events';
import { Grant, type IGrantable, type IRole } from 'aws-cdk-lib/aws-iam';
import type { ILogGroup } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import type { Wiring } from '../shared/aws/stack-outputs.js';
import { REQUEST_SOURCE } from '../shared/aws/stack-outputs.js';
import { isLocalEks } from '../shared/aws-config.js';
import { GROUPS } from '../shared/clusters/rights.js';
import type { Cluster } from '../shared/config.js';
import { addAlarms } from './alarms.js';
import { addAuditWebhook } from './audit-webhook.js';
import { checkProps } from './check-props.js';
import { addClusterAccess } from './cluster-access.js';
import { Functions } from './functions.js';
import { addDashboard, defineQueries, saveQueries } from './insights.js';
import { addOutputs } from './outputs.js';
import type { QuotaSurgeProps } from './props.js';
import { Queues } from './queues.js';
import { Trail } from './trail.js';
import { addAuditFeed, addRequests, addTick } from './triggers.js';
import { addWorkers } from './workers.js';

/** Grants time-boxed quota leases to the blocked rollouts of these clusters. */
export class QuotaSurge extends Construct {
  /** Carries the trail, and takes requests from pipelines. */
  readonly bus: IEventBus;
  /** Keeps the trail. It outlives the stack. */
  readonly trailLogGroup: ILogGroup;
  readonly alarms: readonly IAlarm[];
  /** The roles of the functions that reach clusters, for a trust policy or a key policy. */
  readonly roles: readonly IRole[];
  private readonly trail: Trail;

  constructor(scope: Construct, id: string, props: QuotaSurgeProps) {
    super(scope, id);
    const { settings, config } = checkProps(props, `What ${this.node.path} was given`);
    const { vpc, vpcSubnets, securityGroups } = props;

    const queues = new Queues(this, 'Queues');
    const undelivered = queues.deadLetters('events');
    const trail = new Trail(this, config.trailRetentionDays, undelivered, props.eventBus);
    const functions = new Functions(this, settings, queues);
    const { sweep, workers } = addWorkers(config, functions, trail, { vpc, vpcSubnets, securityGroups });
    addTick(this, config, sweep);
    addRequests(this, trail.bus, queues.named('signals'), undelivered);

    const forward = functions.add('forward', 'reduces audit logs to signals', ['signals']).lambda;
    const subscribe = addAuditFeed(this, forward, queues.deadLetters('forward'));
    const hooked = config.clusters.filter(({ auditWebhook }) => auditWebhook).map(({ name }) => name);
    const webhook = hooked.length > 0 ? addAuditWebhook(this, functions, hooked) : undefined;
    addClusterAccess(this, config.clusters, workers);
    const clusters = config.clusters.map((cluster) => {
      const isSubscribed = cluster.auditLog ?? isLocalEks(cluster);
      const subscriptionFilter = isSubscribed ? subscribe(cluster.name) : undefined;
      return { name: cluster.name, access: classifyAccess(cluster), subscriptionFilter };
    });

    const { service } = functions;
    const { deadLetterQueues } = queues;
    const alarms = addAlarms(this, { ...config, service, sweep, deadLetterQueues, topic: props.alarmTopic });
    const queries = defineQueries(trail.logGroup, functions.logGroup);
    saveQueries(this, service, queries);
    if (config.dashboard) addDashboard(this, alarms, queries);

    const roles = workers.map(({ name, role, level }) => ({
      function: name,
      roleArn: role.roleArn,
      group: GROUPS[level],
    }));
    const wiring: Wiring = { version: 1, roles, forwardArn: forward.functionArn, clusters };
    addOutputs(this, { trail, wiring, deadLetterQueues, webhook });

    this.trail = trail;
    this.bus = trail.bus;
    this.trailLogGroup = trail.logGroup;
    this.alarms = alarms.all;
    this.roles = workers.map(({ role }) => role);
  }

  /** Lets a pipeline ask for a namespace to be evaluated, as `quota-surge notify` does, and put nothing else on the bus. */
  grantRequests(grantee: IGrantable): Grant {
    const allow = (action: string, arn: string) =>
      Grant.addToPrincipal({ grantee, actions: [action], resourceArns: [arn] });
    allow('cloudformation:DescribeStacks', Stack.of(this).stackId);
    allow('events:DescribeEventBus', this.bus.eventBusArn);
    return this.trail.grantPut(grantee, REQUEST_SOURCE);
  }
}

function classifyAccess({ roleArn, kubeconfigSecret }: Cluster): Wiring['clusters'][number]['access'] {
  if (kubeconfigSecret) return 'kubeconfig';
  return roleArn ? 'role' : 'eks';
}
