/** Writing to GitHub, and recording what there is to file. Only a new issue is durable: it alone can be found again. */

import { limits } from "@runwarden/protocol";
import { FeedbackView, FilingView, Id, textUpTo } from "@runwarden/protocol/internal";
import { toolVerdict } from "@runwarden/tool-policy/plain";
import { ago } from "@runwarden/work-report/internal";
import { cleanText, toBody } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";
import { toolCatalogue } from "../agents/catalogue.ts";
import { feedbackOf, feedbackView, recordFeedback } from "../filings/feedback.ts";
import { filingTool } from "../filings/queue.ts";
import { issueBody, issueTitle, requestFiling } from "../filings/request.ts";
import { leftOut } from "../filings/views.ts";
import { reader } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Written } from "../ports/issue-tracker.ts";
import { maskedNote } from "../work/notices.ts";
import { askGitHub, githubReadingTools, IssueNumber } from "./github-reading.ts";
import { repositoryMeant, Where } from "./github-repository.ts";
import { defineTool, type Tool } from "./tool.ts";

const Names = Schema.optionalKey(
  Schema.Array(Schema.String.check(Schema.isMaxLength(50))).check(Schema.isMaxLength(100)),
);

const cleanNames = (names: ReadonlyArray<string>): Array<string> =>
  names.map((name) => cleanText(name, 50)).filter(Boolean);

const created = Schema.String.annotate({ description: "How long ago." });
const Filing = Schema.Struct({ ...Struct.omit(FilingView.fields, ["createdAt"]), created });
const Feedback = Schema.Struct({ ...Struct.omit(FeedbackView.fields, ["createdAt"]), created });

/** A model misreads an epoch time. */
const aged = <View extends { readonly createdAt: number }>(
  { createdAt, ...view }: View,
  now: number,
): Omit<View, "createdAt"> & { readonly created: string } => ({ ...view, created: ago(createdAt, now) });

const maskingOf = (...texts: ReadonlyArray<string | undefined>): string => maskedNote(toBody(texts.join("\n")).masked);

const createIssue = defineTool({
  name: filingTool,
  description:
    "Files an issue now. It never waits for a run or a busy agent. If it cannot be filed yet it is stored, and you get a message when that changes. Say that it is filed only if the result has a url. Repeating a call makes no second issue.",
  input: Schema.Struct({
    ...Where.fields,
    title: Schema.String.annotate({ description: `At most ${limits.issueTitleCharacters} characters.` }),
    body: Schema.optionalKey(Schema.String.annotate({ description: "Markdown." })),
    labels: Names,
    assignees: Names,
    key: Schema.optionalKey(
      Schema.String.annotate({ description: "A name for this one issue. A repeat with it returns the first filing." }),
    ),
    feedback: Schema.optionalKey(Id.annotate({ description: "The id of the feedback that this files." })),
  }),
  output: Filing,
  annotations: { idempotentHint: true, openWorldHint: true },
  repository: repositoryMeant,
  handlesMissingConsent: true,
  handler: Effect.fnUntraced(function* (caller, input) {
    const { title, body = "", labels = [], assignees = [], key, feedback } = input;
    const draft = {
      title: yield* issueTitle(title),
      body: yield* issueBody(body),
      labels: cleanNames(labels),
      assignees: cleanNames(assignees),
    };
    const repository = yield* repositoryMeant(caller, input);
    const filing = yield* requestFiling(caller, { repository, draft, key, feedback });
    return aged({ ...filing, sentence: filing.sentence + maskingOf(title, body) }, (yield* reader).now);
  }),
});

const Done = Schema.Struct({ number: Schema.Int, url: Schema.String, message: Schema.String });

const done = (what: string, written: Written, note: string): typeof Done.Type => ({
  number: written.number,
  url: written.url,
  message: `${what}: ${written.url}${leftOut(written)}${note}`,
});

/** The gate judged one repository. Working it out again could give another, if an agent's remote changed meanwhile. */
const consented = Effect.fnUntraced(function* (caller: Agent, tool: string, where: Where) {
  const repository = yield* repositoryMeant(caller, where);
  if (toolVerdict(caller, tool, { catalogue: toolCatalogue, repository }).allowed) return repository;
  return yield* fail("forbidden", `The repository has just become ${repository}, for which you have no consent.`);
});

const comment = defineTool({
  name: "github_comment",
  description: "Comments on an issue or a pull request. If it fails, nothing is kept or tried again.",
  input: Schema.Struct({ ...Where.fields, number: IssueNumber, body: Schema.String }),
  output: Done,
  annotations: { openWorldHint: true },
  repository: repositoryMeant,
  handler: Effect.fnUntraced(function* (caller, input) {
    const body = yield* issueBody(input.body);
    if (!body) return yield* fail("invalid", "The comment is empty.");
    const repository = yield* consented(caller, "github_comment", input);
    return done(
      "Commented",
      yield* askGitHub((github) => github.comment(repository, input.number, body)),
      maskingOf(input.body),
    );
  }),
});

const updateIssue = defineTool({
  name: "github_update_issue",
  description: "Edits, closes or reopens an issue. Each field that you give replaces the old one whole.",
  input: Schema.Struct({
    ...Where.fields,
    number: IssueNumber,
    title: Schema.optionalKey(Schema.String),
    body: Schema.optionalKey(Schema.String),
    labels: Names,
    assignees: Names,
    state: Schema.optionalKey(Schema.Literals(["open", "closed"])),
  }),
  output: Done,
  annotations: { destructiveHint: true, idempotentHint: true, openWorldHint: true },
  repository: repositoryMeant,
  handler: Effect.fnUntraced(function* (caller, { number, title, body, labels, assignees, state, ...where }) {
    const update = {
      ...(title !== undefined && { title: yield* issueTitle(title) }),
      ...(body !== undefined && { body: yield* issueBody(body) }),
      ...(labels && { labels: cleanNames(labels) }),
      ...(assignees && { assignees: cleanNames(assignees) }),
      ...(state && { state }),
    };
    if (Object.keys(update).length === 0) return yield* fail("invalid", "Give at least one field to change.");
    const repository = yield* consented(caller, "github_update_issue", where);
    return done(
      "Updated",
      yield* askGitHub((github) => github.updateIssue(repository, number, update)),
      maskingOf(title, body),
    );
  }),
});

const earlierShown = 10;

const feedback = defineTool({
  name: "record_feedback",
  description:
    "Records something that the owner complained about or asked for. It files nothing: pass its id to github_create_issue. It also returns your earlier records, with the issues that they became.",
  input: Schema.Struct({ text: textUpTo("noteCharacters") }),
  output: Schema.Struct({ ...Feedback.fields, message: Schema.String, earlier: Schema.Array(Feedback) }),
  annotations: { idempotentHint: true },
  handler: Effect.fnUntraced(function* (caller, { text }) {
    const record = yield* recordFeedback(caller, text);
    const read = yield* reader;
    const { now } = read;
    const newest = yield* feedbackOf(read, caller, earlierShown);
    const unfiled = record.filing
      ? `Recorded, and not filed so far: see filing ${record.filing}.`
      : `Recorded. Nothing is filed: for that, call github_create_issue with feedback ${record.id}.`;
    return {
      ...aged(feedbackView(record, 200), now),
      message: record.issueUrl ? `Already recorded, and filed: ${record.issueUrl}` : unfiled,
      earlier: newest.filter(({ id }) => id !== record.id).map((each) => aged(feedbackView(each, 200), now)),
    };
  }),
});

export const githubTools: ReadonlyArray<Tool> = [...githubReadingTools, createIssue, comment, updateIssue, feedback];
