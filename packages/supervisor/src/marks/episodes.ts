/** Storing marks, which gives each its age and remembers a dismissal. */
import type { Input, Output } from "@runwarden/protocol";
import type { StoredMark } from "@runwarden/work-report/plain/overview";
import * as Effect from "effect/Effect";
import { requireOwner } from "../access.ts";
import { fail } from "../failures.ts";
import { cancelNotices, queueNotice } from "../notifications/queue.ts";
import type { Principal } from "../principal.ts";
import { type Tx, transact, type UseCase } from "../store/transaction.ts";
import { currentMarks, survey } from "./current.ts";

const reword = (mark: StoredMark): UseCase<void> =>
  transact((tx) =>
    Effect.map(tx.get("marks", mark.key), (stored) => {
      if (stored) tx.put("marks", mark.key, { ...mark, dismissedAt: stored.dismissedAt });
    }),
  );

/** Its notification is committed with it, so a crash can neither lose that nor let another hub queue a second. */
const raise = (mark: StoredMark): UseCase<void> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      if (yield* tx.get("marks", mark.key)) return;
      tx.put("marks", mark.key, mark);
      if (tx.hub.notifier) yield* queueNotice(tx, { mark: mark.key, reminder: false });
    }),
  );

const close = (mark: StoredMark, write: (tx: Tx, stored: StoredMark | undefined) => void): UseCase<void> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      write(tx, yield* tx.get("marks", mark.key));
      yield* cancelNotices(tx, mark.key);
    }),
  );

/** The one reconciler. It is a transaction of its own, so its failure cannot undo or hide what caused a mark. */
export const storeEpisodes: UseCase<void> = Effect.flatMap(survey, ({ changes }) =>
  Effect.all(
    [
      ...changes.raise.map(raise),
      ...changes.update.map(reword),
      ...changes.clear.map((mark) => close(mark, (tx) => tx.delete("marks", mark.key))),
    ],
    { concurrency: 200, discard: true },
  ),
);

export const dismissMark = (mark: StoredMark): UseCase<void> =>
  close(mark, (tx, stored) => tx.put("marks", mark.key, { ...(stored ?? mark), dismissedAt: tx.now }));

export const dismiss = (principal: Principal, input: Input<"dismiss">): UseCase<Output<"dismiss">> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, "dismiss a mark");
    const mark = (yield* currentMarks).find(({ key }) => key === input.mark);
    if (!mark) return yield* fail("not-found", "No open mark has that key. Status gives the key of each that is open.");
    yield* dismissMark(mark);
    return { message: `Dismissed ${mark.key}. It stays dismissed unless its cause comes anew.` };
  });
