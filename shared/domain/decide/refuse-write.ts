import { describeAmounts, isZero, mask, parseAmounts, subtractNonNegative, sum } from '../amounts.js';
import { spentMs } from '../budget.js';
import { FULL_LEDGER_LENGTH, MAX_OPEN_LEASES } from '../ledger.js';
import { type Policy, unlistedResource } from '../policy.js';
import type { Explanation } from '../reasons.js';
import { formatDuration } from '../time.js';
import { nameOf } from '../workload.js';
import { type Claim, isUnderCeiling, lengthInLedger } from './claim.js';
import type { Refusal } from './verdict.js';

/** Why this quota cannot give what the claim asks of it. */
export function refuseWrite(claim: Claim, policy: Policy, nowMs: number): Refusal | undefined {
  const explanation =
    notWritable(claim) ??
    overCeiling(claim, policy) ??
    overBudget(claim, policy, nowMs) ??
    mustWait(claim) ??
    ledgerFull(claim);
  return explanation && { ...explanation, account: claim.tally.account };
}

function notWritable({ tally, share, more }: Claim): Explanation | undefined {
  const { owner, ref } = tally.account.quota;
  if (!owner.locked) return undefined;
  // An API server that is starting denies everything for a moment. That must not end a lease that needs no write.
  if (owner.locked === 'WriteDenied' && share.lease && isZero(more)) return undefined;
  return { reason: owner.locked, message: `${owner.name} does not let quota ${ref.name} be edited. ${owner.advice}` };
}

/** Whether the claim would pass the ceiling even with no other lease open. */
function overCeiling(claim: Claim, policy: Policy): Explanation | undefined {
  const { tally, share, added } = claim;
  const needed = mask(sum([tally.account.allowed, added]), added);
  const over = subtractNonNegative(needed, tally.ceiling);
  if (isZero(over)) return undefined;
  const need = `${nameOf(share.workload.ref)} needs quota ${tally.account.quota.ref.name} at ${describeAmounts(mask(needed, over))}`;
  const unlisted = Object.keys(over).flatMap((key) => unlistedResource(policy, key) ?? []);
  if (unlisted.length > 0) {
    const message = `${need}. Add ${unlisted.join(' and ')} to the policy's extendedResources to allow that.`;
    return { reason: 'ExtendedResourceNotListed', message };
  }
  const message = `${need}, and maxIncreasePercent ${policy.maxIncreasePercent} stops at ${describeAmounts(mask(tally.ceiling, over))}. Raise it, or roll with maxSurge 0.`;
  return { reason: 'CeilingTooLow', message };
}

/** The window frees the budget a moment at a time. Its last hundredth counts as spent, or leases of a moment would follow. */
function overBudget(
  { tally: { account }, share, added }: Claim,
  policy: Policy,
  nowMs: number,
): Explanation | undefined {
  const startsRaising = !isZero(added) && isZero(parseAmounts(share.lease?.added ?? {}));
  const spent = spentMs(account.ledger.spent, nowMs);
  if (!startsRaising || spent < policy.dailyBudgetMs * 0.99) return undefined;
  const message = `Quota ${account.quota.ref.name} was raised for ${formatDuration(spent)} in the last 24 hours, and dailyBudget is ${formatDuration(policy.dailyBudgetMs)}. Wait, or raise the budget.`;
  return { reason: 'BudgetSpent', message };
}

function mustWait(claim: Claim): Explanation | undefined {
  const { tally, share, more } = claim;
  const isBehind = !share.lease && (tally.leaseCount >= MAX_OPEN_LEASES || (tally.hasQueue && !isZero(more)));
  if (!isBehind && isUnderCeiling(claim)) return undefined;
  const message = `Quota ${tally.account.quota.ref.name} has lent all it may to other rollouts. ${nameOf(share.workload.ref)} gets its lease when they end, oldest first.`;
  return { reason: 'WaitingForTurn', message };
}

function ledgerFull(claim: Claim): Explanation | undefined {
  const { account, ledgerLength, leaseCount } = claim.tally;
  const length = lengthInLedger(claim);
  if (length === 0 || ledgerLength + length <= FULL_LEDGER_LENGTH) return undefined;
  const { outbox, marks } = account.ledger;
  const message = `The ledger of quota ${account.quota.ref.name} is full, with ${outbox.length} events unpublished, ${leaseCount} leases and ${marks.length} stalled rollouts. Check that the trail can be written to, and finish or undo those rollouts.`;
  return { reason: 'LedgerFull', message };
}
