/** The outbox's kinds for telling a person of a mark: once, and once more if it is still open after a while. */

import { backoffMs } from "@runwarden/delivery-resilience/plain";
import type { StoredMark } from "@runwarden/work-report/plain/overview";
import * as Effect from "effect/Effect";
import { type Kind, type Plan, putRow, type Result } from "../kernel/outbox.ts";
import type { Step, Tx } from "../kernel/transaction.ts";
import type { Notice } from "../ports/documents.ts";
import type { NotifyError } from "../ports/notifier.ts";

interface Work {
  readonly notice: Notice;
}

/** Notifications share one lane, since they share one receiver. One that is not due waits in a lane of its own. */
const notificationRow = (mark: string): string => `notifications/${mark}`;

const reminderRow = (mark: string): string => `reminder:${mark}/`;

export const queueNotice = (tx: Tx, notice: Notice): void =>
  putRow(tx, notificationRow(notice.mark), { kind: "notification", notice });

export const cancelNotices = (tx: Tx, mark: string): void => {
  tx.delete("outbox", notificationRow(mark));
  tx.delete("outbox", reminderRow(mark));
};

const longestRetryMs = 5 * 60_000;

const openMark = (tx: Tx, key: string): Step<StoredMark | undefined> =>
  Effect.map(tx.get("marks", key), (mark) => (mark?.dismissedAt === null ? mark : undefined));

const later = (tx: Tx, notice: Notice, forMs: number): Step<void> =>
  Effect.map(openMark(tx, notice.mark), (mark) => {
    if (mark) putRow(tx, reminderRow(notice.mark), { kind: "reminder", notice }, tx.now + forMs);
  });

const finished = (tx: Tx, { mark, reminder }: Notice): Step<void> =>
  reminder ? Effect.void : later(tx, { mark, reminder: true }, tx.hub.settings.timings.remindAfterMs);

/** It leaves the lane while it waits, so a mark that the receiver cannot take silences no other. */
const again = (tx: Tx, notice: Notice): Step<void> => {
  const failures = (notice.failures ?? 0) + 1;
  const waitMs = backoffMs(failures, { firstMs: tx.hub.settings.timings.retryBaseMs, longestMs: longestRetryMs });
  return later(tx, { ...notice, failures }, waitMs);
};

/** No receiver can be asked. Silence costs more than a copy, so it goes once more under the same id, and only once. */
const doubted = (tx: Tx, notice: Notice): Step<void> =>
  notice.doubted ? finished(tx, notice) : again(tx, { ...notice, doubted: true });

const after = { refused: finished, retry: again, unknown: doubted };

/** A receiver that asks for a pause gets it from the whole lane. */
const failed = (notice: Notice, { outcome, message, retryAfterMs }: NotifyError): Effect.Effect<Result> =>
  Effect.as(
    Effect.logError(`Could not notify of mark ${notice.mark}. ${message}`),
    outcome === "retry" && retryAfterMs !== undefined
      ? { outcome, why: message, afterMs: retryAfterMs }
      : { outcome: "done", settle: (tx) => after[outcome](tx, notice) },
  );

const attempt = (tx: Tx, { notice }: Work): Step<Plan> =>
  Effect.map(openMark(tx, notice.mark), (mark): Plan => {
    const { notifier } = tx.hub;
    if (!mark) return { action: "discard" };
    if (!notifier) return { action: "wait" };
    const { reminder } = notice;
    const id = `${mark.key}-${mark.since}${reminder ? "-reminder" : ""}`;
    const notify = Effect.suspend(() => notifier.notify({ id, reminder, mark }));
    const done: Result = { outcome: "done", settle: (next) => finished(next, notice) };
    return { action: "send", io: Effect.catch(Effect.as(notify, done), (error) => failed(notice, error)) };
  });

export const notificationKind: Kind<Work> = {
  attempt,
  reconcile: (tx, { notice }) => Effect.as(doubted(tx, notice), { action: "discard" }),
  fenced: false,
};

const comeDue = (tx: Tx, { notice }: Work): Step<Plan> =>
  Effect.as(
    Effect.sync(() => queueNotice(tx, notice)),
    { action: "discard" },
  );

export const reminderKind: Kind<Work> = { attempt: comeDue, reconcile: comeDue, fenced: true };
