export type { RunEvent, UnstampedRunEvent } from "./event.ts";
export { type ClosedStatus, type Health, isOpen, type ProbeResult, type RunFacts, type RunStatus } from "./facts.ts";
export { applyRunEvent } from "./fold.ts";
export type { NeedsYouCause } from "./needs-you.ts";
export { defaultRunPolicy, type RunPolicy } from "./policy.ts";
export type { HealthReason } from "./rules.ts";
export { isStalled, type RunVerdict, runHealth, sweepRun } from "./verdict.ts";
