export interface DeliveryPolicy {
  /** How long a message may stay unwritten before a person is told. */
  readonly queuedOverdueMs: number;
  /** How long a written message may go without a receipt. */
  readonly sentOverdueMs: number;
  /** How long an engine may hold a message. It reads it when a tool call returns, so this outlasts a long one. */
  readonly acceptedOverdueMs: number;
}

export const defaultDeliveryPolicy: DeliveryPolicy = {
  queuedOverdueMs: 900_000,
  sentOverdueMs: 300_000,
  acceptedOverdueMs: 2_100_000,
};
