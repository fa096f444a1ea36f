import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { QueueName } from '../shared/aws/environment.js';
import type { Level } from '../shared/aws-config.js';
import type { Config } from '../shared/config.js';
import { TRAIL_SOURCE } from '../shared/domain/trail-event.js';
import type { Caller } from './cluster-access.js';
import type { Deployed, Functions } from './functions.js';
import type { QuotaSurgeProps } from './props.js';
import type { Queues } from './queues.js';
import type { Trail } from './trail.js';

interface Parts {
  config: Config;
  functions: Functions;
  queues: Queues;
  trail: Trail;
  network: Pick<QuotaSurgeProps, 'vpc' | 'vpcSubnets' | 'securityGroups'>;
}

interface Job {
  description: string;
  level: Level;
  reads: QueueName;
  sendsTo: QueueName[];
  publishes?: boolean;
  batchSize?: number;
  maxConcurrency?: number;
}

/** The functions that take work from a queue and reach clusters. */
export function addWorkers(parts: Parts) {
  const { clusters } = parts.config;
  const labelsNodes = clusters.some(({ markNodes }) => markNodes);
  const sweep = addWorker(parts, 'sweep', {
    description: 'ends overdue leases, and signals every namespace with a lease or a rollout',
    level: 'read',
    reads: 'sweeps',
    sendsTo: ['sweeps', 'signals', 'revocations'],
    // One instance per cluster, so that an unreachable cluster delays no other.
    batchSize: 1,
    maxConcurrency: clusters.length + 1,
  });
  const evaluate = addWorker(parts, 'evaluate', {
    description: 'reads a quota group and decides',
    level: 'read',
    reads: 'signals',
    sendsTo: labelsNodes ? ['grants', 'revocations', 'marks'] : ['grants', 'revocations'],
    publishes: true,
  });
  const writer: Omit<Job, 'description' | 'reads'> = { level: 'write', sendsTo: ['signals'], publishes: true };
  const workers = [
    sweep,
    evaluate,
    addWorker(parts, 'grant', { ...writer, description: 'writes a lease and wakes the controller', reads: 'grants' }),
    addWorker(parts, 'revoke', { ...writer, description: 'takes a lease back', reads: 'revocations' }),
  ];
  if (labelsNodes) {
    const description = 'labels the nodes of a rolling machine pool';
    workers.push(addWorker(parts, 'mark', { description, level: 'mark', reads: 'marks', sendsTo: [] }));
  }
  return { sweep, workers };
}

function addWorker({ config, functions, queues, trail, network }: Parts, name: string, job: Job): Caller & Deployed {
  const { description, level, sendsTo, batchSize = 10, maxConcurrency = config.maxConcurrency } = job;
  const deployed = functions.add(name, { description, sendsTo, network });
  deployed.lambda.addEventSource(
    new SqsEventSource(queues.named(job.reads), { batchSize, maxConcurrency, reportBatchItemFailures: true }),
  );
  if (job.publishes) {
    deployed.set('BUS_NAME', trail.bus.eventBusName);
    trail.grantPut(deployed.role, TRAIL_SOURCE);
    deployed.role.addToPolicy(
      new PolicyStatement({ actions: ['events:DescribeEventBus'], resources: [trail.bus.eventBusArn] }),
    );
  }
  return { ...deployed, name, level };
}
