import { type Hold, holdSchema } from '../../shared/domain/commands.js';
import { quotaKey } from '../../shared/domain/quota.js';
import { queueHandler } from '../../shared/handling/batch.js';
import { type HoldServices, hold } from './hold.js';

export function holdHandler(services: HoldServices) {
  return queueHandler<Hold>(services.telemetry, {
    schema: holdSchema,
    getKey: ({ quota }) => quotaKey(quota),
    handle: (holds) => hold(services, holds),
  });
}
