import { createWarden, layerHub } from "@runwarden/hub";
import { CurrentRunPolicy, runHealth } from "@runwarden/run-health";
import * as Sqlite from "@runwarden/store/sqlite";
import { owner, Runners, Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as TestClock from "effect/testing/TestClock";
import { expect, it } from "vitest";
import { started } from "./fixture.ts";

const strict = Layer.succeed(CurrentRunPolicy, { stalledAfterMs: 2_000 });

/** The hub's verdict and the host's own, on a run that has been silent for three seconds. */
const verdicts = (options) =>
  Effect.gen(function* () {
    const { call } = yield* Supervisor;
    yield* call("report", owner, { events: [started] });
    yield* TestClock.adjust(3_000);
    const { card, facts } = yield* call("getRun", owner, { run: started.run });
    return { hub: card.health, host: (yield* runHealth(facts)).health };
  }).pipe(
    Effect.provide(Layer.provide(layerHub(options), [Sqlite.layer({ path: ":memory:" }), Runners.layerNone])),
    (program) => Effect.andThen(TestClock.setTime(Date.UTC(2030, 0, 1)), program),
    Effect.provide([strict, TestClock.layer()]),
    Effect.runPromise,
  );

it.each([{}, { policy: { longQuietMs: 60_000 } }])(
  "gives the verdict of its host's policy, with %j",
  async (options) => {
    expect(await verdicts(options)).toEqual({ hub: "stalled", host: "stalled" });
  },
);

it("puts its own option on top of its host's policy", async () => {
  expect(await verdicts({ policy: { stalledAfterMs: 60_000 } })).toEqual({ hub: "working", host: "stalled" });
});

it("lets a warden read a policy that comes with its Store", async () => {
  await using warden = await createWarden({ db: Layer.merge(Sqlite.layer({ path: ":memory:" }), strict) });
  expect(await warden.report(started)).toMatchObject({ heartbeatEveryMs: 500 });
});
