import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import { getOrInsert } from '../maps.js';
import type { Metric, Telemetry } from '../services.js';

/**
 * CloudWatch bills each series for every hour in which it has data. So the cluster is a log field rather than a
 * dimension, and zeros are left out: an idle installation has one series, `Sweeps`, however many clusters it serves.
 */
export function powertoolsTelemetry(): Telemetry {
  const logger = new Logger();
  const metrics = new Metrics();
  const counts = new Map<string, Map<Metric, number>>();
  return {
    addContext: (context) => logger.addContext(context),
    log: (level, message, fields = {}) => logger[level](message, fields),
    count(metric, value, cluster) {
      if (value === 0) return;
      const totals = getOrInsert(counts, cluster, () => new Map<Metric, number>());
      totals.set(metric, (totals.get(metric) ?? 0) + value);
    },
    flush() {
      for (const [cluster, totals] of counts) {
        metrics.addMetadata('cluster', cluster);
        for (const [metric, value] of totals) metrics.addMetric(metric, MetricUnit.Count, value);
        metrics.publishStoredMetrics();
      }
      counts.clear();
    },
  };
}
