import { Health, RunEvent, RunFacts, UnstampedRunEvent } from "@runwarden/run-health";
import { Card } from "@runwarden/work-report";
import * as Schema from "effect/Schema";
import { Amount, Count, Id, listUpTo, Name, textUpTo } from "../names.ts";
import { MessageView } from "./messages.ts";

/** An event is stored once for each run, source and `seq`, however often it is sent. */
export const ReportedEvent = Schema.Struct({
  run: Id,
  source: Id,
  seq: Count,
  event: UnstampedRunEvent,
  /**
   * When it happened: an age, which needs no right clock, or else epoch milliseconds. By default, now.
   * With both, `at` tells the reporter's clock, by which a gap's `from` is then read.
   */
  ageMs: Schema.optionalKey(Amount),
  at: Schema.optionalKey(Schema.Finite),
  /** These describe the run. The first event that has one sets it. */
  agent: Schema.optionalKey(Name),
  kind: Schema.optionalKey(Name),
  title: Schema.optionalKey(textUpTo("noteCharacters")),
  maxInstructions: Schema.optionalKey(Count),
});
export type ReportedEvent = typeof ReportedEvent.Type;

export const EventBatch = Schema.Struct({ events: listUpTo(ReportedEvent, "eventsPerRequest") });

export const EventReceipt = Schema.Struct({
  stored: Count,
  repeated: Count,
  /** The reported runs that someone has asked to cancel. Their reporter should stop them, and report the ending. */
  stopping: Schema.Array(Id),
  /** A heartbeat this often keeps a run well inside this hub's thresholds. */
  heartbeatEveryMs: Count,
});

export const RunRef = Schema.Struct({ run: Id });

export const ProgressLine = Schema.Struct({ run: Id, text: textUpTo("noteCharacters") });

export const RunQuery = Schema.Struct({
  agent: Schema.optionalKey(Name),
  /** By default, the open runs; with `agent`, its newest runs in any state. */
  state: Schema.optionalKey(Schema.Literals(["open", "ended"])),
  limit: Schema.optionalKey(Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 10_000 }))),
});

export const RunDetail = Schema.Struct({
  card: Card,
  facts: RunFacts,
  /** 1 is next. Null unless it waits for its agent. */
  position: Schema.NullOr(Count),
  messages: Schema.Array(MessageView),
});

export const RunLog = Schema.Struct({
  /** The newest events, oldest first. */
  events: Schema.Array(RunEvent),
  omitted: Count,
});

export const RunTimeline = Schema.Struct({
  /** Oldest first. Each starts where the one before it ends, and `reason` names the rule behind its verdict. */
  stretches: Schema.Array(
    Schema.Struct({ health: Health, reason: Schema.String, from: Schema.Finite, to: Schema.Finite }),
  ),
});

export const Delegation = Schema.Struct({
  agent: textUpTo("idCharacters"),
  text: textUpTo("messageCharacters"),
  title: Schema.optionalKey(textUpTo("noteCharacters")),
  /** A repeat with the same key returns the same run. */
  key: Schema.optionalKey(textUpTo("titleCharacters")),
  /** For an agent: park its own run until this one's outcome arrives. */
  park: Schema.optionalKey(Schema.Boolean),
});

export const Delegated = Schema.Struct({
  run: Id,
  agent: Name,
  action: Schema.Literals(["start", "queue"]),
  position: Schema.NullOr(Count),
  message: Schema.String,
});

export const Answer = Schema.Struct({
  run: Id,
  decision: Schema.Literals(["allow", "deny"]),
  /** Which open question. It may be left out when there is one. */
  question: Schema.optionalKey(textUpTo("titleCharacters")),
});
