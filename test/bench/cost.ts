import { setTimeout as sleep } from 'node:timers/promises';
import { App } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { configuredStack } from '../../infra/configured-stack.js';
import { patiently, withCluster } from './bench-cluster.js';
import { median, type Row, repeated } from './measure.js';

/** List prices in dollars, us-east-1. */
const PRICE = {
  gbSecond: 0.0000133334,
  invocation: 0.2e-6,
  sqsRequest: 0.4e-6,
  event: 1e-6,
  logGb: 0.5,
  metric: 0.3,
  alarm: 0.1,
  dashboard: 3,
};
const MINUTES_A_MONTH = 730 * 60;

/** What cannot be counted without an account, set high. */
const ASSUMED = { secondsPerInvocation: 0.5, logGbPerInvocation: 1e-6, pollsPerQueueMinute: 5 * 3 };

/** Counts the messages sent to the product's queues from now on. */
function countMessages({ queues }) {
  const count = { messages: 0, holdSeconds: 0 };
  for (const [name, queue] of Object.entries(queues)) {
    const send = queue.send.bind(queue);
    queue.send = (messages) => {
      count.messages += messages.length;
      // A hold is billed for as long as it watches.
      for (const { body } of name === 'holds' ? messages : [])
        count.holdSeconds += (Date.parse(body.until) - Date.now()) / 1000;
      return send(messages);
    };
  }
  return count;
}

function countWork(repeats: number) {
  return withCluster({ kubelet: { startMs: 2000, stopMs: 6000 } }, async (bench) => {
    const tenants = await repeated(2 * repeats, (index) => bench.tenant({ limit: 6, isOwned: index >= repeats }));
    const product = await bench.start();
    const count = countMessages(product);
    // The tick that started the product is not counted, and the next comes after a minute.
    await sleep(62_000);
    const idle = count.messages;
    const rollouts = await repeated(2 * repeats, async (index) => {
      const before = { ...product.counts, ...count };
      await tenants[index].roll();
      await patiently(() => product.events('LeaseRevoked').length > index);
      const forwarded = product.counts.SignalsForwarded - (before.SignalsForwarded ?? 0);
      return {
        messages: count.messages - before.messages + forwarded,
        holdSeconds: count.holdSeconds - before.holdSeconds,
      };
    });
    const series = Object.values(product.counts).filter(Boolean).length;
    const [spec, status] = [rollouts.slice(0, repeats), rollouts.slice(repeats)].map((runs) => ({
      messages: median(runs.map(({ messages }) => messages)),
      holdSeconds: median(runs.map(({ holdSeconds }) => holdSeconds)),
    }));
    return { idle, spec, status, events: product.story().length / rollouts.length, series };
  });
}

export const cost: Row = async (repeats) => {
  const template = Template.fromStack(configuredStack(new App(), { clusters: [{ name: 'prod' }] }, 'The benchmark'));
  const propertiesOf = (type: string) =>
    Object.values(template.findResources(type)).map(({ Properties }) => Properties);
  const gb = Math.max(...propertiesOf('AWS::Lambda::Function').map(({ MemorySize = 128 }) => MemorySize)) / 1024;
  const alarmMetrics = propertiesOf('AWS::CloudWatch::Alarm').flatMap(
    ({ Metrics }) => Metrics?.filter(({ MetricStat }) => MetricStat) ?? [{}],
  );
  // No batching is assumed: each message is sent, received and deleted alone, and has an invocation to itself.
  const invocation =
    PRICE.invocation + ASSUMED.secondsPerInvocation * gb * PRICE.gbSecond + ASSUMED.logGbPerInvocation * PRICE.logGb;
  const message = invocation + 3 * PRICE.sqsRequest;

  const counted = await countWork(repeats);
  const idle = {
    sweeps: MINUTES_A_MONTH * (invocation + counted.idle * message),
    emptyPolls:
      MINUTES_A_MONTH *
      propertiesOf('AWS::Lambda::EventSourceMapping').length *
      ASSUMED.pollsPerQueueMinute *
      PRICE.sqsRequest,
    alarms: alarmMetrics.length * PRICE.alarm,
    metrics: PRICE.metric,
  };
  const total = Object.values(idle).reduce((sum, each) => sum + each);
  const parts = Object.entries(idle).map(([name, dollars]) => `${name} $${dollars.toFixed(2)}`);
  const dashboards = propertiesOf('AWS::CloudWatch::Dashboard').length * PRICE.dashboard;
  const priceThousand = ({ messages, holdSeconds }) =>
    (1000 * (messages * message + holdSeconds * gb * PRICE.gbSecond + counted.events * PRICE.event)).toFixed(2);
  return [
    {
      what: 'An idle cluster, a month',
      target: 'under $5',
      met: total < 5,
      measured: `$${total.toFixed(2)} (${parts.join(', ')}); $${(total + dashboards).toFixed(2)} if the dashboard is not one of the account's three free ones`,
      figures: { counted, ASSUMED, PRICE },
    },
    {
      what: '1,000 rollouts of 3 replicas',
      measured: `$${priceThousand(counted.spec)} (${counted.spec.messages} messages each), and up to $${((counted.series - 1) * PRICE.metric).toFixed(2)} a month for the metrics that are then not zero`,
    },
    {
      what: 'The same with status leases',
      measured: `$${priceThousand(counted.status)} (${counted.status.messages} messages and ${counted.status.holdSeconds.toFixed(0)} s of hold each)`,
    },
  ];
};
