import pRetry from 'p-retry';
import { z } from 'zod';
import type { KubeClient } from '../shared/kube/kube-client.js';
import { apiVersionOf, type Resource } from '../shared/kube/resources.js';

/** `status: false` is for a resource with no status subresource. */
export type CustomResource = Resource & { status?: boolean };

const CRDS: Resource = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  plural: 'customresourcedefinitions',
  kind: 'CustomResourceDefinition',
  clusterScoped: true,
};

const discoverySchema = z.object({ resources: z.array(z.object({ name: z.string() })) });

/** Installs the resources, by default without a schema, and waits until discovery lists them. */
export async function installResources(
  kube: KubeClient,
  resources: readonly CustomResource[],
  crdOf: (resource: CustomResource) => object = schemaless,
): Promise<void> {
  await Promise.all(
    resources.map(async (resource) => {
      await kube.create(CRDS, {}, crdOf(resource));
      const discover = async () => {
        const listed = discoverySchema.parse(await kube.read(`/apis/${apiVersionOf(resource)}`)).resources;
        if (!listed.some(({ name }) => name === resource.plural)) throw new Error(`${resource.kind} is not served`);
      };
      await pRetry(discover, { retries: 600, minTimeout: 100, factor: 1 });
    }),
  );
}

function schemaless({ group, version, plural, kind, clusterScoped, status = true }: CustomResource) {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    // The API server takes no CRD in a group under k8s.io without this annotation.
    metadata: { name: `${plural}.${group}`, annotations: { 'api-approved.kubernetes.io': 'unapproved, a stand-in' } },
    spec: {
      group,
      scope: clusterScoped ? 'Cluster' : 'Namespaced',
      names: { plural, kind },
      versions: [{ name: version, served: true, storage: true, schema, subresources: status ? { status: {} } : {} }],
    },
  };
}
