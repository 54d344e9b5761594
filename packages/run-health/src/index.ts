export {
  applyRunEvent,
  defaultRunPolicy,
  type HealthReason,
  isOpen,
  type NeedsYouCause,
  type RunVerdict,
} from "./plain.ts";
export { CurrentRunPolicy, isStalled, runHealth, sweepRun } from "./programs.ts";
export {
  ClosedStatus,
  Health,
  ProbeResult,
  RunEvent,
  RunFacts,
  RunPolicy,
  RunPolicyOverrides,
  RunStatus,
  UnstampedRunEvent,
} from "./schemas.ts";
