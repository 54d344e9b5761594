/** When a hub with no timers must next be woken. The host has one alarm, which is kept at the earliest such time. */
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import type * as Scope from "effect/Scope";
import { ThisHub } from "../kernel/hub.ts";
import type { Steps, UseCase } from "../kernel/transaction.ts";
import type { Alarm } from "../ports/alarm.ts";
import { fail } from "../ports/failures.ts";

export interface WakeUps {
  /** Brings the alarm forward to this long from now, unless it rings by then. */
  readonly within: (ms: number) => Effect.Effect<void>;
  /** For a change that may call for a mark. Changes that come together share one sweep. */
  readonly soon: () => void;
  /** For work that marks are stored after, whose changes therefore need no sweep of their own. */
  readonly quietly: (work: UseCase<void>) => UseCase<void>;
  /** Sweeps, and sets the alarm for whatever is due next. */
  readonly ring: (sweep: UseCase<void>) => UseCase<void>;
}

const soonMs = 1_000;

/** Verdicts change with time alone, so whatever is open is swept as often as a hub with timers sweeps it. */
const nextDue = Effect.fnUntraced(function* ({ store, settings }: ThisHub["Service"]): Steps<number> {
  const nextSweep = (yield* store.now) + settings.timings.sweepEveryMs;
  const one = { limit: 1 };
  const open = [
    yield* store.scan("runs", "open", one),
    yield* store.scan("messages", "unsettled", one),
    yield* store.scan("filings", "unfiled", one),
  ];
  const rows = yield* store.scan("outbox", "all");
  const [oldest] = yield* store.scan("runs", "unpruned", one);
  const pruneAt = oldest
    ? (oldest.document.facts.endedAt ?? oldest.document.createdAt) + settings.timings.keepEventsMs
    : Infinity;
  const earliest = rows.reduce((at, { document }) => Math.min(at, document.dueAt), pruneAt);
  return open.some((found) => found.length > 0) ? nextSweep : Math.max(nextSweep, earliest);
});

export const makeWakeUps = Effect.fnUntraced(function* (
  alarm: Alarm["Service"],
): Effect.fn.Return<WakeUps, never, ThisHub | Scope.Scope> {
  const hub = yield* ThisHub;
  const fork = yield* FiberSet.makeRuntime<never>();
  let ringsAt = Infinity;
  let quiet = 0;

  const setBy = (at: number): UseCase<void> =>
    hub.inTurn(
      "alarm",
      Effect.gen(function* () {
        if (at >= ringsAt) return;
        const refused = ({ message }: { readonly message: string }) =>
          fail("unavailable", `Could not set the alarm: ${message}`);
        yield* Effect.mapError(alarm.set(at), refused);
        ringsAt = at;
      }),
    );

  const within = (ms: number): Effect.Effect<void> =>
    hub.now.pipe(
      Effect.flatMap((now) => setBy(now + ms)),
      Effect.catch(({ message }) => Effect.logError(message)),
      Effect.provideService(ThisHub, hub),
    );

  return {
    within,
    soon: () => {
      if (quiet === 0) fork(within(Math.min(soonMs, hub.settings.timings.sweepEveryMs)));
    },
    quietly: (work) =>
      Effect.acquireUseRelease(
        Effect.sync(() => quiet++),
        () => work,
        () => Effect.sync(() => quiet--),
      ),
    ring: Effect.fnUntraced(function* (sweep) {
      ringsAt = Infinity;
      const next = yield* Effect.andThen(sweep, nextDue(hub)).pipe(
        Effect.onError(() => within(hub.settings.timings.sweepEveryMs)),
      );
      yield* setBy(next);
    }),
  };
});
