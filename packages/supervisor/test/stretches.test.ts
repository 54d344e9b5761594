import { applyRunEvent, runHealth } from "@runwarden/run-health/plain";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { stretchesOf } from "../src/status/stretches.ts";

const minute = 60_000;
const fold = (events) => events.reduce(applyRunEvent, undefined);
const at = (minutes, type, more = {}) => ({ at: minutes * minute, type, ...more });
const picture = (events, now, policy = undefined) =>
  stretchesOf(events, fold(events), now * minute, policy).map(({ health, from, to }) => [health, from, to]);

it("starts a stall on the millisecond at which the verdict does, with no event to mark it", () => {
  expect(picture([at(0, "queued"), at(2, "started"), at(30, "heartbeat")], 31)).toEqual([
    ["waiting", 0, 2 * minute],
    ["working", 2 * minute, 17 * minute + 1],
    ["stalled", 17 * minute + 1, 30 * minute],
    ["working", 30 * minute, 31 * minute],
  ]);
});

it("judges by the policy that it is given", () => {
  expect(picture([at(0, "started")], 1, { stalledAfterMs: 999 }).at(-1)).toEqual(["stalled", 1_000, minute]);
});

it("draws time in which nobody watched as unknown, not as a stall", () => {
  const events = [at(0, "started"), at(60, "heartbeat"), at(60, "observer_gap", { from: minute })];
  expect(picture(events, 61)).toEqual([
    ["working", 0, minute],
    ["unknown", minute, 60 * minute],
    ["working", 60 * minute, 61 * minute],
  ]);
});

it("lets events that were replayed late fill in a gap, as far as they reach", () => {
  const replayed = [10, 20, 30].map((minutes) => at(minutes, "heartbeat"));
  const events = [at(0, "started"), at(30, "observer_gap", { from: minute }), ...replayed];
  expect(picture(events, 31)).toEqual([
    ["working", 0, 20 * minute],
    ["unknown", 20 * minute, 30 * minute],
    ["working", 30 * minute, 31 * minute],
  ]);
});

it("stops at the ending, and calls a wrongly inferred one unknown", () => {
  const swept = at(5, "ended", { status: "interrupted", inferred: true });
  const events = [
    at(0, "started"),
    swept,
    at(7, "heartbeat"),
    at(8, "ended", { status: "completed" }),
    at(9, "heartbeat"),
  ];
  expect(picture(events, 100)).toEqual([
    ["working", 0, 5 * minute],
    ["unknown", 5 * minute, 7 * minute],
    ["working", 7 * minute, 8 * minute],
  ]);
});

it("has nothing to draw once a run's events are gone", () => {
  expect(stretchesOf([], { status: "completed", endedAt: 5 }, 10)).toEqual([]);
});

it("covers a run without a hole, and agrees with runHealth at every moment", async () => {
  const bodies = [
    ...["heartbeat", "activity", "resumed"].map((type) => ({ type })),
    ...["working", "absent", "offline"].map((result) => ({ type: "probe", result })),
    ...["human", "engine_limit", "platform_interrupt", "peer"].map((reason) => ({ type: "parked", reason })),
    ...["operation_started", "operation_ended"].map((type) => ({ type, id: "a", name: "build" })),
    { type: "started", streams: true },
    { type: "peer", health: "ended" },
  ];
  const steps = fc.array(fc.tuple(fc.nat(60 * minute), fc.constantFrom(...bodies)), { maxLength: 15 });
  const law = fc.property(steps, (drawn) => {
    let now = 0;
    const events = [at(0, "queued")];
    for (const [wait, body] of drawn) {
      now += wait;
      events.push({ ...body, at: now });
    }
    now += 500 * minute;
    let covered = 0;
    for (const { health, reason, from, to } of stretchesOf(events, fold(events), now)) {
      expect(from).toBe(covered);
      for (const moment of [from, Math.floor((from + to) / 2), to - 1]) {
        expect(runHealth(fold(events.filter((event) => event.at <= moment)), moment)).toMatchObject({ health, reason });
      }
      covered = to;
    }
    expect(covered).toBe(now);
  });
  await fc.assert(law, { seed: 7, numRuns: 300 });
});

it.each([-(2 ** 63), 1_800_000_000_000 - 1.8e18, -8.6e15, 5])("leaves out a stored event at %d", (time) => {
  const now = 1_800_000_000_000;
  const sound = [{ type: "heartbeat", at: now - 20 * minute }];
  for (const type of ["started", "activity", "cancel_requested"]) {
    const events = [{ type, at: time }, ...sound];
    expect(stretchesOf(events, fold(events), now)).toEqual(stretchesOf(sound, fold(sound), now));
  }
  const ended = [...sound, { type: "heartbeat", at: now - 19 * minute }, { type: "ended", status: "failed", at: time }];
  expect(stretchesOf(ended, { status: "failed", endedAt: time }, now)).toEqual([
    { health: "working", reason: "alive", from: now - 20 * minute, to: now - 19 * minute },
  ]);
});

it("draws fractional times on whole milliseconds", () => {
  const events = [
    { type: "started", at: 0.25 },
    { type: "observer_gap", from: 20 * minute + 0.5, at: 30 * minute + 0.75 },
  ];
  expect(
    stretchesOf(events, fold(events), 31 * minute + 0.1).map(({ health, from, to }) => [health, from, to]),
  ).toEqual([
    ["working", 0, 15 * minute + 1],
    ["stalled", 15 * minute + 1, 20 * minute],
    ["unknown", 20 * minute, 30 * minute],
    ["stalled", 30 * minute, 31 * minute],
  ]);
});
