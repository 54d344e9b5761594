import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { layerHub } from "@runwarden/hub";
import * as Sqlite from "@runwarden/store/sqlite";
import { owner, Runners, Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as TestClock from "effect/testing/TestClock";
import { expect, it } from "vitest";
import { scratch } from "./fixture.ts";

const minute = 60_000;
const day = 24 * 60 * minute;
const beatMs = minute / 2;

const bytesOf = (path) => {
  using db = new DatabaseSync(path, { readOnly: true });
  return db.prepare("SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size").get().bytes;
};

it("grows by under 10 kB in a day of an idle open run, whose timeline still shows its one silence", async () => {
  const path = join(scratch(), "hub.db");
  const start = Date.UTC(2030, 0, 1);
  const silence = { from: day / 2, to: day / 2 + 20 * minute };
  const program = Effect.gen(function* () {
    const { call } = yield* Supervisor;
    let seq = 0;
    const report = (event) => call("report", owner, { events: [{ run: "r", source: "r", seq: ++seq, event }] });
    yield* report({ type: "started" });
    const before = bytesOf(path);
    for (let at = beatMs; at <= day; at += beatMs) {
      yield* TestClock.adjust(beatMs);
      if (at > silence.from && at < silence.to) continue;
      yield* report({ type: "heartbeat" });
      // As `runwarden run` does for a command that sleeps.
      if (at % (5 * minute) === 0) yield* report({ type: "processes", state: "sleeping" });
    }
    return { grown: bytesOf(path) - before, ...(yield* call("getRunTimeline", owner, { run: "r" })) };
  });
  const { grown, stretches } = await program.pipe(
    Effect.provide(
      Layer.provide(layerHub({ timings: { leaseEveryMs: 10 * minute } }), [Sqlite.layer({ path }), Runners.layerNone]),
    ),
    (hosted) => Effect.andThen(TestClock.setTime(start), hosted),
    Effect.provide(TestClock.layer()),
    Effect.runPromise,
  );
  expect(grown).toBeLessThan(10_000);
  expect(stretches.map(({ health, to }) => [health, to - start])).toEqual([
    ["working", silence.from + 15 * minute + 1],
    ["stalled", silence.to],
    ["working", day],
  ]);
});
