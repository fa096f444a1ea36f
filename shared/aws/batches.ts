/** SQS and EventBridge both take ten entries a call, and about a megabyte. This leaves room for their own fields. */
const MAX_ENTRIES = 10;
const MAX_BATCH_BYTES = 990_000;

/** An entry that is too large by itself gets its own batch, so that the service refuses only that entry. */
export function inBatches<T>(entries: readonly T[], getText: (entry: T) => string): T[][] {
  const batches: T[][] = [];
  for (const entry of entries) {
    const last = batches.at(-1);
    const fits =
      last && last.length < MAX_ENTRIES && Buffer.byteLength([...last, entry].map(getText).join('')) <= MAX_BATCH_BYTES;
    if (fits) last.push(entry);
    else batches.push([entry]);
  }
  return batches;
}
