/** The outbox's kinds for telling a person of a mark: once, and once more if it is still open after a while. */
import * as Effect from "effect/Effect";
import type { Kind, Plan, Result } from "../outbox/kind.ts";
import type { NotifyError } from "../ports/notifier.ts";
import type { Mark, OutboxWork } from "../store/documents.ts";
import type { Step, Tx } from "../store/transaction.ts";
import { type NotificationWork, queueNotification, queueReminder } from "./queue.ts";

const openMark = (tx: Tx, key: string): Step<Mark | undefined> =>
  Effect.map(tx.get("marks", key), (mark) => (mark?.dismissedAt === null ? mark : undefined));

const afterwards = (tx: Tx, work: NotificationWork): Step<void> =>
  Effect.flatMap(openMark(tx, work.mark), (mark) =>
    mark && !work.reminder ? queueReminder(tx, work.mark) : Effect.void,
  );

const attempt = (tx: Tx, work: NotificationWork): Step<Plan> =>
  Effect.map(openMark(tx, work.mark), (mark): Plan => {
    const { notifier } = tx.hub;
    if (!mark) return { action: "drop" };
    if (!notifier) return { action: "wait" };
    const done: Result = { outcome: "done", settle: (later) => afterwards(later, work) };
    const failed = ({ outcome, message, retryAfterMs }: NotifyError): Effect.Effect<Result> =>
      Effect.as(
        Effect.logError(`Could not notify of mark ${mark.key}. ${message}`),
        outcome === "refused" ? done : { outcome, why: message, afterMs: retryAfterMs },
      );
    const id = `${mark.key}-${mark.since}${work.reminder ? "-reminder" : ""}`;
    const notify = Effect.suspend(() => notifier.notify({ id, reminder: work.reminder, mark }));
    return { action: "send", io: Effect.catch(Effect.as(notify, done), failed) };
  });

/** No receiver can be asked. Silence costs more than a copy, so it goes once more under the same id, and only once. */
const reconcile = (tx: Tx, work: NotificationWork): Step<Plan> =>
  work.doubted
    ? Effect.as(afterwards(tx, work), { action: "drop" })
    : Effect.succeed({
        action: "send",
        io: Effect.succeed({
          outcome: "done",
          settle: (later) => queueNotification(later, { ...work, doubted: true }),
        }),
      });

export const notificationKind: Kind<NotificationWork> = { attempt, reconcile, fenced: false };

type ReminderWork = Extract<OutboxWork, { kind: "reminder" }>;

const remind = (tx: Tx, { mark }: ReminderWork): Step<Plan> =>
  Effect.as(queueNotification(tx, { mark, reminder: true }), { action: "drop" });

export const reminderKind: Kind<ReminderWork> = { attempt: remind, reconcile: remind, fenced: true };
