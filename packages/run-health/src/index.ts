/**
 * The verdicts of `./plain` as Effects that read `Clock` and `CurrentRunPolicy`, and Schemas for their inputs.
 *
 * @example
 * runHealth(row).pipe(Effect.provideService(CurrentRunPolicy, { stalledAfterMs: 600_000 }));
 */
export { CurrentRunPolicy, isStalled, runHealth, sweepRun } from "./effects.ts";
export {
  applyRunEvent,
  defaultRunPolicy,
  type HealthReason,
  isOpen,
  type NeedsYouCause,
  type ProbeResult,
  type ProcessState,
  type RecoveryStepName,
  type RunEventInput,
  type RunPolicy,
  type RunRow,
  type RunStatus,
  type RunVerdict,
  readNow,
  readRun,
  readTime,
  type TimeInput,
} from "./plain.ts";
export { ClosedStatus, Health, RunEvent, RunFacts, RunPolicyOverrides, UnstampedRunEvent } from "./schemas.ts";
