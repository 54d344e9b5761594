/** Deleting the events and answers of runs that ended long ago. A run leaves the index with its last event, so none is seen twice. */
import type { Run } from "@runwarden/agent-work";
import * as Effect from "effect/Effect";
import { ThisHub } from "../kernel/hub.ts";
import type { Steps, UseCase } from "../kernel/transaction.ts";
import type { Change, Stored } from "../ports/store.ts";

const eventsPerBatch = 500;
const batchesPerSweep = 200;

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
const pruneBatch = Effect.fnUntraced(function* (
  { store }: ThisHub["Service"],
  { key, version, document: run }: Stored<Run>,
): Steps<void> {
  const events = yield* store.scan("events", "byRun", { match: run.id, limit: eventsPerBatch });
  const result = yield* store.get("results", run.id);
  const changes: Array<Change> = [
    { op: "put", collection: "runs", key, version, document: { ...run, pruned: prunedWith(run, events) } },
    ...events.map(({ key, version }): Change => ({ op: "delete", collection: "events", key, version })),
  ];
  if (result) changes.push({ op: "delete", collection: "results", key, version: result.version });
  yield* Effect.catchTag(store.commit(changes), "Conflict", () => Effect.void);
});

export const pruneEvents: UseCase<void> = Effect.gen(function* () {
  const hub = yield* ThisHub;
  const upTo = (yield* hub.store.now) - hub.settings.timings.keepEventsMs;
  for (let batch = 0; batch < batchesPerSweep; batch++) {
    const [oldest] = yield* hub.store.scan("runs", "unpruned", { upTo, limit: 1 });
    if (!oldest) return;
    yield* pruneBatch(hub, oldest);
  }
});
