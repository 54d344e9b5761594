import type { ClosedStatus, Health, ProbeResult, ProcessState, RecoveryStepName } from "./facts.ts";
import type { TimeInput } from "./time.ts";

/** A run event before the observer has put its own time on it. */
export type UnstampedRunEvent<Time = number> = Readonly<
  /** `streams: true` promises that engine activity will be reported, so that its absence means something. */
  | { type: "queued"; streams?: boolean }
  | { type: "started"; streams?: boolean }
  /** The process that drives the run is alive. It says nothing about the engine. */
  | { type: "heartbeat" }
  /** A higher `n` is progress. Any other is only a sign of life. */
  | { type: "instruction"; n: number }
  /** The engine produced something. The fingerprint identifies an action and its result, and `label` names it. */
  | { type: "activity"; fingerprint?: string; label?: string }
  /** The agent's own words. They are activity. */
  | { type: "said"; text: string }
  /** `detail` is what it was: the command, or the path. */
  | { type: "operation_started"; id: string; name: string; budgetMs?: number; detail?: string }
  | {
      type: "operation_ended";
      id: string;
      name?: string;
      budgetMs?: number;
      detail?: string;
      failed?: boolean;
      exitCode?: number;
    }
  /** A deliberate wait, with the question (`detail`) or the awaited run (`peer`). */
  | { type: "parked"; reason: string; until?: Time; id?: string; detail?: string; peer?: string }
  | { type: "resumed"; id?: string }
  /** The question `id` was answered, by the lead that `by` names or else by the owner. It is no sign of life. */
  | { type: "answered"; id: string; decision: "allow" | "deny"; text?: string; by?: string }
  /** The verdict of the run that the current `peer` park waits for. */
  | { type: "peer"; health: Health }
  | { type: "probe"; result: ProbeResult }
  /** What the processes of a quiet operation or command are doing. It is no sign of life, and extends no budget. */
  | { type: "processes"; state: ProcessState }
  /** The supervisor took a step to get the run going again. It is no sign of life. */
  | { type: "recovery"; step: RecoveryStepName; why: string }
  /** The supervisor, or the run's machine, was down or asleep from `from` to `at`. */
  | { type: "observer_gap"; from: Time }
  /** The observer's clock was corrected, from the later time `from` to `at`. */
  | { type: "clock_set_back"; from: Time }
  | { type: "cancel_requested" }
  | { type: "ended"; status: ClosedStatus; inferred?: boolean; outcome?: string }
>;

/** Something that happened to a run, `at` epoch milliseconds on the observer's clock. */
export type RunEvent<Time = number> = UnstampedRunEvent<Time> & { readonly at: Time };

/** An event as `applyRunEvent` takes it: each time in any form of `TimeInput`. */
export type RunEventInput = RunEvent<TimeInput>;

export type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;
