import type { Timings } from "../settings.ts";

/** The wait after `attempts` attempts: the base after the first, doubling up to the cap. It has no jitter. */
export const retryDelayMs = (attempts: number, { retryBaseMs, retryMaxMs }: Timings): number =>
  Math.min(retryBaseMs * 2 ** Math.max(attempts - 1, 0), retryMaxMs);
