import { z } from 'zod';
import { findGroup, readSnapshot } from '../../shared/clusters/read-snapshot.js';
import { InputError } from '../../shared/errors.js';
import { type KubeClient, parseObject } from '../../shared/kube/kube-client.js';
import { type Address, PODS } from '../../shared/kube/resources.js';
import type { WorkloadKind } from '../../shared/workloads/workload-kind.js';
import type { Connection } from '../connect.js';
import { blameOwnRights } from '../leases/way-report.js';
import { type Plan, preview, selectingEverything } from '../preview.js';
import { rollsOut, type WorkloadName } from '../workload-name.js';
import { findUnreadyPods } from './causes.js';

// Argo Rollouts writes the generation as text.
const objectSchema = z.object({
  metadata: z.object({ uid: z.string(), generation: z.number().default(0) }),
  status: z.object({ observedGeneration: z.coerce.number().optional().catch(undefined) }).prefault({}),
});

export type Inspection = NonNullable<Awaited<ReturnType<typeof inspectWorkload>>>;

/** Undefined if there is no such workload. For a Deployment's ReplicaSet, it returns the Deployment. */
export async function inspectWorkload({ clients, cluster, namespace }: Connection, target: WorkloadName) {
  const client = await clients.client(cluster);
  const objects = await Promise.all(
    target.kinds.map((kind) => readObject(client, kind, { namespace, name: target.name })),
  );
  const object = objects.find(Boolean);
  if (!object) return undefined;
  const { uid, isBusy, hasPods } = object;

  const { policies } = clients.config;
  const asIfOptedIn = [...policies, selectingEverything(policies[0])];
  // The stack serves all the group's namespaces in turn, so -n must not limit the preview to one.
  const everywhere = { ...clients, namespace: undefined, config: { ...clients.config, policies: asIfOptedIn } };
  const group = await findGroup(everywhere, { cluster, namespace });
  const quotas = group.quotas.filter(({ isDeleted }) => !isDeleted).map(blameOwnRights);
  const snapshot = await readSnapshot(everywhere, { ...group, quotas });
  const workload = snapshot.workloads.find(({ ref, covers }) => ref.uid === uid || covers.includes(uid));
  if (!workload) {
    const message = `${target.kind} ${target.name} counts against no quota that quota-surge sees: it has no replicas, or --config does not say where its quota is or switches its kind off.`;
    throw snapshot.unread[0]?.error ?? new InputError(message);
  }

  const findVerdict = ({ verdicts }: Plan) => verdicts.find((verdict) => verdict.workload === workload);
  const actual = preview(snapshot, policies);
  const isOptedIn = findVerdict(actual) !== undefined;
  // If the namespace has not opted in, show what the first policy would do if it had.
  const plan = isOptedIn ? actual : preview(snapshot, asIfOptedIn);
  return {
    workload,
    isOptedIn,
    plan,
    /** Undefined for a workload that never surges. */
    verdict: findVerdict(plan),
    unread: snapshot.unread,
    /** Whether its status says that the rollout is unfinished, which its replicas may not show yet. */
    isBusy,
    /** False for a kind that is only counted, such as a Job. Its progress is not known. */
    rollsOut: rollsOut(target) || workload.state !== 'nonSurging',
    unreadyPods: hasPods ? await findUnreadyPods(client, workload) : [],
  };
}

async function readObject(client: KubeClient, { resource, reads, isBusy }: WorkloadKind, address: Address) {
  const object = (await client.serves(resource)) && (await client.get(resource, address, z.unknown()));
  if (!object) return undefined;
  const { metadata, status } = parseObject(resource, objectSchema, object);
  const isUnobserved = (status.observedGeneration ?? metadata.generation) < metadata.generation;
  return {
    uid: metadata.uid,
    isBusy: isUnobserved || isBusy?.safeParse(object).data === true,
    hasPods: reads.includes(PODS),
  };
}
