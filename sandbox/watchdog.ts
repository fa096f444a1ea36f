import { spawn } from 'node:child_process';

/**
 * Runs a shell command when this process ends, unless the returned function was called first.
 *
 * The shell waits on a pipe, which the kernel closes however we end: exit, Ctrl-C, a crash or SIGKILL. So the sandbox
 * needs no signal handler, and a caller that has its own can go on using the cluster while it shuts down.
 */
export function whenProcessEnds(command: string, argument: string): () => void {
  const shell = spawn('/bin/sh', ['-c', `read -r cancelled || { ${command}; }`, 'quota-surge-watchdog', argument], {
    // In a session of its own, the terminal's signals do not reach it.
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  shell.unref();
  // If somebody has ended the shell, there is nothing left to cancel.
  shell.stdin.on('error', () => {});
  return () => shell.stdin.end('\n');
}
