import { Health } from "@runwarden/run-health";
import * as Schema from "effect/Schema";
import { BODY_CHARACTERS } from "./body.ts";
import { checkEndings, doneVerdicts, evidenceLimits, workCaveats } from "./evidence.ts";
import { markActions, markSubjects } from "./marks.ts";
import type * as Overview from "./overview.ts";
import type * as Plain from "./plain.ts";

const Text = Schema.NullOr(Schema.String);
const Time = Schema.NullOr(Schema.Finite);
const Action = Schema.Literals(["start", "queue", "refuse"]);
const text = Schema.optionalKey(Schema.String);
const flag = Schema.optionalKey(Schema.Boolean);
const count = Schema.optionalKey(Schema.Int);

export const Done = Schema.Literals(doneVerdicts);
export type Done = Plain.Done;

export const Caveat = Schema.Literals(workCaveats);
export type Caveat = Plain.Caveat;

const Line = Schema.String.check(Schema.isMaxLength(evidenceLimits.lineCharacters));
const Tally = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0));
const line = Schema.optionalKey(Line);
const tally = Schema.optionalKey(Tally);
const checkEnding = Schema.optionalKey(Schema.Literals(checkEndings));
const listOf = <Item extends Schema.Top>(item: Item, most: number) =>
  Schema.optionalKey(Schema.Array(item).check(Schema.isMaxLength(most)));

/** What `workVerdict` takes, within `evidenceLimits`. */
export const Evidence = Schema.Struct({
  folderRead: flag,
  whyNotRead: line,
  headBefore: line,
  headAfter: line,
  commits: listOf(Schema.Struct({ id: Line, subject: Line }), evidenceLimits.commits),
  moreCommits: tally,
  files: listOf(Schema.Struct({ path: Line, added: tally, removed: tally }), evidenceLimits.files),
  moreFiles: tally,
  uncommitted: tally,
  toolCalls: tally,
  commandsRun: tally,
  commandsFailed: tally,
  deniedTools: listOf(Line, evidenceLimits.names),
  leftRunning: listOf(Line, evidenceLimits.names),
  sharedFolder: flag,
  check: Schema.optionalKey(
    Schema.Struct({
      command: line,
      ended: checkEnding,
      exitCode: count,
      output: Schema.optionalKey(Schema.String.check(Schema.isMaxLength(evidenceLimits.outputCharacters))),
      tries: tally,
    }),
  ),
  answer: Schema.optionalKey(Schema.String.check(Schema.isMaxLength(BODY_CHARACTERS))),
  delegationsOpen: tally,
}) satisfies Schema.Codec<Evidence>;
export type Evidence = Plain.Evidence;

/** What `workSummary` gives. */
export const WorkSummary = Schema.Struct({
  done: Done,
  caveats: Schema.Array(Caveat),
  commits: tally,
  files: tally,
  check: Schema.optionalKey(Schema.Struct({ command: line, ended: checkEnding })),
}) satisfies Schema.Codec<WorkSummary>;
export type WorkSummary = Plain.WorkSummary;

/** What `runCard` gives. */
export const Card = Schema.Struct({
  id: Schema.String,
  kind: Text,
  agent: Text,
  parent: Text,
  title: Text,
  status: Schema.String,
  health: Health,
  reason: Schema.String,
  needsYou: Schema.Boolean,
  stopping: Schema.Boolean,
  progress: Text,
  outcome: Text,
  done: Schema.NullOr(Done),
  caveats: Schema.Array(Caveat),
  question: Text,
  startedAt: Time,
  endedAt: Time,
  report: Schema.String,
}) satisfies Schema.Codec<Card>;
export type Card = Plain.Card;

/** Something that needs a person, as `marksFor` gives it. */
export const Mark = Schema.Struct({
  key: Schema.String,
  subject: Schema.Struct({ kind: Schema.Literals(markSubjects), id: Schema.String }),
  agent: Text,
  cause: Schema.String,
  episode: Schema.String,
  message: Schema.String,
  action: Schema.Literals(markActions),
}) satisfies Schema.Codec<Mark>;
export type Mark = Overview.Mark;

/** A mark as a hub keeps it: since when, the command that settles it, and whether it was dismissed. */
export const StoredMark = Schema.Struct({
  ...Mark.fields,
  remedy: Schema.String,
  since: Schema.Finite,
  dismissedAt: Time,
}) satisfies Schema.Codec<StoredMark>;
export type StoredMark = Overview.StoredMark;

/** One agent, as `statusView` takes it. */
export const AgentStatus = Schema.Struct({
  name: Schema.String,
  id: Schema.String,
  engine: Text,
  lead: Text,
  role: Text,
  repository: Text,
  connectivity: Schema.Struct({
    requiresRunner: Schema.Boolean,
    state: Schema.String,
    canWork: Schema.Boolean,
    node: Text,
    runnerVersion: Text,
    lastSeenAt: Time,
    message: Schema.String,
    remedy: Text,
  }),
  admission: Schema.Struct({ action: Action, reason: Text, position: Schema.NullOr(Schema.Int) }),
  hasSession: Schema.Boolean,
  busy: Schema.Boolean,
  queued: Schema.Int,
  direction: Text,
}) satisfies Schema.Codec<AgentStatus>;
export type AgentStatus = Overview.AgentStatus;

const RunEntry = Schema.Struct({
  id: Schema.String,
  health: Health,
  status: text,
  done: Schema.optionalKey(Done),
  needsYou: flag,
  stopping: flag,
  agent: text,
  kind: text,
  title: text,
  progress: text,
  question: text,
  outcome: text,
  started: text,
  ended: text,
  report: text,
});

const AgentEntry = Schema.Struct({
  name: Schema.String,
  canWork: Schema.Boolean,
  admission: Action,
  reason: text,
  position: count,
  state: text,
  message: text,
  remedy: text,
  busy: flag,
  queued: count,
  repository: text,
  direction: text,
  hasSession: flag,
  engine: text,
  role: text,
  lead: text,
  node: text,
  runnerVersion: text,
  lastSeen: text,
  runs: Schema.optionalKey(Schema.Array(RunEntry)),
  moreRuns: count,
});

/** What `statusView` gives. */
export const StatusView = Schema.Struct({
  legend: Schema.String,
  totals: Schema.Struct({
    agents: Schema.Int,
    canWork: Schema.Int,
    openRuns: Schema.Int,
    stalled: Schema.Int,
    marks: Schema.Int,
  }),
  marks: Schema.Array(Schema.Struct({ agent: text, message: Schema.String, since: text, remedy: text })),
  agents: Schema.Array(AgentEntry),
  otherRuns: Schema.Array(RunEntry),
  omitted: Schema.Struct({ agents: Schema.Int, runs: Schema.Int, marks: Schema.Int, details: Schema.Int }),
}) satisfies Schema.Codec<StatusView>;
export type StatusView = Overview.StatusView;
