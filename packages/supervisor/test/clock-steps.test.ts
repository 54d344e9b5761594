import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { hour, minute, startWorld } from "./fixture.ts";

/** Timers keep their pace when a wall clock is set, so only the time that the Store tells is wrong. */
const startOnSettableClock = async () => {
  const clock = { fastByMs: 0 };
  const wrap = (store) => ({ ...store, now: Effect.map(store.now, (now) => now + clock.fastByMs) });
  const world = await startWorld({ timings: { leaseEveryMs: 5 * minute } }, wrap);
  const beat = async (minutes) => {
    await world.pass(minutes * minute);
    await world.report("r", { type: "heartbeat" });
  };
  await world.report("r", { type: "started" });
  for (const minutes of [10, 10]) await beat(minutes);
  return { world, clock, beat };
};

describe("a hub whose clock is an hour fast for 3 s", () => {
  const afterBlip = async () => {
    const { world, clock, beat } = await startOnSettableClock();
    clock.fastByMs = hour;
    await world.sweep();
    await beat(0.05);
    clock.fastByMs = 0;
    await beat(0.5);
    return { world, beat };
  };

  it("keeps a heartbeating run working, through that hour and beyond", async () => {
    const { world, beat } = await afterBlip();
    for (let round = 0; round < 8; round++) {
      await world.sweep();
      expect([await world.card("r"), await world.marks()]).toMatchObject([{ health: "working" }, []]);
      await beat(10);
    }
    const { stretches } = await world.call("getRunTimeline", { run: "r" });
    expect(stretches.filter(({ health }) => health === "stalled")).toEqual([]);
  });

  it("finds a run that then dies stalled on time", async () => {
    const { world } = await afterBlip();
    await world.pass(15 * minute);
    expect(await world.card("r")).toMatchObject({ health: "working" });
    await world.pass(1);
    expect(await world.card("r")).toMatchObject({ health: "stalled", reason: "silent" });
    for (let passed = 16; passed < 90; passed += 5) {
      await world.pass(5 * minute);
      expect(await world.card("r")).toMatchObject({ health: "stalled" });
    }
  });
});

it("judges a run by the new time once the clock is set back, and logs that it was", async () => {
  const { world, clock } = await startOnSettableClock();
  clock.fastByMs = -hour;
  expect(await world.card("r")).toMatchObject({ health: "working", needsYou: false });
  expect((await world.call("getRunLog", { run: "r" })).events.at(-1)).toMatchObject({ type: "clock_set_back" });
  await world.pass(21 * minute);
  expect(await world.card("r")).toMatchObject({ health: "stalled", reason: "silent" });
});

it("is not misled by a heartbeat that arrives late, or twice", async () => {
  const { world } = await startOnSettableClock();
  for (const _ of [1, 2]) await world.report("r", { type: "heartbeat" }, { ageMs: 19 * minute });
  expect((await world.card("r")).report).toContain("last sign of life 0 s ago");
});
