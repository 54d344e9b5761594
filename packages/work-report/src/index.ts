/**
 * Schemas, and the reports as Effects that read `Clock` and run-health's `CurrentRunPolicy`.
 *
 * ```ts
 * const line = yield* describeRun({ id: "r-1", status: "running", startedAt, lastAliveAt });
 * ```
 */
export { checkClaims, describeRun, marksFor, recoveryStep, runCard, statusView } from "./effects.ts";
export type {
  MarkFacts,
  MarkOptions,
  RecoveryFacts,
  RecoveryHistory,
  RecoveryStep,
  StatusFacts,
  StatusOptions,
} from "./overview.ts";
export {
  type BlockOptions,
  type Body,
  type CardRun,
  type ChangedFile,
  type CheckEvidence,
  type ClaimEvidence,
  cleanLines,
  cleanText,
  type DescribedRun,
  type FalseClaim,
  quote,
  type ReportOptions,
  toBlock,
  toBody,
  visible,
  type WorkVerdict,
  workSummary,
  workVerdict,
} from "./plain.ts";
export { AgentStatus, Card, Caveat, Done, Evidence, Mark, StatusView, StoredMark, WorkSummary } from "./schemas.ts";
