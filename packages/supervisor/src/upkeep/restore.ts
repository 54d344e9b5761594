/**
 * A backup marks its copy. A hub that opens one cannot know what happened after it was taken, so before anything is
 * sent, all that was waiting is put in doubt: runners are asked, GitHub is searched, and the rest waits for a person.
 */
import * as Effect from "effect/Effect";
import { standingOf } from "../agents/standing.ts";
import { forEachRecord } from "../kernel/records.ts";
import { reader, type Steps, type Tx, transact } from "../kernel/transaction.ts";
import { onMessage, onRun } from "../work/commit.ts";

/** The key of the mark, among the hubs' leases. */
const backupKey = "backup";

const runnerOf = Effect.fnUntraced(function* (tx: Tx, name: string | undefined): Steps<string | undefined> {
  const agent = yield* tx.get("agents", name ?? "");
  return agent && ((yield* standingOf(tx, agent)).runner?.name ?? agent.runners[0]);
});

const doubtMessage = Effect.fnUntraced(function* (tx: Tx, id: string): Steps<void> {
  const message = yield* tx.get("messages", id);
  if (message?.state !== "queued") return;
  yield* onMessage(tx, message, { type: "restore", runner: message.runner ?? (yield* runnerOf(tx, message.to)) });
});

const doubtRun = Effect.fnUntraced(function* (tx: Tx, id: string): Steps<void> {
  const run = yield* tx.get("runs", id);
  if (run) yield* onRun(tx, { type: "restore", run, runner: yield* runnerOf(tx, run.agent) });
});

const doubtFiling = Effect.fnUntraced(function* (tx: Tx, id: string): Steps<void> {
  const filing = yield* tx.get("filings", id);
  if (filing) tx.put("filings", id, { ...filing, doubt: { since: filing.createdAt, lookAt: tx.now } });
});

/** The mark goes last, so a hub that dies half-way leaves the rest to the next. */
export const reconcileRestore = Effect.fn("reconcileRestore")(function* () {
  if (!(yield* (yield* reader).get("hubs", backupKey))) return;
  yield* Effect.logWarning(
    "This database is a restored backup. Work that was waiting in it is checked before it is sent.",
  );
  yield* forEachRecord("messages", "unsettled", ({ key }) => transact((tx) => doubtMessage(tx, key)));
  yield* forEachRecord("runs", "open", ({ key, document }) =>
    transact((tx) => doubtRun(tx, key), { turn: `agent:${document.agent}` }),
  );
  yield* forEachRecord("filings", "unfiled", ({ key }) => transact((tx) => doubtFiling(tx, key)));
  yield* transact((tx) => Effect.sync(() => tx.delete("hubs", backupKey)));
});
