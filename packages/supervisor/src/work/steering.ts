/** What a person or a lead can do to work that is under way: cancel it, or free its agent. */
import type { Input, Output } from "@runwarden/protocol";
import { sentence } from "@runwarden/work-report/internal";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { findAgent, findRun, refuseRunner, requireOwner } from "../agents/access.ts";
import { standingOf } from "../agents/standing.ts";
import { reader, type Steps, scanDocuments, transact, type UseCase } from "../kernel/transaction.ts";
import type { OutboxRow } from "../ports/documents.ts";
import type { Principal } from "../ports/principal.ts";
import { onAgent, onRun, startNext } from "./commit.ts";
import { startRow } from "./rows.ts";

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
      const agent = yield* findAgent(tx, principal, name);
      const { connectivity } = yield* standingOf(tx, agent);
      const done = yield* onAgent(tx, name, { type: "unstick", canWork: connectivity.canWork });
      yield* startNext(tx, name);
      return { done, connectivity: (yield* standingOf(tx, agent)).connectivity };
    }),
  );
  const retried = (yield* Effect.forEach(rows, ({ id }) => retryNow(id), { concurrency: 100 })).filter(Boolean);
  const obstacle = retried.find((row) => row?.why)?.why;
  const said = [
    done,
    retried.length > 0 && `Retrying ${retried.length} held item${retried.length === 1 ? "" : "s"} in the outbox.`,
    obstacle && sentence(`What held it last: ${quote(obstacle, 300)}`),
    !connectivity.canWork && `It still cannot take work. ${connectivity.message}`,
  ];
  return { message: said.filter(Boolean).join(" ") || `${name} has no claim to release, and nothing to retry.` };
});
