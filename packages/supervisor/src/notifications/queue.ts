/** Notifications share one lane, since they share one receiver. A reminder waits for its time in a lane of its own. */
import * as Effect from "effect/Effect";
import { putRow, removeRow } from "../outbox/rows.ts";
import type { OutboxWork } from "../store/documents.ts";
import type { Step, Tx } from "../store/transaction.ts";

export type NotificationWork = Extract<OutboxWork, { kind: "notification" }>;

const notificationRow = (mark: string, reminder: boolean): string => `notifications/${mark}${reminder ? "/again" : ""}`;

const reminderRow = (mark: string): string => `reminder:${mark}/`;

const replaceRow = (tx: Tx, id: string, work: OutboxWork, dueAt?: number): Step<void> =>
  Effect.map(tx.get("outbox", id), () => putRow(tx, id, work, dueAt));

export const queueNotification = (tx: Tx, work: Omit<NotificationWork, "kind">): Step<void> =>
  replaceRow(tx, notificationRow(work.mark, work.reminder), { ...work, kind: "notification" });

export const queueReminder = (tx: Tx, mark: string): Step<void> =>
  replaceRow(tx, reminderRow(mark), { kind: "reminder", mark }, tx.now + tx.hub.settings.timings.remindAfterMs);

export const cancelNotifications = (tx: Tx, mark: string): Step<void> =>
  Effect.forEach(
    [notificationRow(mark, false), notificationRow(mark, true), reminderRow(mark)],
    (id) => removeRow(tx, id),
    { discard: true },
  );
