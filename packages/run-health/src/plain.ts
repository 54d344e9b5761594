/**
 * Is this run working, waiting or stalled? Pure functions, with no dependencies.
 *
 * @example
 * const now = new Date();
 * runHealth({ status: "running", startedAt: "2026-01-31T10:00:00Z", lastAliveAt: now }, now).health; // "working"
 */
export type { RunEvent, RunEventInput, UnstampedRunEvent } from "./event.ts";
export {
  type ClosedStatus,
  type Health,
  isOpen,
  type ProbeResult,
  type ProcessState,
  type RecoveryStepName,
  type RunFacts,
  type RunRow,
  type RunStatus,
  readRun,
} from "./facts.ts";
export { applyRunEvent } from "./fold.ts";
export { defaultRunPolicy, type RunPolicy } from "./policy.ts";
export { isStalled, runHealth, sweepRun } from "./rules.ts";
export { readNow, readTime, type TimeInput } from "./time.ts";
export type { HealthReason, NeedsYouCause, RunVerdict } from "./verdict.ts";
