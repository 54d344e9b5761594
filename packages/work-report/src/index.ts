export {
  type CardRun,
  type ClaimEvidence,
  cleanLines,
  cleanText,
  type DescribedRun,
  duration,
  type FalseClaim,
  type MarkFacts,
  type MarkOptions,
  quote,
  type ReportOptions,
  type StatusFacts,
  type StatusOptions,
} from "./plain.ts";
export { checkClaims, describeRun, marksFor, runCard, statusView } from "./programs.ts";
export { AgentStatus, Card, Mark, StatusView, StoredMark } from "./schemas.ts";
