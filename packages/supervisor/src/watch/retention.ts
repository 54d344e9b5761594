/** Deleting the events of runs that ended long ago. A run leaves the index with its last event, so none is seen twice. */
import * as Effect from "effect/Effect";
import { type Hub, Instance } from "../instance.ts";
import type { Change, Stored } from "../ports/store.ts";
import type { Run } from "../store/documents.ts";
import type { Step, UseCase } from "../store/transaction.ts";

const eventsPerBatch = 500;
const batchesPerSweep = 200;

/** The log refuses a repeat by its key, `run/source/seq`. Once that is deleted, this must. */
export const wasPruned = (run: Run, source: string, seq: number): boolean =>
  run.pruned?.upTo.some((newest) => newest.source === source && seq <= newest.seq) ?? false;

const prunedWith = (run: Run, events: ReadonlyArray<{ readonly key: string }>): Run["pruned"] => {
  const newest = new Map(run.pruned?.upTo.map(({ source, seq }) => [source, seq]));
  for (const { key } of events) {
    const [, source = "", seq] = key.split("/");
    if (seq !== undefined) newest.set(source, Math.max(Number(seq), newest.get(source) ?? 0));
  }
  return {
    events: events.length < eventsPerBatch ? run.logged : (run.pruned?.events ?? 0) + events.length,
    upTo: Array.from(newest, ([source, seq]) => ({ source, seq })),
  };
};

/** The run is written with its deletes, so one that reopened meanwhile is a conflict and keeps its events. */
const pruneBatch = ({ store }: Hub, { key, version, document: run }: Stored<Run>): Step<void> =>
  Effect.flatMap(store.scan("events", "byRun", { match: run.id, limit: eventsPerBatch }), (events) =>
    store
      .commit([
        { op: "put", collection: "runs", key, version, document: { ...run, pruned: prunedWith(run, events) } },
        ...events.map(({ key, version }): Change => ({ op: "delete", collection: "events", key, version })),
      ])
      .pipe(Effect.catchTag("Conflict", () => Effect.void)),
  );

export const pruneEvents: UseCase<void> = Effect.gen(function* () {
  const hub = yield* Instance;
  const upTo = (yield* hub.store.now) - hub.settings.timings.keepEventsMs;
  for (let batch = 0; batch < batchesPerSweep; batch++) {
    const [oldest] = yield* hub.store.scan("runs", "unpruned", { upTo, limit: 1 });
    if (!oldest) return;
    yield* pruneBatch(hub, oldest);
  }
});
