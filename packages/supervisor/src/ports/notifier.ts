import type { StoredMark } from "@runwarden/work-report/plain/overview";
import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";

export interface Notification {
  /** The same each time that this notification is tried, so a receiver can drop a copy. */
  readonly id: string;
  /** True for the one repeat of a mark that nobody answered. */
  readonly reminder: boolean;
  readonly mark: StoredMark;
}

export class NotifyError extends Data.TaggedError("NotifyError")<{
  /** `refused`: trying again will not help. `retry`: nobody was told. `unknown`: somebody may have been. */
  readonly outcome: "refused" | "retry" | "unknown";
  readonly message: string;
  readonly retryAfterMs?: number | undefined;
}> {}

/** Tells a person of a mark. It must give up in bounded time, because notifications go one by one. */
export class Notifier extends Context.Service<
  Notifier,
  { readonly notify: (notification: Notification) => Effect.Effect<void, NotifyError> }
>()("@runwarden/supervisor/Notifier") {}
