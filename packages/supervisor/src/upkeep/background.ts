/** What a hub does unasked: it keeps its lease, sweeps, dispatches the outbox and stores marks. */
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Metric from "effect/Metric";
import type * as Scope from "effect/Scope";
import type { Dispatcher } from "../kernel/dispatcher.ts";
import { ThisHub } from "../kernel/hub.ts";
import type { UseCase } from "../kernel/transaction.ts";
import { storeEpisodes } from "../marks/episodes.ts";
import type { Collection } from "../ports/collections.ts";
import type { Failure } from "../ports/failures.ts";
import type { Changed, StoreError } from "../ports/store.ts";
import { inboxLane } from "../work/rows.ts";
import type { Presence } from "./presence.ts";
import { reconcileRestore } from "./restore.ts";
import { pruneEvents } from "./retention.ts";
import { sweep } from "./sweeper.ts";
import type { WakeUps } from "./wake-ups.ts";

const markCauses: ReadonlySet<Collection> = new Set(["runs", "messages", "outbox", "filings", "claims", "usage"]);

/** The reconciler rests this many times as long as it worked, so its share of a busy hub is bounded. */
const restFactor = 30;
const shortestRestMs = 200;

const sweepTime = Metric.timer("runwarden_sweep_duration_milliseconds", {
  description: "How long a sweep took.",
  boundaries: [1, 10, 100, 1_000, 10_000, 60_000],
});

const keepGoing = (job: string, round: UseCase<unknown>): Effect.Effect<unknown, never, ThisHub | Scope.Scope> =>
  round.pipe(
    Effect.catchCause((cause) => Effect.andThen(Effect.logWarning(`Could not ${job}`, cause), Effect.sleep(1_000))),
    Effect.forever,
    Effect.forkScoped,
  );

/** Resolves to one full sweep, for a caller that will not wait for the next. With `wakeUps`, it starts no timer. */
export const startBackground = (
  presence: Presence,
  dispatcher: Dispatcher["Service"],
  wakeUps: WakeUps | undefined,
): Effect.Effect<UseCase<void>, Failure | StoreError, ThisHub | Scope.Scope> =>
  Effect.gen(function* () {
    const { store, settings, connections } = yield* ThisHub;
    const marksDue = Latch.makeUnsafe();
    const rescanDue = Latch.makeUnsafe(wakeUps === undefined);

    const onMarkCause = wakeUps?.soon ?? (() => marksDue.openUnsafe());
    const onChange = ({ collection, key }: Changed): void => {
      if (markCauses.has(collection)) onMarkCause();
      if (collection === "outbox" || collection === "claims") {
        if (key === undefined) rescanDue.openUnsafe();
        else if (collection === "outbox") dispatcher.rowChanged(key);
        else dispatcher.hurry(inboxLane(key));
      } else if (collection === "runners" && key !== undefined) {
        connections.get(key)?.recheck();
      } else if (collection === "runners" || collection === "tokens") {
        for (const connection of connections.values())
          if ((key ?? connection.token) === connection.token) connection.recheck();
      }
    };

    yield* reconcileRestore();
    yield* presence.renew;
    yield* Effect.addFinalizer(() => Effect.ignore(presence.leave));
    yield* store.watch((changed) => changed.forEach(onChange));

    const sweepRecords = wakeUps?.quietly(sweep(presence.observed)) ?? sweep(presence.observed);
    const sweepAll = Effect.all([sweepRecords, dispatcher.wakeAll, presence.observed, storeEpisodes(), pruneEvents], {
      discard: true,
    }).pipe(Effect.trackDuration(sweepTime));
    yield* keepGoing("scan the outbox", Effect.all([rescanDue.await, rescanDue.close, dispatcher.wakeAll]));
    if (wakeUps) {
      // The last hub may have died between a commit and its alarm.
      wakeUps.soon();
      // The host may sleep as soon as the sweep resolves, so what it queued is sent first.
      const sent = Effect.timeoutOption(dispatcher.idle, settings.timings.commandTimeoutMs);
      return wakeUps.ring(Effect.all([sweepAll, sent], { discard: true }));
    }

    yield* keepGoing("renew the hub's lease", Effect.delay(presence.renew, settings.timings.leaseEveryMs));
    yield* keepGoing("sweep", Effect.andThen(sweepAll, Effect.sleep(settings.timings.sweepEveryMs)));
    yield* keepGoing(
      "store marks",
      Effect.gen(function* () {
        yield* Effect.all([marksDue.await, marksDue.close, presence.observed]);
        const began = yield* Clock.currentTimeMillis;
        yield* storeEpisodes();
        const worked = (yield* Clock.currentTimeMillis) - began;
        yield* Effect.sleep(Math.min(Math.max(shortestRestMs, worked * restFactor), settings.timings.sweepEveryMs));
      }),
    );
    return sweepAll;
  });
