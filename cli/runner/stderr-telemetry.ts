import type { Telemetry } from '../../shared/services.js';
import { printable } from '../terminal.js';

/** Writes one line per log entry. Metrics are dropped, since the important ones are also logged. */
export const stderrTelemetry: Telemetry = {
  log(level, message, fields = {}) {
    const details = Object.entries(fields).map(([key, value]) => ` ${key}=${value}`);
    console.error(printable(`${new Date().toISOString()} ${level.padEnd(5)} ${message}${details.join('')}`));
  },
  count() {},
  flush() {},
};
