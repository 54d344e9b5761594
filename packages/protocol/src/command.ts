/** What the hub asks of a runner, and the answers. A command carries text, never a command line. */
import * as Schema from "effect/Schema";
import { Count, Id, listUpTo, Name, textUpTo } from "./names.ts";

const Text = textUpTo("commandCharacters");

export const Command = Schema.Union([
  /** Begin a delegated run with its objective. `id` doubles as the objective's message id. */
  Schema.Struct({
    type: Schema.Literal("start"),
    id: Id,
    agent: Name,
    run: Id,
    text: Text,
    /** In a new conversation. */
    fresh: Schema.optionalKey(Schema.Boolean),
  }),
  Schema.Struct({
    type: Schema.Literal("deliver"),
    /** The message's id, the same on every attempt. */
    id: Id,
    agent: Name,
    text: Text,
    /** The run that the message belongs to. Absent for a terminal, whose runs are opened by its prompt hook. */
    run: Schema.optionalKey(Id),
    /**
     * Present when the message opens `run`, or wakes it after the runner reported it completed: the number of
     * instructions that the run has had. Without it, a run that the runner does not have open is a `retry`.
     */
    opensAfter: Schema.optionalKey(Count),
    hint: Schema.optionalKey(Name),
    strict: Schema.optionalKey(Name),
    /** The wait, as `awaiting` names it, that this message ends. */
    settles: Schema.optionalKey(Schema.String),
    /** How often a person has had the message sent again. Each round is deduplicated on its own. */
    round: Count,
  }),
  /** Stop a run. One that the runner never had is reported cancelled, and can no longer be started. */
  Schema.Struct({ type: Schema.Literal("cancel"), agent: Name, run: Id, graceMs: Count }),
  Schema.Struct({
    type: Schema.Literal("answer"),
    agent: Name,
    run: Id,
    /** The `id` of the `human` park. */
    question: Schema.String,
    /** Words come with `allow`, and `deny` declines a question that wants them. */
    decision: Schema.Literals(["allow", "deny"]),
    text: Schema.optionalKey(Text),
  }),
  /** Reconcile a `start` or `deliver` whose answer was lost: the same answer again, or `retry` if nothing was written. */
  Schema.Struct({ type: Schema.Literal("lookup"), id: Id, round: Count }),
  /**
   * A step of recovery, which ends by writing `text`, and is deduplicated by `id` as a message is. `nudge` only writes;
   * `interrupt` first interrupts the turn; `restart` first restarts the engine in its conversation; `resume` reopens a
   * run that was cut off after that many `instructions`.
   */
  Schema.Struct({
    type: Schema.Literal("recover"),
    id: Id,
    agent: Name,
    run: Id,
    step: Schema.Literals(["nudge", "interrupt", "restart", "resume"]),
    text: Text,
    instructions: Count,
  }),
  /**
   * The outcomes and answers that the hub owes the run, in place of the last list. While there are any, the hub keeps
   * the run open when it completes, so its work is not over and is not checked.
   */
  Schema.Struct({ type: Schema.Literal("awaiting"), agent: Name, run: Id, waits: Schema.Array(Schema.String) }),
  /** A live look at a run's engine. */
  Schema.Struct({ type: Schema.Literal("look"), agent: Name, run: Id }),
]);
export type Command = typeof Command.Type;

/**
 * What a runner is sent only if its hello lists it. One that does not know a command closes the connection, and one
 * that does not know `fresh` would go on in the old conversation.
 */
export const runnerAbilities = ["awaiting", "fresh", "recover"] as const;
export type RunnerAbility = (typeof runnerAbilities)[number];

export const TierAttempt = Schema.Struct({
  tier: Name,
  result: Schema.Literals(["skipped", "refused", "held", "unknown", "sent", "accepted", "consumed"]),
  why: Schema.optionalKey(textUpTo("noteCharacters")),
});
export type TierAttempt = typeof TierAttempt.Type;

export const CommandResult = Schema.Struct({
  /**
   * `done`: carried out, or written. `refused`: never will be. `retry`: nothing was written, ask again later.
   * `unknown`: it may have been written.
   */
  outcome: Schema.Literals(["done", "refused", "retry", "unknown"]),
  why: Schema.optionalKey(textUpTo("noteCharacters")),
  /** For `start`, `deliver` and `lookup`: each tier considered, in order. The last one has the message's state. */
  attempts: Schema.optionalKey(listUpTo(TierAttempt, "attemptsPerResult")),
  /** False when the tier that took the message has no way to confirm it. */
  confirms: Schema.optionalKey(Schema.Boolean),
  /** For `look`. */
  probe: Schema.optionalKey(Schema.Literals(["working", "idle", "absent", "error"])),
});
export type CommandResult = typeof CommandResult.Type;
