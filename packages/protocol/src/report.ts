/** What a runner tells the hub. Reports carry no time of the runner's own, only an age, so its clock can be wrong. */
import { UnstampedRunEvent } from "@runwarden/run-health";
import { Evidence } from "@runwarden/work-report";
import * as Schema from "effect/Schema";
import { Amount, Count, Id, listUpTo, Name, textUpTo } from "./names.ts";

export const QuestionKind = Schema.Literals(["approval", "words"]);

export const Options = listUpTo(textUpTo("noteCharacters"), "optionsPerQuestion");

export const Report = Schema.Union([
  /** A park's `until` is on the hub's clock. */
  Schema.Struct({ type: Schema.Literal("event"), run: Id, event: UnstampedRunEvent }),
  /** The machine slept for `forMs`, up to the time of this report. */
  Schema.Struct({ type: Schema.Literal("slept"), run: Id, forMs: Amount }),
  /** A run that the hub did not ask for: a prompt in a terminal, or a turn that an engine began after `parent`. */
  Schema.Struct({
    type: Schema.Literal("opened"),
    run: Id,
    agent: Name,
    title: textUpTo("titleCharacters"),
    parent: Schema.optionalKey(Id),
  }),
  /** The final reply of a turn, as a body. `turn` is the run's count of instructions. */
  Schema.Struct({ type: Schema.Literal("reply"), run: Id, turn: Count, text: textUpTo("messageCharacters") }),
  /** It parks the run. An approval's text is exact and unmasked; one that is not `whole` can only be denied. */
  Schema.Struct({
    type: Schema.Literal("question"),
    run: Id,
    id: textUpTo("titleCharacters"),
    kind: QuestionKind,
    text: textUpTo("messageCharacters"),
    options: Schema.optionalKey(Options),
    whole: Schema.Boolean,
  }),
  /** What the runner found, before the run's ending. */
  Schema.Struct({ type: Schema.Literal("evidence"), run: Id, evidence: Evidence }),
  /** The `interrupted` ending that follows was the runner's stop or crash, and the conversation could be resumed. */
  Schema.Struct({ type: Schema.Literal("cut_off"), run: Id }),
  /** The engine's own id for the conversation. */
  Schema.Struct({ type: Schema.Literal("session"), run: Id, id: textUpTo("titleCharacters") }),
  /** The agent takes no more work until the owner unsticks it. */
  Schema.Struct({ type: Schema.Literal("cannot_pay"), agent: Name, why: textUpTo("noteCharacters") }),
  Schema.Struct({ type: Schema.Literal("progress"), run: Id, text: textUpTo("progressCharacters") }),
  /** How many prompts in a row have failed to resume a run after a usage limit; 0 once one works. */
  Schema.Struct({ type: Schema.Literal("resumes_failed"), run: Id, count: Count }),
  /** Use since the last such report. `cost` is in US dollars. */
  Schema.Struct({
    type: Schema.Literal("usage"),
    agent: Name,
    run: Schema.optionalKey(Id),
    tokens: Amount,
    cost: Amount,
  }),
  /** `dropped` is proof that the model never had the message; `doubted` means that no receipt can come any more. */
  Schema.Struct({
    type: Schema.Literal("receipt"),
    message: Id,
    state: Schema.Literals(["accepted", "consumed", "dropped", "doubted", "blocked"]),
    /** For `blocked`: why a hook kept it from the model. */
    why: Schema.optionalKey(textUpTo("noteCharacters")),
  }),
]);
export type Report = typeof Report.Type;

export const SpooledReport = Schema.Struct({ seq: Count, ageMs: Amount, report: Report });
export type SpooledReport = typeof SpooledReport.Type;

/** An agent that this runner is configured to run, as it is right now. */
export const Offer = Schema.Struct({
  agent: Name,
  engine: Name,
  engineState: Schema.Literals(["ready", "missing", "signed-out"]),
  /** The program, when it was not found. */
  programMissing: Schema.optionalKey(textUpTo("titleCharacters")),
  /** The work folder, when it does not exist. */
  folderMissing: Schema.optionalKey(textUpTo("noteCharacters")),
  /** Why else it cannot work, as a sentence: its pane is gone, or is a shell. */
  blocked: Schema.optionalKey(textUpTo("noteCharacters")),
  folder: Schema.optionalKey(textUpTo("noteCharacters")),
  branch: Schema.optionalKey(textUpTo("noteCharacters")),
  hasSession: Schema.Boolean,
  /**
   * `turns`: the runner drives the engine, and a message joins or opens a run. `objective`: the program takes one
   * text a run, so a message waits for a run of its own. `terminal`: a message is typed in, and opens no run itself.
   */
  input: Schema.Literals(["turns", "objective", "terminal"]),
  /** `owner/repo`, from the work folder's git remote. */
  repository: Schema.optionalKey(textUpTo("titleCharacters")),
  /** SHA-256, in hex, of the token that the runner gives this agent for its tools. */
  tokenHash: Schema.optionalKey(Schema.String.check(Schema.isPattern(/^[0-9a-f]{64}$/))),
});
export type Offer = typeof Offer.Type;
