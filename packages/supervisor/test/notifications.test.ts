import { Notifier, NotifyError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as References from "effect/References";
import { expect, it } from "vitest";
import { hour, minute, startWorld } from "./fixture.ts";

const fault = (outcome) => () => Effect.fail(new NotifyError({ outcome, message: "No." }));

/** Starts with one mark: a run that waits for a person. */
const startMarked = async (answer = () => Effect.void) => {
  const receiver = { tries: [], answer };
  const notify = (notification) => {
    receiver.tries.push(notification);
    return receiver.answer(notification);
  };
  const ports = Layer.merge(Layer.succeed(Notifier, { notify }), Layer.succeed(References.MinimumLogLevel, "None"));
  const world = await startWorld({ ports });
  await world.report("deploy", { type: "parked", reason: "human" });
  await world.sweep();
  return { ...world, receiver, rows: () => world.run(world.store.scan("outbox", "all")) };
};

it("tells of a mark once, and once more after an hour, across a restart", async () => {
  const world = await startMarked();
  const [mark] = await world.marks();
  await world.stop();
  await world.start();
  await world.pass(hour - 1);
  expect(world.receiver.tries).toMatchObject([{ mark, reminder: false }]);
  await world.pass(1);
  await world.pass(3 * hour);
  expect(world.receiver.tries.filter((told) => told.mark.key === mark.key).map((told) => told.reminder)).toEqual([
    false,
    true,
  ]);
});

it.each([
  ["cleared", (world) => world.report("deploy", { type: "ended", status: "completed" }).then(world.sweep)],
  ["dismissed", async (world) => world.call("dismiss", { mark: (await world.marks())[0].key })],
])("neither retries nor reminds once the mark is %s", async (_, close) => {
  for (const answer of [undefined, fault("retry")]) {
    const world = await startMarked(answer);
    await close(world);
    expect(await world.rows()).toEqual([]);
    await world.pass(2 * hour);
    expect(world.receiver.tries).toHaveLength(1);
  }
});

it("tells of a new episode anew", async () => {
  const world = await startMarked();
  await world.report("deploy", { type: "resumed" });
  await world.pass(minute);
  await world.report("deploy", { type: "parked", reason: "human" });
  await world.sweep();
  expect(new Set(world.receiver.tries.map(({ id }) => id)).size).toBe(2);
});

it("keeps trying a receiver that is down, across a restart, under one id", async () => {
  const world = await startMarked(fault("retry"));
  await world.stop();
  world.receiver.answer = () => Effect.void;
  await world.start();
  await world.pass(30 * minute);
  const [first, ...later] = world.receiver.tries;
  expect(later).toEqual([first]);
});

it.each([
  ["unknown", 2],
  ["refused", 1],
])("tries a notification whose outcome is %s %i times, and still reminds", async (outcome, tries) => {
  const world = await startMarked(fault(outcome));
  await world.pass(10 * minute);
  await world.pass(10 * minute);
  expect(world.receiver.tries).toHaveLength(tries);
  await world.pass(hour);
  expect(world.receiver.tries.at(-1).reminder).toBe(true);
});

it("lets no mark that the receiver cannot take silence another", async () => {
  const world = await startMarked(({ mark }) => (mark.subject.id === "deploy" ? fault("retry")() : Effect.void));
  await world.report("backup", { type: "parked", reason: "human" });
  await world.sweep();
  expect(world.receiver.tries.map(({ mark }) => mark.subject.id)).toEqual(["deploy", "backup"]);
});

it("sends nothing while the receiver has asked for a pause", async () => {
  const pause = new NotifyError({ outcome: "retry", message: "Slow down.", retryAfterMs: minute });
  const world = await startMarked(() => Effect.fail(pause));
  world.receiver.answer = () => Effect.void;
  await world.report("backup", { type: "parked", reason: "human" });
  await world.pass(minute - 1);
  expect(world.receiver.tries).toHaveLength(1);
  await world.pass(1);
  expect(world.receiver.tries).toHaveLength(3);
});

it("sends once more, under the same id, what a hub was sending when it stopped", async () => {
  const world = await startMarked(() => Effect.never);
  await world.stop();
  world.receiver.answer = () => Effect.void;
  await world.start();
  await world.pass(minute);
  const [first, ...later] = world.receiver.tries;
  expect(later).toEqual([first]);
});

it("queues nothing on a hub with no notifier", async () => {
  const world = await startWorld();
  await world.report("deploy", { type: "parked", reason: "human" });
  await world.sweep();
  expect(await world.marks()).toHaveLength(1);
  expect(await world.run(world.store.scan("outbox", "all"))).toEqual([]);
});
