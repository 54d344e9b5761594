import { Alarm, Notifier, NotifyError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { expect, it } from "vitest";
import { hour, minute, startWorld } from "./fixture.ts";

/** A host with one alarm. `sleep` passes time, and sweeps whenever the alarm rings. */
const startSleeper = async (notify = (_): Effect.Effect<void, NotifyError> => Effect.void, wrap = undefined) => {
  const host = { at: undefined, refuses: false, rings: 0, told: [] };
  const set = (at) =>
    host.refuses ? Effect.fail({ message: "no room" }) : Effect.sync(() => void Object.assign(host, { at }));
  const tell = (notice) => Effect.tap(notify(notice), () => Effect.sync(() => host.told.push(notice)));
  const ports = Layer.merge(Layer.succeed(Alarm, { set }), Layer.succeed(Notifier, { notify: tell }));
  const world = await startWorld({ ports, timings: { sweepEveryMs: minute, leaseEveryMs: 5_000 } }, wrap);
  const sleep = async (ms) => {
    const until = (await world.now()) + ms;
    while (host.at <= until) {
      await world.pass(Math.max(0, host.at - (await world.now())));
      Object.assign(host, { at: undefined, rings: host.rings + 1 });
      await world.sweep();
    }
    await world.pass(until - (await world.now()));
  };
  return { ...world, host, sleep };
};

it("touches nothing between calls, and takes neither that time nor a restart for a gap", async () => {
  let commits = 0;
  const world = await startSleeper(undefined, (store) => ({
    ...store,
    commit: (...args) => {
      commits++;
      return store.commit(...args);
    },
  }));
  await world.report("deploy", { type: "started" });
  const before = commits;
  await world.pass(10 * minute);
  expect(commits).toBe(before);
  await world.stop();
  await world.pass(10 * minute);
  await world.start();
  expect(await world.card("deploy")).toMatchObject({ health: "stalled", reason: "silent" });
  expect(world.host.told).toEqual([]);
  await world.sweep();
  expect(world.host.told).toMatchObject([{ mark: { subject: { id: "deploy" } } }]);
});

it("tells of a stall within a sweep of its limit, and reminds, by the alarm alone", async () => {
  const world = await startSleeper();
  await world.sleep(minute);
  expect(world.host.at).toBeUndefined();
  await world.report("deploy", { type: "started" });
  await world.sleep(15 * minute);
  expect(world.host.told).toEqual([]);
  await world.sleep(minute);
  expect(world.host.told).toHaveLength(1);
  await world.sleep(hour);
  expect(world.host.told.map(({ reminder }) => reminder)).toEqual([false, true]);
  expect(world.host.rings).toBeLessThan(90);
});

it("with nothing open, wakes only to delete old events, and then never", async () => {
  const world = await startSleeper();
  await world.report("deploy", { type: "started" });
  await world.report("deploy", { type: "ended", status: "completed" });
  const endedAt = await world.now();
  await world.sleep(minute);
  expect(world.host.at).toBe(endedAt + 30 * 24 * hour);
  await world.sleep(31 * 24 * hour);
  expect(await world.run(world.store.scan("events", "byRun", { match: "deploy" }))).toEqual([]);
  expect(world.host.at).toBeUndefined();
});

it("tries a notification again when its backoff is over, and not by a timer", async () => {
  let tries = 0;
  const busy = new NotifyError({ outcome: "retry", message: "busy", retryAfterMs: 20_000 });
  const world = await startSleeper(() => (++tries === 1 ? Effect.fail(busy) : Effect.void));
  await world.report("deploy", { type: "started" });
  await world.pass(20 * minute);
  await world.sweep();
  const failedAt = await world.now();
  await world.sleep(10_000);
  expect(world.host.at).toBe(failedAt + 20_000);
  await world.pass(minute);
  expect(tries).toBe(1);
  await world.sweep();
  expect(world.host.told).toHaveLength(1);
});

it("fails a sweep whose alarm could not be set, and sets it the next time", async () => {
  const world = await startSleeper();
  await world.report("deploy", { type: "started" });
  Object.assign(world.host, { refuses: true, at: undefined });
  await expect(world.sweep()).rejects.toThrow("Could not set the alarm: no room");
  world.host.refuses = false;
  await world.sweep();
  expect(world.host.at).toBe((await world.now()) + minute);
});
