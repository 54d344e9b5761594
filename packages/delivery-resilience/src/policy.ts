export interface DeliveryPolicy {
  /** How long a message may stay unwritten before a person is told. */
  readonly queuedOverdueMs: number;
  /** How long a written message may go without a receipt. */
  readonly sentOverdueMs: number;
  /** How long an engine may hold a message. It reads it when a tool call returns, so this outlasts a long one. */
  readonly acceptedOverdueMs: number;
  readonly retryBaseMs: number;
  readonly retryMaxMs: number;
}

export const defaultDeliveryPolicy: DeliveryPolicy = {
  queuedOverdueMs: 900_000,
  sentOverdueMs: 300_000,
  acceptedOverdueMs: 2_100_000,
  retryBaseMs: 1_000,
  retryMaxMs: 30_000,
};

export const setting = (policy: Partial<DeliveryPolicy> | undefined, key: keyof DeliveryPolicy): number =>
  policy?.[key] ?? defaultDeliveryPolicy[key];

/** Doubling further would overflow to Infinity, which a base of zero turns into NaN. */
const maxDoublings = 52;

/** The wait after `attempts` attempts: the base after the first, doubling up to the cap. It has no jitter. */
export const retryDelayMs = (attempts: number, policy?: Partial<DeliveryPolicy>): number => {
  const doublings = Math.min(Math.max(attempts - 1, 0), maxDoublings) || 0;
  return Math.min(setting(policy, "retryBaseMs") * 2 ** doublings, setting(policy, "retryMaxMs"));
};
