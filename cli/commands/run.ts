import { once } from 'node:events';
import { open, stat } from 'node:fs/promises';
import { asError, InputError } from '../../shared/errors.js';
import type { Telemetry } from '../../shared/services.js';
import { connect } from '../connect.js';
import type { CommonOptions } from '../options.js';
import { CliCommand } from '../options.js';
import { startRunner } from '../runner/runner.js';
import { printable } from '../terminal.js';
import { trailFile } from '../trail-file.js';

interface RunOptions extends CommonOptions {
  auditLog?: string;
  trail?: string;
}

export const runCommand = () =>
  new CliCommand('run')
    .clusterOptions()
    .description('run quota-surge in this process instead of on AWS, for all namespaces or the one given with -n')
    .option('--audit-log <file>', "follow the current cluster's audit log (default: find rollouts by sweeps only)")
    .option('--trail <file>', "append the trail to this file, as JSON lines in EventBridge's envelope")
    .addExamples(
      'quota-surge run',
      'quota-surge run --config quota-surge.yaml --audit-log /var/log/kubernetes/audit.log --trail trail.jsonl',
    )
    .action(run);

/** Metrics are dropped, because the important ones are also logged. */
const telemetry: Telemetry = {
  log(level, message, fields = {}) {
    const details = Object.entries(fields).map(([key, value]) => ` ${key}=${value}`);
    console.error(printable(`${new Date().toISOString()} ${level.padEnd(5)} ${message}${details.join('')}`));
  },
  count() {},
};

async function run(options: RunOptions): Promise<void> {
  const { clients, cluster, close } = await connect(options);
  if (options.auditLog) {
    // Checked first, because opening a named pipe waits for a writer.
    const stats = await stat(options.auditLog).catch(() => undefined);
    if (stats && !stats.isFile())
      throw new InputError(
        `--audit-log needs a regular file, and ${options.auditLog} is not one. Redirect a pipe to a file.`,
      );
    await mustOpen('--audit-log', options.auditLog, 'r');
  }
  if (options.trail) await mustOpen('--trail', options.trail, 'a');

  const interrupted = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  const runner = await startRunner({
    clients,
    trail: options.trail ? trailFile(options.trail) : { publish: async () => {} },
    telemetry,
    auditLog: options.auditLog ? { cluster, path: options.auditLog } : undefined,
  });
  const clusters = clients.config.clusters.map(({ name }) => name).join();
  telemetry.log('info', 'Started', { clusters, feed: options.auditLog ?? 'sweeps' });

  await interrupted;
  await runner.stop();
  close();
  telemetry.log('info', 'Stopped. Any open lease stays until quota-surge runs again or `quota-surge revoke` ends it.');
}

async function mustOpen(flag: string, path: string, mode: 'r' | 'a'): Promise<void> {
  const file = await open(path, mode).catch((cause: unknown) => {
    throw new InputError(`Cannot open the file given with ${flag}: ${asError(cause).message}`, { cause });
  });
  await file.close();
}
