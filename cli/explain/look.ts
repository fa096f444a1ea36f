import { z } from 'zod';
import { liveClusters } from '../../shared/clusters/live-clusters.js';
import { decide, type Plan } from '../../shared/domain/decide/decide.js';
import type { Verdict } from '../../shared/domain/decide/verdict.js';
import { type Policy, policyFor, policySchema } from '../../shared/domain/policy.js';
import type { Snapshot } from '../../shared/domain/snapshot.js';
import type { Workload } from '../../shared/domain/workload.js';
import { InputError } from '../../shared/errors.js';
import { type KubeClient, parseObject } from '../../shared/kube/kube-client.js';
import { type Address, PODS } from '../../shared/kube/resources.js';
import type { WorkloadKind } from '../../shared/workloads/workload-kind.js';
import type { Connection } from '../connect.js';
import { rollsOut, type WorkloadName } from '../workload-name.js';
import type { Cause } from './causes.js';
import { unreadyPods } from './unready-pods.js';

// Argo Rollouts writes the generation as text.
const objectSchema = z.object({
  metadata: z.object({ uid: z.string(), generation: z.number().default(0) }),
  status: z.object({ observedGeneration: z.coerce.number().optional().catch(undefined) }).prefault({}),
});

/** One workload, and what `decide` makes of its namespace. */
export interface Look {
  workload: Workload;
  /** Without a policy, the plan is what the first one would do if the namespace opted in. */
  policy: Policy | undefined;
  plan: Plan;
  /** Undefined for a workload that never surges. */
  verdict: Verdict | undefined;
  unread: Snapshot['unread'];
  /** Whether its own object says that there is more to come, which its replicas may not show yet. */
  isBusy: boolean;
  /** False for a kind that is only ever counted, such as a Job. Nothing is known of its progress. */
  rollsOut: boolean;
  unreadyPods: readonly Cause[];
}

/** Undefined if there is no such workload. A part of one, such as a Deployment's ReplicaSet, stands for the whole. */
export async function lookAt(
  { clients, cluster, namespace }: Connection,
  target: WorkloadName,
): Promise<Look | undefined> {
  const client = await clients.client(cluster);
  const objects = await Promise.all(
    target.kinds.map((kind) => readObject(client, kind, { namespace, name: target.name })),
  );
  const object = objects.find(Boolean);
  if (!object) return undefined;
  const { uid, isBusy, hasPods } = object;

  const anywhere = policySchema.parse({ namespaceSelector: {} });
  const { config } = clients;
  const policies = [
    ...config.policies,
    { ...(config.policies[0] ?? anywhere), namespaceSelector: anywhere.namespaceSelector },
  ];
  const snapshots = await liveClusters({ ...clients, config: { ...config, policies } }).observe({ cluster, namespace });
  for (const snapshot of snapshots) {
    const workload = snapshot.workloads.find(({ ref, covers }) => ref.uid === uid || covers.includes(uid));
    if (!workload) continue;
    const plan = decide(snapshot, policies, Date.now());
    return {
      workload,
      policy: policyFor(config.policies, snapshot.labels),
      plan,
      verdict: plan.verdicts.find((verdict) => verdict.workload.ref.uid === workload.ref.uid),
      unread: snapshot.unread,
      isBusy,
      rollsOut: rollsOut(target) || workload.state !== 'nonSurging',
      unreadyPods: hasPods ? await unreadyPods(client, workload) : [],
    };
  }
  throw (
    snapshots.flatMap(({ unread }) => unread)[0]?.error ??
    new InputError(
      `${target.kind} ${target.name} counts against no quota that quota-surge sees: it has no replicas, or --config does not say where its quota is.`,
    )
  );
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
