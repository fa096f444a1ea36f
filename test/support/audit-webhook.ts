/** Has the API server send its audit events to the receiver that this kubeconfig names. It still writes its log. */
export const auditWebhookFlags = (kubeconfig: string) => [
  `--audit-webhook-config-file=${kubeconfig}`,
  // By default a batch waits for 30 s, and the retry of a failed one for 10 s.
  '--audit-webhook-batch-max-wait=100ms',
  '--audit-webhook-initial-backoff=200ms',
];
