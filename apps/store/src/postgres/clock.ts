import type { StoreError } from "@runwarden/supervisor";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { type Database, failedTo } from "../sql/database.ts";

const sampleEveryMs = 5000;
const sql = "SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS DOUBLE PRECISION) AS now";

/** The database's time, as an offset from this process's monotonic clock. It fails if a due sample cannot be taken. */
export const databaseClock = Effect.fnUntraced(function* (
  database: Database,
): Effect.fn.Return<Effect.Effect<number, StoreError>> {
  const clock = yield* Clock.Clock;
  const monotonic = (): number => Number(clock.monotonicTimeNanosUnsafe()) / 1e6;
  let offset = -Infinity;
  let sampled = { monotonic: -Infinity, wall: -Infinity };

  const sample = Effect.gen(function* () {
    const sent = monotonic();
    const [row] = yield* Effect.mapError(database.read([sql, []]), failedTo(`read the time from ${database.name}`));
    const now = Number(row?.now);
    sampled = { monotonic: monotonic(), wall: clock.currentTimeMillisUnsafe() };
    // The server looked between sending and receiving. Moving only into that range makes a slow answer harmless.
    offset = Math.min(Math.max(offset, now - sampled.monotonic), now - sent);
  });

  /** The wall clock is asked too, because the monotonic one stands still while the machine sleeps. */
  const isFresh = (): boolean =>
    monotonic() - sampled.monotonic < sampleEveryMs &&
    Math.abs(clock.currentTimeMillisUnsafe() - sampled.wall) < sampleEveryMs;
  const estimate = Effect.sync(() => Math.floor(monotonic() + offset));
  return Effect.suspend(() => (isFresh() ? estimate : Effect.andThen(sample, estimate)));
});
