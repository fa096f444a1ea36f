import { readFileSync } from 'node:fs';
import { type Config, parseConfig } from '../config.js';

export type QueueName = 'sweeps' | 'signals' | 'grants' | 'revocations' | 'holds' | 'marks';

export type Variable = `${Uppercase<QueueName>}_QUEUE_URL` | 'BUS_NAME' | 'SETTINGS_FILE' | 'TOKEN_SECRET_PREFIX';

export const QUEUE_VARIABLES: Record<QueueName, Variable> = {
  sweeps: 'SWEEPS_QUEUE_URL',
  signals: 'SIGNALS_QUEUE_URL',
  grants: 'GRANTS_QUEUE_URL',
  revocations: 'REVOCATIONS_QUEUE_URL',
  holds: 'HOLDS_QUEUE_URL',
  marks: 'MARKS_QUEUE_URL',
};

export function variable(name: Variable): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment variable ${name} is not set`);
  return value;
}

export function deployedConfig(): Config {
  const path = variable('SETTINGS_FILE');
  return parseConfig(JSON.parse(readFileSync(path, 'utf8')), path);
}
