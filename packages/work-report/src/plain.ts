export { cleanLines, cleanText, quote } from "./agent-text.ts";
export { type Card, type CardRun, runCard } from "./card.ts";
export { checkClaims, type FalseClaim } from "./claims/check-claims.ts";
export type { ClaimEvidence } from "./claims/subjects.ts";
export { describeRun, type ReportOptions } from "./describe-run.ts";
export type { DescribedRun } from "./run-words.ts";
export { duration } from "./time-words.ts";
