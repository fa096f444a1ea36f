import { z } from 'zod';

/** Every reason code, with its meaning. Trail events, Kubernetes Events, logs, the CLI and the docs all use these. */
export const REASONS = {
  SurgeNeeded: 'The rollout cannot reach its peak within the limit, so the limit was raised.',
  WakeOnly: 'The rollout needs no more quota. The lease only prompts its controller to retry when there is room.',
  NeedChanged: 'The size of a replica, their number, the free room or the baseline changed, so the lease was resized.',
  OwnerEdit: 'Someone else changed a leased limit. Their value is the new baseline.',
  UsageAboveLimit: 'A lease has ended and the usage it allowed is still there.',

  RolloutComplete: 'The rollout is complete and its old replicas no longer count.',
  RolloutAborted: 'The rollout was aborted.',
  Superseded: 'A newer revision replaced the one that held the lease.',
  WorkloadDeleted: 'The workload is gone.',
  QuotaDeleted: 'The quota is gone.',
  OptedOut: 'No policy selects the namespace, or the cluster-scoped quota, so the quota is not raised.',
  Expired: 'The lease reached its deadline.',
  RevokedByOperator: 'Someone ran `quota-surge revoke`. This revision gets no other lease.',

  ObserveMode: 'The policy only observes. The event shows what would have been granted.',
  ExceedsQuota: 'The workload would not fit the quota once its rollout is over. That is growth, not surge.',
  NeighbourStarved: 'Another workload is short of quota and would keep the extra room permanently.',
  ResourceNotSpecified: 'The quota limits a resource that a container does not specify. A higher limit would not help.',
  NotAQuotaDenial: 'The replica was refused by something other than a quota limit. A higher limit would not help.',
  ReplicaSetLimit: 'The quota allows no further ReplicaSet. Old ones are kept as history, so one more is growth.',
  MachineSizeUnknown: 'The size of a machine is not known, so neither is the usage at the end of the rollout.',
  CloudLimit: 'The cloud provider has no capacity or quota for the machine. A lease would not help.',
  SlowerThanTtl: '`minReadySeconds` is at least `ttl`, so the rollout could not finish within a lease.',
  NoProgress: 'The last lease of this revision expired, and the rollout has not advanced since that lease began.',
  BudgetSpent: 'The quota has been raised for `dailyBudget` in the last 24 hours.',
  CeilingTooLow: '`maxIncreasePercent` does not allow one more replica.',
  ExtendedResourceNotListed: 'The rollout needs an extended resource that `extendedResources` does not list.',
  WaitingForTurn: 'Other leases fill the ceiling or the ledger. Waiting rollouts are served oldest first.',
  Overdrawn: 'Another workload still holds usage from an earlier lease.',
  OwnedElsewhere: 'A controller that denies or undoes every edit owns the quota, or quota-surge cannot see the quota.',
  OwnerReverts: 'The limit was set back three times during the lease. This revision gets no other lease.',
  WriteDenied: 'The API server refused the write to the quota.',
  WorkloadUnreadable: 'A field of the workload has a value that cannot be read, so its rollout cannot be sized.',
  LedgerUnreadable: 'The ledger annotation cannot be read, so the quota is left alone.',
  LedgerFull: 'The ledger is at its size limit, most likely because trail events cannot be published.',
} as const;

export type Reason = keyof typeof REASONS;
export const reasonSchema = z.enum(Object.keys(REASONS).filter((code): code is Reason => code in REASONS));

/** The message says what happened, with the numbers, and what to do. */
export interface Explanation {
  reason: Reason;
  message: string;
}
