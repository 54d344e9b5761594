import { createWarden } from "@runwarden/hub";
import { expect, it, onTestFinished } from "vitest";
import { makeProcessWatch } from "../src/run/process-watch.ts";

/** One look every 10 s. */
function looks(streams = false) {
  const watch = makeProcessWatch(streams, 0);
  let now = 0;
  const look = (state) => {
    now += 10_000;
    return watch.looked(state, now);
  };
  return (state, times = 1) => Array(times).fill(state).flatMap(look);
}

it("needs a person once a command has been blocked on its input for a minute, and no longer when it goes on", async () => {
  const warden = await createWarden({ db: ":memory:" });
  onTestFinished(() => warden.close());
  let seq = 0;
  const marksAfter = async (events) => {
    for (const event of events) await warden.report({ run: "r", source: "r", seq: ++seq, event });
    return (await warden.status()).marks;
  };
  const look = looks();
  expect(await marksAfter([...look("io"), ...look("waiting-for-input", 6)])).toEqual([]);
  expect(await marksAfter(look("waiting-for-input"))).toMatchObject([
    { cause: "person", action: "dismiss", message: expect.stringContaining("blocked on its input") },
  ]);
  expect((await warden.status()).questions).toEqual([]);
  expect(look("waiting-for-input", 20)).toEqual([]);
  expect(await marksAfter(look("asleep"))).toEqual([]);
});

it("counts the minute anew after each answer", () => {
  const look = looks();
  const events = [1, 2, 3].flatMap(() => [...look("waiting-for-input", 5), ...look("io")]);
  expect(events.map(({ type }) => type)).not.toContain("parked");
});

it("takes printing for activity only where no engine's events say better", () => {
  expect(looks()("computing", 2)).toEqual([{ type: "activity" }, { type: "activity" }]);
  expect(looks(true)("io", 6)).toEqual([{ type: "processes", state: "io" }]);
  expect(looks()("unknown", 100)).toEqual([]);
});
