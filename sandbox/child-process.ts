import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { whenProcessEnds } from './watchdog.js';

interface ChildOptions {
  /** Takes the program's stdout and stderr. It is overwritten. */
  logFile: string;
  env?: NodeJS.ProcessEnv;
  /** Polled until it returns true. A rejection means "not yet". */
  ready?: () => Promise<boolean>;
  readyWithinMs?: number;
}

/** Starts a program that cannot outlive this process. If it does not get ready, the error ends with its log. */
export async function startChild(command: string, args: string[], options: ChildOptions) {
  const { ready = async () => true, readyWithinMs = 90_000 } = options;
  const { pid, stop, ended, buildError } = launch(command, args, options);
  const deadline = Date.now() + readyWithinMs;
  while (pid === undefined || !(await ready().catch(() => false))) {
    const end = await Promise.race([ended, sleep(100)]);
    if (!end && Date.now() <= deadline) continue;
    await stop();
    throw buildError(end ?? `was not ready within ${readyWithinMs / 1000} s`);
  }
  return { pid, stop };
}

export async function runChild(command: string, args: string[], options: Pick<ChildOptions, 'logFile' | 'env'>) {
  const { ended, buildError } = launch(command, args, options);
  const end = await ended;
  if (end !== 'exited with code 0') throw buildError(end);
}

function launch(command: string, args: string[], { logFile, env: extraEnv }: ChildOptions) {
  const log = openSync(logFile, 'w');
  // With this setting, Go programs use more memory and much less CPU.
  const env = { GOGC: '400', ...process.env, ...extraEnv };
  // In a process group of its own, Ctrl-C does not reach the program, and one signal ends its children too.
  const child = spawn(command, args, { detached: true, stdio: ['ignore', log, log], env });
  closeSync(log);
  const { pid } = child;
  if (pid !== undefined) child.once('exit', whenProcessEnds('kill -s KILL -- "-$1"', String(pid)));

  const ended = new Promise<string>((resolve) => {
    child.once('error', (error) => resolve(`could not be started (${error.message})`));
    child.once('exit', (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`));
  });
  const stop = async () => {
    // Its data is thrown away, so a graceful shutdown would only cost time.
    if (pid !== undefined && child.exitCode === null && child.signalCode === null) process.kill(-pid, 'SIGKILL');
    await ended;
  };
  const buildError = (problem: string) => {
    const tail = readFileSync(logFile, 'utf8').trimEnd().split('\n').slice(-15).join('\n');
    return new Error(`${basename(command)} ${problem}.${tail && ` Its log ends:\n${tail}`}`);
  };
  return { pid, stop, ended, buildError };
}
