import { queueHandler } from '../../shared/handling/batch.js';
import { markingSchema } from '../../shared/node-labels/node-labels.js';
import { type MarkServices, mark } from './mark.js';

export function markHandler(services: MarkServices) {
  return queueHandler(services.telemetry, { schema: markingSchema, handle: ([command]) => mark(services, command) });
}
