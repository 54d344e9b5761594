/** The relay's frames: one JSON object in each WebSocket text message. */
import * as Schema from "effect/Schema";
import { Command, CommandResult } from "./command.ts";
import { Count, Id, listUpTo, Name, textUpTo } from "./names.ts";
import { Offer, SpooledReport } from "./report.ts";

export const relayProtocol = 1;

const Offers = listUpTo(Offer, "agentsPerRunner");

export const Hello = Schema.Struct({
  type: Schema.Literal("hello"),
  protocol: Count,
  name: Name,
  version: textUpTo("nameCharacters"),
  /** New for each runner process. */
  instance: Id,
  /** Grows with each hello of this process, so that one which a frozen hub reads late is known to be stale. */
  dial: Schema.optionalKey(Count),
  /** Names the spool, whose sequence numbers and record of commands outlive the process. */
  spool: Id,
  /** True once this process has been welcomed: if another has had the name since, this one is superseded. */
  resumed: Schema.Boolean,
  /** A person's order to take the name over. Never true together with `resumed`. */
  force: Schema.Boolean,
  /** The addresses that a runner on another machine dials, for the command that would start it again. */
  hubs: Schema.optionalKey(Schema.Array(Schema.String)),
  /** Which of `runnerAbilities` it has. Others are ignored. */
  takes: Schema.optionalKey(Schema.Array(Schema.String)),
  offers: Offers,
  /** Every run that is open here or has a report in the spool. The hub retires its other runs on this runner. */
  runs: Schema.Array(Id),
});
export type Hello = typeof Hello.Type;

export const RunnerFrame = Schema.Union([
  Hello,
  Schema.Struct({ type: Schema.Literal("offers"), offers: Offers }),
  /** In order of `seq`, which starts at 1. One frame at a time: the next follows the `ack`. */
  Schema.Struct({ type: Schema.Literal("reports"), reports: listUpTo(SpooledReport, "reportsPerFrame") }),
  Schema.Struct({ type: Schema.Literal("result"), request: Count, result: CommandResult }),
  Schema.Struct({ type: Schema.Literal("pong"), ping: Count }),
]);
export type RunnerFrame = typeof RunnerFrame.Type;

export const HubFrame = Schema.Union([
  Schema.Struct({
    type: Schema.Literal("welcome"),
    epoch: Count,
    /** The newest report of this spool that the hub has stored. */
    acked: Count,
    now: Schema.Finite,
    pingEveryMs: Count,
    /** A runner that hears nothing for this long drops the connection and dials again. */
    silenceLimitMs: Count,
    heartbeatEveryMs: Count,
  }),
  /**
   * The hub's last frame. After `name-taken` and `superseded` the runner stops its engines and exits, as it does
   * after `unauthorized` if it was never welcomed. Otherwise it dials again.
   */
  Schema.Struct({
    type: Schema.Literal("refused"),
    reason: Schema.Literals(["name-taken", "superseded", "incompatible", "unauthorized", "try-again"]),
    message: Schema.String,
  }),
  Schema.Struct({
    type: Schema.Literal("ack"),
    seq: Count,
    /** Runs whose heartbeat it had no run for, such as one that was opened while its agent had been removed. */
    unknownRuns: Schema.optionalKey(Schema.Array(Id)),
  }),
  Schema.Struct({ type: Schema.Literal("request"), request: Count, command: Command }),
  Schema.Struct({ type: Schema.Literal("ping"), ping: Count, now: Schema.Finite }),
]);
export type HubFrame = typeof HubFrame.Type;
