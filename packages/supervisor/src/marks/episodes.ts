/** Storing marks, which gives each its age and remembers a dismissal. */
import type { Input } from "@runwarden/protocol";
import type { StoredMark } from "@runwarden/work-report/plain/overview";
import * as Effect from "effect/Effect";
import { requireOwner } from "../agents/access.ts";
import { ThisHub } from "../kernel/hub.ts";
import { type Step, type Steps, type Tx, transact } from "../kernel/transaction.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { onRun } from "../work/commit.ts";
import { marksOf, survey } from "./current.ts";
import { cancelNotices, queueNotice } from "./notifications.ts";

const reword = Effect.fnUntraced(function* (tx: Tx, mark: StoredMark): Steps<void> {
  const stored = yield* tx.get("marks", mark.key);
  if (stored) tx.put("marks", mark.key, { ...mark, dismissedAt: stored.dismissedAt });
});

/** Its notification is committed with it, so a crash can neither lose that nor let another hub queue a second. */
const raise = Effect.fnUntraced(function* (tx: Tx, mark: StoredMark): Steps<void> {
  if (yield* tx.get("marks", mark.key)) return;
  tx.put("marks", mark.key, mark);
  if (tx.hub.notifier) queueNotice(tx, { mark: mark.key, reminder: false });
});

const clear = (tx: Tx, { key }: StoredMark): Step<void> =>
  Effect.sync(() => {
    tx.delete("marks", key);
    cancelNotices(tx, key);
  });

/** The one reconciler. Each mark has a transaction of its own, so a failure cannot undo or hide what caused one. */
export const storeEpisodes = Effect.fn("storeEpisodes")(function* () {
  const { changes } = yield* survey;
  const writes = [
    ...changes.raise.map((mark) => transact((tx) => raise(tx, mark))),
    ...changes.update.map((mark) => transact((tx) => reword(tx, mark))),
    ...changes.clear.map((mark) => transact((tx) => clear(tx, mark))),
  ];
  yield* Effect.all(writes, { concurrency: 200, discard: true });
});

/** An ending that has been seen needs no mark any more. */
const noteDismissal = Effect.fnUntraced(function* (tx: Tx, { subject }: StoredMark): Steps<void> {
  const run = subject.kind === "run" ? yield* tx.get("runs", subject.id) : undefined;
  if (run?.place.type === "ended") yield* onRun(tx, { type: "ending-seen", run });
});

export const dismiss = Effect.fn("dismiss")(function* (principal: Principal, input: Input<"dismiss">) {
  yield* requireOwner(principal, "dismiss a mark");
  const mark = marksOf(yield* survey).find(({ key, dismissedAt }) => key === input.mark && dismissedAt === null);
  if (!mark) return yield* fail("not-found", "No open mark has that key. Status gives the key of each that is open.");
  yield* transact(
    Effect.fnUntraced(function* (tx) {
      tx.put("marks", mark.key, { ...((yield* tx.get("marks", mark.key)) ?? mark), dismissedAt: tx.now });
      cancelNotices(tx, mark.key);
      yield* noteDismissal(tx, mark);
    }),
  );
  const retry = `${(yield* ThisHub).settings.command} filings retry ${mark.subject.id}`;
  const after =
    mark.cause === "filing_consent"
      ? `No consent publishes it until you run: ${retry}`
      : "It stays dismissed unless its cause comes anew.";
  return { message: `Dismissed ${mark.key}. ${after}` };
});

/** Nobody is notified again: whoever undoes a dismissal knows of the mark. */
export const undismiss = Effect.fn("undismiss")(function* (principal: Principal, input: Input<"undismiss">) {
  yield* requireOwner(principal, "bring back a mark");
  const mark = marksOf(yield* survey).find(({ key, dismissedAt }) => key === input.mark && dismissedAt !== null);
  if (!mark) return yield* fail("not-found", "No dismissed mark has that key. It goes once its cause has.");
  yield* transact((tx) => Effect.sync(() => tx.put("marks", mark.key, { ...mark, dismissedAt: null })));
  return { message: `Mark ${mark.key} is open again.` };
});
