/**
 * Schemas, and the reports as Effects that read `Clock` and run-health's `CurrentRunPolicy`.
 *
 * ```ts
 * const line = yield* describeRun({ id: "r-1", status: "running", startedAt, lastAliveAt });
 * ```
 */
export { checkClaims, describeRun, marksFor, runCard, statusView } from "./effects.ts";
export type { MarkFacts, MarkOptions, StatusFacts, StatusOptions } from "./overview.ts";
export {
  type BlockOptions,
  type Body,
  type CardRun,
  type ClaimEvidence,
  cleanLines,
  cleanText,
  type DescribedRun,
  duration,
  type FalseClaim,
  quote,
  type ReportOptions,
  toBlock,
  toBody,
  visible,
} from "./plain.ts";
export { AgentStatus, Card, Mark, StatusView, StoredMark } from "./schemas.ts";
