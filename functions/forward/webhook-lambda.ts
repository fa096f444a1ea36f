import { cached } from '../../shared/aws/cached.js';
import { deployedConfig, variable } from '../../shared/aws/environment.js';
import { powertoolsTelemetry } from '../../shared/aws/powertools-telemetry.js';
import { readSecret } from '../../shared/aws/read-secret.js';
import { sqsQueue } from '../../shared/aws/sqs-queue.js';
import { MINUTE_MS } from '../../shared/domain/time.js';
import { systemClock } from '../../shared/services.js';
import { webhookHandler } from './webhook-handler.js';

const prefix = variable('TOKEN_SECRET_PREFIX');
const clusters = deployedConfig().clusters.filter(({ auditWebhook }) => auditWebhook);

export const handler = webhookHandler({
  tokens: new Map(
    clusters.map(({ name }) => [name, cached(systemClock, 5 * MINUTE_MS, () => readSecret(prefix + name))]),
  ),
  signals: sqsQueue('signals'),
  telemetry: powertoolsTelemetry(),
});
