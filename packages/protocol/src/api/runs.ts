import { Health, RunEvent, RunFacts, UnstampedRunEvent } from "@runwarden/run-health";
import { Card, Evidence } from "@runwarden/work-report";
import * as Schema from "effect/Schema";
import { Amount, Count, Id, listUpTo, Name, textUpTo } from "../names.ts";
import { Options, QuestionKind } from "../report.ts";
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

export const RunFilters = Schema.Struct({
  agent: Schema.optionalKey(Name),
  /** By default, the open runs, oldest first; with any filter, all runs, newest first. Ended ones come by their endings. */
  state: Schema.optionalKey(Schema.Literals(["open", "ended", "all"])),
  status: Schema.optionalKey(Schema.Literals(["queued", "running", "completed", "failed", "cancelled", "interrupted"])),
  /** Only runs that are open, or ended at or after this time. */
  since: Schema.optionalKey(Schema.Finite),
  /** Only runs whose id, agent, title or outcome holds this, in any letter case. */
  text: Schema.optionalKey(textUpTo("titleCharacters")),
});

export const RunQuery = Schema.Struct({
  ...RunFilters.fields,
  /** The last run of the page before. */
  after: Schema.optionalKey(Id),
  limit: Schema.optionalKey(Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 10_000 }))),
});

/** Counting stops at 10,000, and `more` then says so. */
export const RunCount = Schema.Struct({ count: Count, more: Schema.Boolean });

const Decision = Schema.Literals(["allow", "deny"]);

export const OpenQuestion = Schema.Struct({
  run: Id,
  id: Schema.String,
  kind: QuestionKind,
  /** Whole, with control and invisible characters as escapes. Only the owner gets an approval unmasked. */
  text: Schema.String,
  options: Schema.Array(Schema.String),
  /** False for an approval that is too long to show, which can only be denied. */
  whole: Schema.Boolean,
  /** False when it can be answered only where it was asked. */
  answerable: Schema.Boolean,
  /** The lead that was asked. Null for the owner. */
  askedOf: Schema.NullOr(Name),
  /** The answer that stands, and that the run has yet to take. */
  answer: Schema.NullOr(Schema.Struct({ decision: Decision, text: Schema.NullOr(Schema.String) })),
  /** Why the last answer was refused. */
  refusal: Schema.NullOr(Schema.String),
});
export type OpenQuestion = typeof OpenQuestion.Type;

export const RunDetail = Schema.Struct({
  card: Card,
  facts: RunFacts,
  /** 1 is next. Null unless it waits for its agent. */
  position: Schema.NullOr(Count),
  messages: Schema.Array(MessageView),
  /** Oldest first. */
  questions: Schema.Array(OpenQuestion),
  /** What the owner could do now: `cancel`, `retry`, `retry` with `continue`, and `send` to its agent. */
  can: Schema.Struct({
    cancel: Schema.Boolean,
    retry: Schema.Boolean,
    continue: Schema.Boolean,
    message: Schema.Boolean,
  }),
});

export const RunResult = Schema.Struct({
  run: Id,
  status: Schema.String,
  objective: Schema.NullOr(Schema.String),
  /** The final reply of each turn, in order, as written but for its secrets. */
  answer: Schema.String,
  /** Set when the answer is no longer kept. */
  note: Schema.NullOr(Schema.String),
  done: Card.fields.done,
  caveats: Card.fields.caveats,
  evidence: Evidence,
  /** `cost` is in US dollars. */
  usage: Schema.Struct({ tokens: Schema.Finite, cost: Schema.Finite }),
  /** The engine's own id for the conversation. */
  session: Schema.NullOr(Schema.String),
  parent: Schema.NullOr(Id),
  children: Schema.Array(Id),
});

export const RunTree = Schema.Struct({
  /** From the root down to the run's parent. */
  ancestors: Schema.Array(Card),
  /** The run and those below it, each before its children. At most 500, and `more` says if there are others. */
  runs: Schema.Array(Card),
  more: Schema.Boolean,
  /** None of `runs` is open, and no outcome of theirs is on its way to an engine. */
  settled: Schema.Boolean,
});

export const LogQuery = Schema.Struct({
  run: Id,
  /** Read on from the `next` of an earlier answer, or with 0 from the start. Without it, the newest are given. */
  after: Schema.optionalKey(Count),
});

export const RunLog = Schema.Struct({
  /** At most 5,000, oldest first. */
  events: Schema.Array(RunEvent),
  /** How many came before these and were not given: without `after` all of them, and with it those no longer kept. */
  omitted: Count,
  next: Count,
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
  /** In a new conversation, which knows nothing of the agent's earlier runs. */
  fresh: Schema.optionalKey(Schema.Boolean),
});

export const Retry = Schema.Struct({
  run: Id,
  /** Go on from where it stopped, in its conversation, instead of starting anew in a new one. */
  continue: Schema.optionalKey(Schema.Boolean),
});

export const Asking = Schema.Struct({
  run: Id,
  /** An id of the asker's choice. */
  question: Id,
  kind: QuestionKind,
  text: textUpTo("messageCharacters"),
  options: Schema.optionalKey(Options),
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
  /** For an approval. `deny` also declines a question that wants words. */
  decision: Schema.optionalKey(Decision),
  /** For a question that wants words. With `deny`, the reason. */
  text: Schema.optionalKey(textUpTo("messageCharacters")),
  /** Which open question. It may be left out when there is one. */
  question: Schema.optionalKey(textUpTo("titleCharacters")),
});
