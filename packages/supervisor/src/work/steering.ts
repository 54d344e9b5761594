/** What a person or a lead can do to work that is under way: cancel it, answer it, or free its agent. */
import { openQuestions, type Run } from "@runwarden/agent-work";
import type { Input, Output } from "@runwarden/protocol";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { findAgent, findRun, refuseRunner, requireOwner } from "../agents/access.ts";
import { standingOf } from "../agents/standing.ts";
import { isRunnerLive } from "../kernel/leases.ts";
import { waitForRecord } from "../kernel/records.ts";
import { type Reader, reader, type Steps, scanDocuments, transact, type UseCase } from "../kernel/transaction.ts";
import type { OutboxRow } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { onAgent, onRun, startNext } from "./commit.ts";
import { orderRow, startRow } from "./rows.ts";

export const cancel = Effect.fn("cancel")(function* (principal: Principal, input: Input<"cancel">) {
  yield* refuseRunner(principal, "cancel runs");
  const from = principal.kind === "agent" ? principal.name : undefined;
  return yield* transact(
    Effect.fnUntraced(function* (tx): Steps<Output<"cancel">> {
      const run = yield* findRun(tx, principal, input.run);
      const start = yield* tx.get("outbox", startRow(run));
      const startUnsent = start !== undefined && start.attempt === undefined;
      const graceMs = tx.hub.settings.timings.stopGraceMs;
      return { message: yield* onRun(tx, { type: "cancel", run, startUnsent, graceMs, from }) };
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

/** It waits a moment for the runner, so that a refusal reaches whoever answered. A later one is on the run's mark. */
export const answer = Effect.fn("answer")(function* (principal: Principal, input: Input<"answer">) {
  const { run: id, decision } = input;
  yield* requireOwner(principal, "answer an approval");
  const { question, earlier, runner, live } = yield* transact(
    Effect.fnUntraced(function* (tx) {
      const run = yield* findRun(tx, principal, id);
      const pending = yield* pendingAnswers(tx, run);
      const answered = yield* onRun(tx, { type: "answer", run, question: input.question, decision, pending });
      const live = yield* isRunnerLive(tx, yield* tx.unchecked.get("runners", run.runner ?? ""));
      return { ...answered, runner: run.runner, live };
    }),
  );
  const read = yield* reader;
  const row = orderRow(id, "answer", question);
  const wasTried = (left: OutboxRow | undefined): boolean => !left || left.why !== undefined;
  if (live) yield* waitForRecord("outbox", row, wasTried, read.hub.settings.timings.lookTimeoutMs);

  const refused = (yield* read.get("runs", id))?.refused;
  if (refused?.question === question) {
    const cause = quote(refused.why, 1_000);
    return yield* fail("refused", `The answer ${decision} was refused, and the question is still open: ${cause}`);
  }
  const replaces = earlier && earlier !== decision ? ` It replaces ${earlier}, which was never sent.` : "";
  const waits = live ? "" : ` It is stored until runner ${runner} is back.`;
  return { message: `The answer ${decision} is on its way to run ${id}.${replaces}${waits}` };
});

const isFor = (agent: string, { work }: OutboxRow): boolean =>
  (work.kind === "command" && work.command.agent === agent) || (work.kind === "message" && work.agent === agent);

/** An order gets its full time again before it is called held. A start does not: its mark is its run's, for `cancel`. */
const dueNow = (row: OutboxRow, now: number): OutboxRow => {
  const isStart = row.work.kind === "command" && row.work.command.type === "start";
  return { ...row, dueAt: now, createdAt: isStart ? row.createdAt : now };
};

/** Resolves to the row as it was. */
const retryNow = (id: string): UseCase<OutboxRow | undefined> =>
  transact((tx) =>
    Effect.tap(tx.get("outbox", id), (row) => Effect.sync(() => row && tx.put("outbox", id, dueNow(row, tx.now)))),
  );

/** It dismisses no mark: those that it settles go because their cause has. */
export const unstick = Effect.fn("unstick")(function* (principal: Principal, input: Input<"unstick">) {
  yield* requireOwner(principal, "unstick an agent");
  const read = yield* reader;
  const { name } = yield* findAgent(read, principal, input.agent);
  const rows = (yield* scanDocuments(read, "outbox", "all")).filter((row) => isFor(name, row));
  const { done, connectivity } = yield* transact(
    Effect.fnUntraced(function* (tx) {
      const { connectivity } = yield* standingOf(tx, yield* findAgent(tx, principal, name));
      const done = yield* onAgent(tx, name, { type: "unstick", canWork: connectivity.canWork });
      yield* startNext(tx, name);
      return { done, connectivity };
    }),
  );
  const retried = (yield* Effect.forEach(rows, ({ id }) => retryNow(id), { concurrency: 100 })).filter(Boolean);
  const obstacle = retried.find((row) => row?.why)?.why;
  const said = [
    done,
    retried.length > 0 && `Retrying ${retried.length} held item${retried.length === 1 ? "" : "s"} in the outbox.`,
    obstacle && `What held it last: ${quote(obstacle, 300)}.`,
    !connectivity.canWork && `It still cannot take work. ${connectivity.message}`,
  ];
  return { message: said.filter(Boolean).join(" ") || `Nothing was stuck for ${name}.` };
});
