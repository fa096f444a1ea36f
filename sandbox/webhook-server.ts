import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import type { PatchOperation } from '../shared/kube/kube-client.js';
import type { Resource } from '../shared/kube/resources.js';
import { LOOPBACK } from './free-port.js';
import type { Sandbox } from './sandbox.js';

const reviewSchema = z.object({
  request: z.object({
    uid: z.string(),
    namespace: z.string().default(''),
    dryRun: z.boolean().default(false),
    object: z.unknown(),
  }),
});

export interface Webhook {
  /** A domain name of three or more parts. The API server quotes it in a denial. */
  name: string;
  type: 'Validating' | 'Mutating';
  resource: Resource;
  /** By default, CREATE. */
  operations?: string[];
  namespaceSelector?: object;
  /** An empty answer admits the object as it is. */
  review(request: z.infer<typeof reviewSchema>['request']): Answer | Promise<Answer>;
}

interface Answer {
  denial?: string | undefined;
  patch?: PatchOperation[];
}

/**
 * Serves an admission webhook on loopback and registers it. The API server starts to call it a moment later.
 * It borrows the sandbox's own certificate, which is already made out to the loopback address.
 */
export async function startWebhook(sandbox: Sandbox, webhook: Webhook): Promise<{ stop(): void }> {
  const cert = await readFile(sandbox.caFile);
  const key = await readFile(join(dirname(sandbox.caFile), 'apiserver.key'));
  const server = createServer({ cert, key }, (request, response) => {
    json(request)
      .then((body) => answer(webhook, body))
      .then((review) => response.setHeader('content-type', 'application/json').end(JSON.stringify(review)))
      .catch((error: unknown) => response.writeHead(500).end(String(error)));
  });
  await once(server.listen(0, LOOPBACK).unref(), 'listening');
  const { port } = z.object({ port: z.number() }).parse(server.address());

  const { name, type, resource, operations = ['CREATE'], namespaceSelector } = webhook;
  const kind = `${type}WebhookConfiguration`;
  const registration = {
    name,
    clientConfig: { url: `https://${LOOPBACK}:${port}`, caBundle: cert.toString('base64') },
    rules: [{ apiGroups: [resource.group], apiVersions: ['*'], resources: [resource.plural], operations }],
    namespaceSelector,
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
    timeoutSeconds: 30,
  };
  await sandbox.admin.create(
    { group: 'admissionregistration.k8s.io', version: 'v1', plural: `${kind.toLowerCase()}s`, kind },
    {},
    { metadata: { name }, webhooks: [registration] },
  );
  return { stop: () => server.close().closeAllConnections() };
}

async function answer({ review }: Webhook, body: unknown) {
  const { request } = reviewSchema.parse(body);
  const { denial, patch } = await review(request);
  const response = {
    uid: request.uid,
    allowed: denial === undefined,
    ...(denial !== undefined && { status: { code: 403, message: denial } }),
    ...(patch && { patchType: 'JSONPatch', patch: Buffer.from(JSON.stringify(patch)).toString('base64') }),
  };
  return { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response };
}
