/** The marks that the stored facts call for right now. Readers derive them, so they never wait for the reconciler. */
import { type Claim, type Message, openQuestions, type Question, type Run } from "@runwarden/agent-work";
import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import { type MarkFacts, marksFor, type StoredMark } from "@runwarden/work-report/plain/overview";
import * as Effect from "effect/Effect";
import { agentOf } from "../agents/access.ts";
import { usageTotals } from "../agents/usage.ts";
import { ThisHub } from "../kernel/hub.ts";
import { policyFor } from "../kernel/settings.ts";
import { type Reader, reader, type Steps, scanDocuments, type UseCase } from "../kernel/transaction.ts";
import type { Filing, OutboxRow } from "../ports/documents.ts";
import type { Failure } from "../ports/failures.ts";
import type { StoreError } from "../ports/store.ts";
import { markedRun } from "../work/cards.ts";
import { messageSentence } from "../work/message-views.ts";
import { messageRow, questionKey } from "../work/rows.ts";
import { allCauses, type Causes, causesOf } from "./causes.ts";
import { type MarkChanges, reconcileMarks } from "./reconcile.ts";
import { type RemedyDetail, remedyFor } from "./remedy.ts";

export interface Survey {
  readonly read: Reader;
  readonly causes: Causes;
  /** The runs, messages and filings that were looked at, by id. */
  readonly subjects: ReadonlyMap<string, Run | Message | Filing>;
  readonly stored: ReadonlyArray<StoredMark>;
  readonly changes: MarkChanges;
}

const messageFacts = Effect.fnUntraced(function* (read: Reader, message: Message, held: string | undefined) {
  const { id, to, state, round } = message;
  const orphaned = !(yield* agentOf(read, to, message));
  return { id, to, state, needsYou: true, explanation: messageSentence(read, message, held), retries: round, orphaned };
});

const filingFacts = Effect.fnUntraced(function* (
  read: Reader,
  filing: Filing,
): Steps<NonNullable<MarkFacts["filings"]>> {
  const { id, agent, repository, draft, state, queuedAt, why = null } = filing;
  if (state === "filed" || state === "dropped") return [];
  const orphaned = !(yield* agentOf(read, agent, filing));
  return [{ id, agent, repository, title: draft.title, state, since: queuedAt, why, orphaned }];
});

/** A recall is the hub's own, and what it asks about has a mark already. */
const heldOrder = (
  { hub, now }: Reader,
  { id, work, createdAt, why }: OutboxRow,
): NonNullable<MarkFacts["commands"]> => {
  if (work.kind !== "command" || work.command.type === "recall" || work.command.type === "awaiting") return [];
  if (now - createdAt <= hub.settings.timings.commandOverdueMs) return [];
  const { run, agent, type } = work.command;
  return [{ id, run, agent, starts: type === "start", since: createdAt, why: why ?? null }];
};

/** An exchange lasts while it is the newest work of both agents. The first of the two by name carries its mark. */
const mutualExchange = (claims: ReadonlyMap<string, Claim>, name: string): Claim["exchange"] => {
  const own = claims.get(name)?.exchange;
  const other = own && name < own.with ? claims.get(own.with)?.exchange : undefined;
  return own && other?.with === name ? { ...own, rounds: Math.max(own.rounds, other.rounds) } : undefined;
};

const agentFacts = Effect.fnUntraced(function* (
  read: Reader,
  { agents, claims }: Causes,
): Steps<NonNullable<MarkFacts["agents"]>> {
  return yield* Effect.forEach(
    agents.filter(({ name, budget }) => budget || claims.has(name)),
    Effect.fnUntraced(function* ({ name, budget }) {
      const { cannotPay, failures } = claims.get(name) ?? {};
      const { cost, tokens } = usageTotals(budget && (yield* read.get("usage", name))?.window, read.now);
      const overTokens = tokens > (budget?.tokenCeiling ?? tokens) ? ("token" as const) : undefined;
      const overBudget = cost > (budget?.spendCeiling ?? cost) ? ("spend" as const) : overTokens;
      return { name, cannotPay, failures, overBudget, exchange: mutualExchange(claims, name) };
    }),
  );
});

/** The question that a run's mark is about: its newest. */
const markedQuestions = Effect.fnUntraced(function* (read: Reader, runs: ReadonlyArray<Run>) {
  const questions = new Map<string, Question>();
  for (const run of runs) {
    const id = openQuestions(run).at(-1);
    const question = id === undefined ? undefined : yield* read.get("questions", questionKey(run.id, id));
    if (question) questions.set(run.id, question);
  }
  return questions;
});

const remedyDetail = (subject: Run | Message | Filing | undefined, newest: Question | undefined): RemedyDetail => {
  if (subject && "repository" in subject) return { repository: subject.repository };
  const open = subject && "facts" in subject ? openQuestions(subject) : [];
  return { question: open.length > 1 ? open.at(-1) : undefined, kind: newest?.kind, whole: newest?.whole };
};

/** The marks that the causes call for, and the records that they are about. */
const judge = Effect.fnUntraced(function* (read: Reader, causes: Causes) {
  const { hub, now } = read;
  const { openRuns, awaitedRuns, endedRuns, unsettled, rows, filings } = causes;
  const runs = [...openRuns, ...awaitedRuns, ...endedRuns];
  const messages = unsettled.filter((message) => messageVerdict(message, now, hub.settings.delivery).needsYou);
  const questions = yield* markedQuestions(read, openRuns);
  const held = new Map(rows.map((row) => [row.id, row.why]));
  const subjects = new Map([...runs, ...messages, ...filings].map((subject) => [subject.id, subject]));

  const facts = {
    runs: runs.map((run) => markedRun(run, questions.has(run.id))),
    agents: yield* agentFacts(read, causes),
    messages: yield* Effect.forEach(messages, (message) => messageFacts(read, message, held.get(messageRow(message)))),
    filings: (yield* Effect.forEach(filings, (filing) => filingFacts(read, filing))).flat(),
    commands: rows.flatMap((row) => heldOrder(read, row)),
  };
  const wanted = marksFor(facts, now, { policyFor: (agent) => policyFor(hub.settings, agent) }).map((mark) => ({
    ...mark,
    remedy: remedyFor(
      hub.settings.command,
      mark,
      remedyDetail(subjects.get(mark.subject.id), questions.get(mark.subject.id)),
    ),
  }));
  return { wanted, subjects };
});

export const survey: UseCase<Survey> = Effect.gen(function* () {
  const read = yield* reader;
  // Marks are read before their causes, so that one stored in between is not taken for one whose cause is gone.
  const stored = yield* scanDocuments(read, "marks", "all");
  const causes = yield* allCauses(read);
  const { wanted, subjects } = yield* judge(read, causes);
  return { read, causes, subjects, stored, changes: reconcileMarks(stored, wanted, read.now) };
});

/** These agents' part of the survey. It is only for showing: it does not find the stored marks whose cause is gone. */
export const surveyOf = Effect.fnUntraced(function* (
  names: ReadonlyArray<string>,
): Effect.fn.Return<Survey, Failure | StoreError, ThisHub> {
  const read = yield* reader;
  const { store } = yield* ThisHub;
  const causes = yield* causesOf(read, names);
  const { wanted, subjects } = yield* judge(read, causes);
  const theirs = wanted.filter(({ agent }) => agent !== null && names.includes(agent));
  const stored = (yield* Effect.forEach(theirs, ({ key }) => store.get("marks", key)))
    .filter((record) => record !== undefined)
    .sort((a, b) => a.position - b.position)
    .map(({ document }) => document);
  return { read, causes, subjects, stored, changes: reconcileMarks(stored, theirs, read.now) };
});

/** Oldest first, the dismissed among them. */
export const marksOf = ({ stored, changes }: Survey): Array<StoredMark> => {
  const marks = new Map(stored.map((mark) => [mark.key, mark]));
  for (const mark of changes.clear) marks.delete(mark.key);
  for (const mark of [...changes.update, ...changes.raise]) marks.set(mark.key, mark);
  return [...marks.values()];
};
