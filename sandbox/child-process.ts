import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { whenProcessEnds } from './watchdog.js';

const LOG_TAIL_LINES = 15;
const POLL_MS = 50;

export interface ChildOptions {
  /** Takes the program's stdout and stderr. It is overwritten. */
  logFile: string;
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  /** Polled until it answers true. A rejection means "not yet". */
  ready?: () => Promise<boolean>;
  readyWithinMs?: number;
}

export interface Child {
  pid: number | undefined;
  /** Kills the program and whatever it started, and waits for its end. */
  stop(): Promise<void>;
}

/** Starts a program that cannot outlive this process. If it does not get ready, the error ends with its log. */
export async function startChild(command: string, args: string[], options: ChildOptions): Promise<Child> {
  const { ready = async () => true, readyWithinMs = 90_000 } = options;
  const { child, ended, failure } = launch(command, args, options);
  let end: string | undefined;
  void ended.then((how) => {
    end = how;
  });

  const deadline = Date.now() + readyWithinMs;
  while (child.pid === undefined || !(await ready().catch(() => false))) {
    await sleep(POLL_MS);
    const problem = end ?? (Date.now() > deadline && `was not ready within ${readyWithinMs / 1000} s`);
    if (problem) {
      await child.stop();
      throw failure(problem);
    }
  }
  return child;
}

/** Runs a program to its end. If it fails, the error ends with its log. */
export async function runChild(command: string, args: string[], options: Pick<ChildOptions, 'logFile' | 'env'>) {
  const { ended, failure } = launch(command, args, options);
  const how = await ended;
  if (how !== exitedWith(0)) throw failure(how);
}

const exitedWith = (code: number | null) => `exited with code ${code}`;

function launch(command: string, args: string[], { logFile, env }: ChildOptions) {
  const log = openSync(logFile, 'w');
  // Its own process group: Ctrl-C does not reach it, and one signal ends its children too.
  const spawned = spawn(command, args, {
    detached: true,
    stdio: ['ignore', log, log],
    // Go's programs then use more memory, and much less of the processor.
    env: { GOGC: '400', ...process.env, ...env },
  });
  closeSync(log);
  const { pid } = spawned;
  if (pid !== undefined) spawned.once('exit', whenProcessEnds('kill -s KILL -- "-$1"', String(pid)));

  const ended = new Promise<string>((resolve) => {
    spawned.once('error', (error) => resolve(`could not be started (${error.message})`));
    spawned.once('exit', (code, signal) => resolve(signal ? `was ended by ${signal}` : exitedWith(code)));
  });
  const child: Child = {
    pid,
    async stop() {
      // Its data is thrown away, so a graceful shutdown would only cost time.
      if (pid !== undefined && spawned.exitCode === null && spawned.signalCode === null) process.kill(-pid, 'SIGKILL');
      await ended;
    },
  };
  const failure = (problem: string) => {
    const tail = readFileSync(logFile, 'utf8').trimEnd().split('\n').slice(-LOG_TAIL_LINES).join('\n');
    return new Error(`${basename(command)} ${problem}.${tail && ` Its log ends:\n${tail}`}`);
  };
  return { child, ended, failure };
}
