export interface Backoff {
  /** The wait after the first attempt. */
  readonly firstMs: number;
  readonly longestMs: number;
}

/** How long to wait after this many attempts: `firstMs`, then twice as long each time, up to `longestMs`. */
export const backoffMs = (attempts: number, { firstMs, longestMs }: Backoff): number => {
  // Enough doublings overflow to Infinity, and zero times that is NaN.
  if (firstMs === 0) return 0;
  return Math.min(longestMs, firstMs * 2 ** Math.max(0, attempts - 1));
};
