import { queueHandler } from '../../shared/handling/batch.js';
import { relabellingSchema } from '../../shared/node-labels/node-labels.js';
import { type MarkServices, mark } from './mark.js';

export function markHandler(services: MarkServices) {
  return queueHandler(services.telemetry, {
    schema: relabellingSchema,
    handle: ([command]) => mark(services, command),
  });
}
