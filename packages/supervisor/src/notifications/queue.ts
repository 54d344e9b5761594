/** Notifications share one lane, since they share one receiver. One that is not due waits in a lane of its own. */
import * as Effect from "effect/Effect";
import { putRow, removeRow } from "../outbox/rows.ts";
import type { Notice, OutboxWork } from "../store/documents.ts";
import type { Step, Tx } from "../store/transaction.ts";

const notificationRow = (mark: string): string => `notifications/${mark}`;

const reminderRow = (mark: string): string => `reminder:${mark}/`;

const replaceRow = (tx: Tx, id: string, work: OutboxWork, dueAt?: number): Step<void> =>
  Effect.map(tx.get("outbox", id), () => putRow(tx, id, work, dueAt));

export const queueNotice = (tx: Tx, notice: Notice): Step<void> =>
  replaceRow(tx, notificationRow(notice.mark), { kind: "notification", notice });

export const deferNotice = (tx: Tx, notice: Notice, forMs: number): Step<void> =>
  replaceRow(tx, reminderRow(notice.mark), { kind: "reminder", notice }, tx.now + forMs);

export const cancelNotices = (tx: Tx, mark: string): Step<void> =>
  Effect.andThen(removeRow(tx, notificationRow(mark)), removeRow(tx, reminderRow(mark)));
