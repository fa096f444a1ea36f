import { type AmountTexts, areEqual, isZero, mapValues, mask, parseAmounts } from '../amounts.js';
import { recordSpending } from '../budget.js';
import { addedBy, deriveLimits, type Lease, type Ledger, type Mark } from '../ledger.js';
import type { Reason } from '../reasons.js';
import type { Snapshot } from '../snapshot.js';
import { timestamp } from '../time.js';
import type { Account } from './account.js';
import type { Endings } from './endings.js';

/** After these, the same revision gets no lease for the asking. */
const MARKED: readonly Reason[] = ['Expired', 'OwnerReverts', 'WriteDenied', 'RevokedByOperator'];

/** A quota's next state, less the events that tell of it. */
export interface Change {
  account: Account;
  limits: AmountTexts;
  ledger: Ledger;
  endings: Endings;
}

export interface Occasion {
  snapshot: Pick<Snapshot, 'place' | 'unread'>;
  nowMs: number;
}

/** `leases` are those to keep or open; any that `endings` names is left out. */
export function changeOf(account: Account, leases: readonly Lease[], endings: Endings, occasion: Occasion): Change {
  const { baseline, ledger, quota } = account;
  const open = leases.filter(({ workload }) => !endings.has(workload.uid));
  const limits = deriveLimits(baseline.texts, open);
  const raised = mapValues(mask(baseline.texts, addedBy(open)), (text, key) => ({
    baseline: text,
    leased: limits[key] ?? text,
    applied: quota.applied[key],
  }));
  return {
    account,
    limits,
    endings,
    ledger: {
      ...ledger,
      raised,
      leases: open,
      spent: recordSpending(ledger.spent, Object.keys(raised).length > 0, occasion.nowMs),
      marks: nextMarks(account, endings, occasion),
      overdraft: nextOverdraft(account, limits, endings, occasion.nowMs),
    },
  };
}

function nextMarks({ ledger, shares }: Account, endings: Endings, { snapshot }: Occasion): Mark[] {
  const marks = new Map(ledger.marks.map((mark) => [mark.uid, mark]));
  for (const { workload, progress } of ledger.leases) {
    const { kind, uid, revision } = workload;
    const reason = endings.get(uid)?.reason;
    if (reason && MARKED.includes(reason)) marks.set(uid, { kind, uid, revision, reason, progress, paused: false });
  }
  return [...marks.values()].flatMap((mark) => {
    const workload = shares.get(mark.uid)?.workload;
    if (!workload) return snapshot.unread.some(({ kind }) => kind === mark.kind) ? mark : [];
    if (workload.state === 'unobserved') return mark;
    if (workload.state === 'steady' || workload.ref.revision !== mark.revision) return [];
    return { ...mark, paused: mark.paused || workload.state === 'paused' };
  });
}

function nextOverdraft(account: Account, limits: AmountTexts, endings: Endings, nowMs: number): Ledger['overdraft'] {
  const { ledger, quota, overdrawn } = account;
  const { overdraft } = ledger;
  const ended = ledger.leases.filter(({ workload }) => endings.has(workload.uid));
  const [lender] = ended.filter((lease) => Object.keys(lease.added).length > 0 || lease.reverts > 0);
  if (lender) {
    const keys = ended.flatMap(({ replicaCost }) => Object.keys(replicaCost));
    return {
      leaseId: lender.id,
      keys: [...new Set([...(overdraft?.keys ?? []), ...keys])],
      since: timestamp(nowMs),
      reported: false,
    };
  }
  if (!overdraft) return undefined;
  // Until admission enforces the lowered limit, one more replica can still get in.
  if (isZero(overdrawn)) return areEqual(quota.enforced, parseAmounts(quota.limits)) ? undefined : overdraft;
  const isLeasedAgain = !areEqual(parseAmounts(limits), parseAmounts(quota.limits));
  const isDue = nowMs - Date.parse(overdraft.since) >= quota.usageLagMs && !isLeasedAgain;
  return { ...overdraft, reported: overdraft.reported || isDue };
}
