import { z } from 'zod';
import {
  describeAmounts,
  fitsIn,
  isZero,
  mask,
  parseAmounts,
  subtractNonNegative,
} from '../../shared/domain/amounts.js';
import type { Workload } from '../../shared/domain/workload.js';
import { liveCount } from '../../shared/domain/workload.js';
import type { KubeClient } from '../../shared/kube/kube-client.js';
import { conditionsSchema, metadataSchema } from '../../shared/kube/metadata.js';
import { PODS } from '../../shared/kube/resources.js';
import { uniqueBy } from '../../shared/maps.js';
import { INVOKED_AS } from '../options.js';
import { counted } from '../terminal.js';
import type { Inspection } from './inspect-workload.js';

/** Something that delays a rollout. `Reset`, `NotReady` and `Terminating` resolve by themselves. */
export interface Cause {
  type: 'Quota' | 'Admission' | 'Unschedulable' | 'CrashLoop' | 'CannotStart' | 'Reset' | 'NotReady' | 'Terminating';
  message: string;
  advice?: string;
}

export function findCauses(inspection: Inspection): Cause[] {
  const causes = [...findCreationCauses(inspection), ...uniqueBy(inspection.unreadyPods, ({ type }) => type)];
  const terminating = inspection.workload.outdated.filter((replica) => replica.terminating).length;
  if (terminating === 0) return causes;
  const message = `Waiting for ${counted(terminating, 'old replica')} to terminate. A replica counts against quota until it is gone.`;
  return [...causes, { type: 'Terminating', message }];
}

function findCreationCauses({ workload, plan }: Inspection): Cause[] {
  const { denial, obstacle, ref, state, waiting } = workload;
  if (obstacle?.reason === 'ReplicaSetLimit')
    return [{ type: 'Quota', message: 'A quota refuses its new ReplicaSet.' }];
  if (denial?.type === 'unspecified')
    return [
      { type: 'Quota', message: `Quota ${denial.quota} refuses a replica that leaves out a resource it limits.` },
    ];
  if (denial?.type === 'unseen')
    return [{ type: 'Quota', message: `${denial.object} refused the last replica. quota-surge cannot see its usage.` }];
  if (denial?.type === 'other') {
    const advice = `Read the refusal: kubectl get events -n ${ref.namespace} --field-selector reason=FailedCreate`;
    return [
      { type: 'Admission', message: 'The API server refuses its next replica, and not for a quota limit.', advice },
    ];
  }
  if (workload.current.some(({ incomplete }) => incomplete))
    return [{ type: 'Quota', message: 'A new pod exists, and its volume claim has yet to be admitted.' }];
  // No denial is read for a workload that never surges.
  if (!waiting && !(state === 'nonSurging' && liveCount(workload) < workload.replicas)) return [];

  const full = plan.quotas.flatMap((quota): Cause[] => {
    const cost = quota.workloads.get(ref.uid)?.replicaCost ?? {};
    const short = subtractNonNegative(cost, subtractNonNegative(quota.enforced, quota.used));
    if (isZero(short)) return [];
    const isReset = quota.record?.way === 'status' && quota.record.needsSync;
    if (isReset && fitsIn(cost, subtractNonNegative(parseAmounts(quota.limits), quota.used))) {
      const message = `Kubernetes has reset status.hard of quota ${quota.name}, as it does whenever a pod starts or ends. quota-surge raises it again while the lease lasts.`;
      return [
        { type: 'Reset', message, advice: `If that lasts, see that quota-surge is running: ${INVOKED_AS} check` },
      ];
    }
    const message = `Quota ${quota.name} has no room for the next replica: it needs ${describeAmounts(mask(cost, short))}, and is short by ${describeAmounts(short)}.`;
    return [{ type: 'Quota', message }];
  });
  if (full.length > 0 || !denial) return full;
  const message = `Quota ${denial.quota} refused the last replica. There is room now, and the controller has yet to try again.`;
  return [{ type: 'Quota', message }];
}

const MAX_QUOTE_LENGTH = 300;
const STARTING = ['ContainerCreating', 'PodInitializing'];

const stateSchema = z
  .object({
    waiting: z.object({ reason: z.string().default(''), message: z.string().default('') }).optional(),
    terminated: z.object({ reason: z.string().default('Error'), exitCode: z.number() }).optional(),
  })
  .default({});
const containersSchema = z
  .array(z.object({ name: z.string(), restartCount: z.number(), state: stateSchema, lastState: stateSchema }))
  .default([]);
const podSchema = z.object({
  metadata: metadataSchema.pick({ name: true, namespace: true, uid: true }),
  status: z
    .object({
      conditions: conditionsSchema,
      initContainerStatuses: containersSchema,
      containerStatuses: containersSchema,
    })
    .prefault({}),
});

export async function findUnreadyPods(client: KubeClient, { ref, current }: Workload): Promise<Cause[]> {
  const uids = new Set(current.flatMap(({ objects }) => objects));
  const pods = uids.size > 0 ? await client.list(PODS, { namespace: ref.namespace }, podSchema) : [];
  return pods.filter(({ metadata }) => uids.has(metadata.uid)).flatMap((pod) => diagnosePod(pod) ?? []);
}

function diagnosePod({ metadata: { name, namespace }, status }: z.infer<typeof podSchema>): Cause | undefined {
  const condition = (type: string) => status.conditions.find((each) => each.type === type);
  if (condition('Ready')?.status === 'True') return undefined;
  const describe = `kubectl describe pod ${name} -n ${namespace}`;

  const scheduling = condition('PodScheduled');
  if (scheduling?.reason === 'Unschedulable') {
    const advice = 'Quota is not node capacity. Add nodes, or ask for less or for other nodes in the template.';
    return { type: 'Unschedulable', message: `No node can take pod ${name}: ${quote(scheduling.message)}`, advice };
  }
  for (const container of [...status.initContainerStatuses, ...status.containerStatuses]) {
    const { waiting, terminated } = container.state;
    const subject = `Container ${container.name} of pod ${name}`;
    if (waiting?.reason === 'CrashLoopBackOff' || (terminated?.exitCode && container.restartCount > 0)) {
      const last = terminated ?? container.lastState.terminated;
      const exit = last ? `, last with ${last.reason} (exit code ${last.exitCode})` : '';
      const advice = `Read its log: kubectl logs ${name} -c ${container.name} -n ${namespace} --previous`;
      return {
        type: 'CrashLoop',
        message: `${subject} keeps crashing${exit}. Restarts: ${container.restartCount}.`,
        advice,
      };
    }
    if (waiting?.reason && !STARTING.includes(waiting.reason)) {
      const message = `${subject} cannot start (${waiting.reason}): ${quote(waiting.message)}`;
      return { type: 'CannotStart', message, advice: `Read its events: ${describe}` };
    }
  }
  return { type: 'NotReady', message: `Pod ${name} is not ready yet.`, advice: `If that lasts: ${describe}` };
}

const quote = (text: string) => (text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text);
