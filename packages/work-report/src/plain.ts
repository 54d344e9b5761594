/**
 * Reports on a run, the forms of an agent's words, and the check of a lead's draft, with no dependencies.
 *
 * ```ts
 * describeRun({ id: "r-1", status: "running", startedAt, lastAliveAt }, Date.now());
 * toBlock(toBody(answer).text, { label: "the answer of run r-1" });
 * ```
 */
export { cleanLines, cleanText, quote } from "./agent-text.ts";
export { type BlockOptions, toBlock } from "./block.ts";
export { type Body, toBody } from "./body.ts";
export { type Card, type CardRun, runCard } from "./card.ts";
export { checkClaims, type FalseClaim } from "./claims/check-claims.ts";
export type { ClaimEvidence } from "./claims/subjects.ts";
export { describeRun, type ReportOptions } from "./describe-run.ts";
export {
  type Caveat,
  type ChangedFile,
  type CheckEvidence,
  type Done,
  type Evidence,
  type WorkSummary,
  type WorkVerdict,
  workSummary,
  workVerdict,
} from "./evidence.ts";
export { visible } from "./hidden-characters.ts";
export type { DescribedRun } from "./run-words.ts";
