export type { RunEvent, UnstampedRunEvent } from "./event.ts";
export { type ClosedStatus, type Health, isOpen, type ProbeResult, type RunFacts, type RunStatus } from "./facts.ts";
export { applyRunEvent } from "./fold.ts";
export { isStalled, runHealth, sweepRun } from "./judge.ts";
export { defaultRunPolicy, type RunPolicy } from "./policy.ts";
export type { HealthReason, NeedsYouCause, RunVerdict } from "./verdict.ts";
