// The hub as an Effect Layer, on ports of your own. This Store wraps ours, to count what is written.
import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { layerHub } from "runwarden";
import * as Sqlite from "runwarden/store/sqlite";
import { owner, Runners, Store, Supervisor } from "runwarden/supervisor";

const written = new Set<string>();

const AuditedStore = Layer.effect(
  Store,
  Effect.gen(function* () {
    const store = yield* Store;
    return Store.of({
      ...store,
      commit: (changes, scans) =>
        Effect.map(store.commit(changes, scans), () => {
          for (const change of changes) written.add(change.collection);
        }),
    });
  }),
).pipe(Layer.provide(Sqlite.layer({ path: ":memory:" })));

const HubLayer = layerHub({ policy: { stalledAfterMs: 10 * 60_000 } }).pipe(
  Layer.provide([AuditedStore, Runners.layerNone]),
);

const program = Effect.gen(function* () {
  const supervisor = yield* Supervisor;
  yield* supervisor.call("report", owner, {
    events: [{ run: "nightly", source: "cron", seq: 1, event: { type: "started" } }],
  });
  const { card } = yield* supervisor.call("getRun", owner, { run: "nightly" });
  yield* Console.log(`${card.id} is ${card.health}. ${card.report}`);
  yield* Console.log(`Written: ${[...written].sort().join(", ")}`);
});

await Effect.runPromise(Effect.provide(program, HubLayer));
