import { namespaceKey } from '../../shared/domain/namespace-ref.js';
import { queueHandler } from '../../shared/handling/batch.js';
import { type Signal, signalSchema } from '../../shared/signal.js';
import { type EvaluateServices, evaluate } from './evaluate.js';

export function evaluateHandler(services: EvaluateServices) {
  return queueHandler<Signal>(services.telemetry, {
    schema: signalSchema,
    getKey: namespaceKey,
    handle: (signals) => evaluate(services, signals),
  });
}
