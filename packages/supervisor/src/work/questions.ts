/** Asking a question, answering it, and reading those that are open. */
import { openQuestions, type Question, type Run, refusalOf } from "@runwarden/agent-work";
import type { Input, Output } from "@runwarden/protocol";
import type { OpenQuestion } from "@runwarden/protocol/internal";
import { quote, toBody, visible } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { agentOf, findRun, requireOwner, requireVoice } from "../agents/access.ts";
import { isRunnerLive } from "../kernel/leases.ts";
import { waitForRecord } from "../kernel/records.ts";
import { type Reader, reader, type Step, type Steps, type Tx, transact } from "../kernel/transaction.ts";
import type { OutboxRow } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { openRefusal } from "./cards.ts";
import { onRun } from "./commit.ts";
import { maskedNote } from "./notices.ts";
import { orderRow, questionKey } from "./rows.ts";

const knownQuestions = (read: Reader, run: Run): Step<Array<Question>> =>
  Effect.map(
    Effect.forEach(openQuestions(run), (id) => read.get("questions", questionKey(run.id, id))),
    (questions) => questions.filter((question) => question !== undefined),
  );

/** The owner sees an approval exactly as it would run. Anyone else sees it masked. */
export const questionsOf = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  run: Run,
): Steps<Array<OpenQuestion>> {
  const known = yield* knownQuestions(read, run);
  const ids = openQuestions(run);
  return ids.map((id) => {
    const stored = known.find((question) => question.id === id);
    const detail = id === ids.at(-1) ? run.facts.waitingDetail : undefined;
    const { kind = "approval", text = detail ?? "", options = [], whole = text !== "" } = stored ?? {};
    const answer = run.answers?.find(({ question }) => question === id);
    return {
      run: run.id,
      id,
      kind,
      text: visible(principal.kind === "owner" ? text : toBody(text).text),
      options: options.map(visible),
      whole,
      answerable: stored !== undefined || run.runner !== undefined,
      askedOf: run.asked?.find((asked) => asked.id === id)?.of ?? null,
      answer: answer ? { decision: answer.decision, text: answer.text ?? null } : null,
      refusal: openRefusal(run, id)?.why ?? null,
    };
  });
});

/** For a run that reports for itself. It reads the answer from `getRun`, and then reports that it has resumed. */
export const ask = Effect.fn("ask")(function* (principal: Principal, input: Input<"ask">) {
  const { question: id, kind, text, options = [] } = input;
  return yield* transact(
    Effect.fnUntraced(function* (tx): Steps<Output<"ask">> {
      const run = yield* findRun(tx, principal, input.run);
      yield* requireVoice(tx, principal, run);
      if (run.runner !== undefined || run.facts.status !== "running") {
        return yield* fail("refused", `Run ${run.id} is not one that reports for itself and is under way.`);
      }
      yield* onRun(tx, { type: "ask", run, question: { run: run.id, id, kind, text, options, whole: true } });
      return { message: `Run ${run.id} waits for an answer to question ${id}.` };
    }),
  );
});

const pendingAnswers = Effect.fnUntraced(function* (read: Reader, run: Run) {
  const rows = yield* Effect.forEach(openQuestions(run), (id) => read.get("outbox", orderRow(run.id, "answer", id)));
  return rows.flatMap((row) =>
    row?.work.kind === "command" && row.work.command.type === "answer"
      ? [{ ...row.work.command, mayHaveLeft: row.attempt !== undefined }]
      : [],
  );
});

const storeAnswer = Effect.fnUntraced(function* (tx: Tx, principal: Principal, input: Input<"answer">) {
  const { question, decision, text } = input;
  const run = yield* findRun(tx, principal, input.run);
  const from = principal.kind === "agent" ? principal.name : undefined;
  if (from !== undefined && (yield* agentOf(tx, run.agent, run))?.lead !== from) {
    return yield* fail("forbidden", `Only the owner, or the lead of its agent, may answer run ${run.id}.`);
  }
  const [pending, known] = [yield* pendingAnswers(tx, run), yield* knownQuestions(tx, run)];
  const answered = yield* onRun(tx, { type: "answer", run, question, decision, text, from, pending, known });
  const live = yield* isRunnerLive(tx, yield* tx.unchecked.get("runners", run.runner ?? ""));
  return { ...answered, runner: run.runner, live };
});

/** It waits a moment for the runner, so that a refusal reaches whoever answered. A later one is on the run's mark. */
export const answer = Effect.fn("answer")(function* (principal: Principal, input: Input<"answer">) {
  const { run: id, decision } = input;
  if (decision !== undefined || principal.kind === "runner") yield* requireOwner(principal, "answer an approval");
  if (decision === undefined && !input.text?.trim())
    return yield* fail("invalid", "An answer needs a decision or a text.");
  const body = principal.kind === "agent" ? toBody(input.text ?? "") : undefined;
  const given = body ? { ...input, text: body.text } : input;
  const { answer, replaced, ordered, runner, live } = yield* transact((tx) => storeAnswer(tx, principal, given));

  const read = yield* reader;
  const wasTried = (left: OutboxRow | undefined): boolean => !left || left.why !== undefined;
  const { lookTimeoutMs } = read.hub.settings.timings;
  if (ordered && live) yield* waitForRecord("outbox", orderRow(id, "answer", answer.question), wasTried, lookTimeoutMs);
  const what = decision === undefined ? "The answer" : `The answer ${decision}`;
  const run = yield* read.get("runs", id);
  const refusal = run && refusalOf(run, answer.question);
  if (refusal) {
    const state = refusal.late ? "was settled in another way" : "is still open";
    return yield* fail("refused", `${what} was refused, and the question ${state}: ${quote(refusal.why, 1_000)}`);
  }
  const earlier = replaced?.text === undefined ? replaced?.decision : "the earlier one";
  const replaces = earlier ? ` It replaces ${earlier}, which was never sent.` : "";
  const waits = ordered && !live ? ` It is stored until runner ${runner} is back.` : "";
  return { message: `${what} is on its way to run ${id}.${replaces}${waits}${maskedNote(body?.masked ?? 0)}` };
});
