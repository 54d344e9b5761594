/**
 * How hubs hear of each other's commits. Each notice says how it moved the counter, so a gap between notices, or a
 * counter that a poll finds ahead of them, shows that one was missed. Then anything may have changed.
 */
import type { Changed } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Queue from "effect/Queue";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import type { SqlError } from "effect/sql/SqlError";
import type { Statement } from "../sql/database.ts";
import { collectionNames } from "../sql/records.ts";
import type { Watchers } from "../sql/watchers.ts";
import type { Notice } from "../sql/write-batch.ts";
import type { Postgres } from "./connection.ts";

const channel = "runwarden";
const mostPayloadBytes = 7999;
const everything: ReadonlyArray<Changed> = collectionNames.map((collection) => ({ collection }));

const decode = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Struct({
      from: Schema.Int,
      to: Schema.Int,
      changed: Schema.Array(
        Schema.Struct({ collection: Schema.Literals(collectionNames), key: Schema.optionalKey(Schema.String) }),
      ),
    }),
  ),
);

/** A notice that is too long for PostgreSQL drops its keys, starting with the collection that has most. */
export const announce = ({ from, to, changed }: Notice): Statement => {
  const payload = JSON.stringify({ from, to, changed });
  if (Buffer.byteLength(payload) <= mostPayloadBytes) return [`SELECT 1 FROM pg_notify('${channel}', $1)`, [payload]];
  const keyed = (name: string): number => changed.filter((one) => one.collection === name && "key" in one).length;
  const collection = collectionNames.reduce((most, name) => (keyed(name) > keyed(most) ? name : most));
  return announce({ from, to, changed: [{ collection }, ...changed.filter((one) => one.collection !== collection)] });
};

/** Tells of every hub's commits until the scope closes. Gives a function by which to tell of this hub's own at once. */
export const follow = Effect.fnUntraced(function* (
  database: Postgres,
  tell: Watchers["tell"],
): Effect.fn.Return<(own: Notice) => Effect.Effect<void>, SqlError, Scope.Scope> {
  const readCounter = Effect.map(database.read(["SELECT counter FROM runwarden_store", []]), ([row]) =>
    Number(row?.counter),
  );
  /** Opens once listening has begun, or has failed to. */
  const tried = yield* Latch.make();
  /** Opens when a poll finds that the listening connection has missed a notice, so that it is made again. */
  const deaf = yield* Latch.make();
  /** Everything up to this count has been told. */
  let told = yield* readCounter;
  /** What the last poll found, whose notices have since had time to arrive. */
  let due = told;

  const hear = ({ from, to, changed }: Notice): Effect.Effect<void> => {
    if (to <= told) return Effect.void;
    const missedSome = from > told;
    told = to;
    return tell(missedSome ? everything : changed);
  };

  const listen = Effect.gen(function* () {
    const notifications = yield* database.listen(channel);
    yield* tried.open;
    for (;;) {
      const notice = decode((yield* Queue.take(notifications)).payload);
      if (notice._tag === "Some") yield* hear(notice.value);
    }
  });

  const poll = Effect.gen(function* () {
    const toldBefore = told;
    const counter = yield* readCounter;
    const wasRestored = counter < toldBefore;
    const missedSome = due > told;
    due = counter;
    if (!missedSome && !wasRestored) return;
    told = wasRestored ? counter : Math.max(told, counter);
    yield* Effect.andThen(tell(everything), deaf.open);
  });

  yield* Effect.andThen(deaf.close, Effect.raceFirst(Effect.scoped(listen), deaf.await)).pipe(
    Effect.ignore,
    Effect.andThen(tried.open),
    Effect.andThen(Effect.sleep("250 millis")),
    Effect.forever,
    Effect.forkScoped,
  );
  yield* Effect.ignore(poll).pipe(Effect.delay("1 second"), Effect.forever, Effect.forkScoped);
  yield* Effect.timeoutOption(tried.await, "5 seconds");

  // Other hubs' notices may still be on their way, so one's own, when ahead of them, proves no gap.
  return (own) => (own.from > told ? tell(own.changed) : hear(own));
});
