import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { invoker, logsEvent } from '../../cli/runner/invoker.js';
import { forwardHandler } from '../../functions/forward/handler.js';
import { recordingTelemetry } from '../support/telemetry.js';
import { patiently, withCluster } from './bench-cluster.js';
import { median, type Row, range, ratio, repeated, timed } from './measure.js';

const LINES_PER_DELIVERY = 500;

/** All that a control plane logs from its start through ten leased rollouts, with no filter before it. */
function record() {
  return withCluster({}, async (bench) => {
    const product = await bench.start();
    await Promise.all(range(10).map(async () => (await bench.tenant({ limit: 6 })).roll()));
    await patiently(() => product.events('LeaseRevoked').length === 10);
    return readFileSync(bench.sandbox.auditLog, 'utf8').split('\n').slice(0, -1);
  });
}

export const forwardThroughput: Row = async (repeats) => {
  const lines = await record();
  const unzip = ({ awslogs }) => gunzipSync(Buffer.from(awslogs.data, 'base64'));
  const events = range(Math.ceil(lines.length / LINES_PER_DELIVERY))
    .map((index) => logsEvent('prod', lines.slice(index * LINES_PER_DELIVERY, (index + 1) * LINES_PER_DELIVERY)))
    .map((event) => ({ awslogs: { data: gzipSync(unzip(event)).toString('base64') } }));

  const forward = invoker(
    forwardHandler({ signals: { send: async () => {} }, telemetry: recordingTelemetry().telemetry }),
  );
  const bare = (event) => {
    for (const { message } of JSON.parse(unzip(event).toString()).logEvents) JSON.parse(message);
  };
  const pass = (handle) => timed(() => repeated(events.length, (index) => handle(events[index])));
  const runs = await repeated(5 * repeats, async () => ({ bare: await pass(bare), forward: await pass(forward) }));

  const ms = median(runs.map((run) => run.forward));
  const share = median(runs.map((run) => run.bare)) / ms;
  const measured = `${ratio(share)} (${Math.round(lines.length / ms)},000 lines a second, of ${lines.length} recorded)`;
  return [
    {
      what: 'Throughput of forward, against gunzip and JSON.parse',
      target: 'at least 0.7×',
      met: share >= 0.7,
      measured,
      figures: runs,
    },
  ];
};
