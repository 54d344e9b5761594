import type { UsageWindow } from "../ports/documents.ts";
export interface Usage {
  readonly tokens: number;
  /** In the unit of the budget's `spendCeiling`. */
  readonly cost: number;
}

const windowMs = 86_400_000;
const bucketMs = 900_000;

/** One bad report must neither refund the budget nor turn every later total into NaN. */
const amount = (value = 0): number => (Number.isFinite(value) ? Math.max(value, 0) : 0);

const sum = (uses: ReadonlyArray<Partial<Usage>>): Usage => ({
  tokens: uses.reduce((total, use) => total + amount(use.tokens), 0),
  cost: uses.reduce((total, use) => total + amount(use.cost), 0),
});

const liveBuckets = (window: UsageWindow | null | undefined, now: number): UsageWindow["buckets"] =>
  window?.buckets.filter(({ at }) => now - at < windowMs) ?? [];

/** Adds new use, not a running total. Use stamped after `now` moves to `now`, so a clock set back loses none. */
export const addUsage = (window: UsageWindow | null | undefined, usage: Partial<Usage>, now: number): UsageWindow => {
  const live = liveBuckets(window, now);
  const earlier = live.filter(({ at }) => at < Math.floor(now / bucketMs) * bucketMs);
  return { buckets: [...earlier, { at: now, ...sum([...live.slice(earlier.length), usage]) }] };
};

/** Use counts for at least 24 h and at most a quarter hour more, so a budget is never undercounted. */
export const usageTotals = (window: UsageWindow | null | undefined, now: number): Usage =>
  sum(liveBuckets(window, now));
