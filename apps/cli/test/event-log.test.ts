import { expect, it } from "vitest";
import { startEventLog } from "../src/run/event-log.ts";
import { withAges } from "../src/run/undelivered.ts";

const types = (log) => log.pending().map(({ event }) => event.type);

it("reports a sleep before the first sign of life that follows it", () => {
  const log = startEventLog({ run: "r" }, 0);
  log.acknowledge(log.pending());
  log.tick(1_000);
  log.add({ type: "heartbeat" }, 3_601_000);
  expect(withAges(log.pending(), 3_602_000)).toMatchObject([
    { seq: 2, ageMs: 1_000, event: { type: "observer_gap", from: 1_000 } },
    { seq: 3, ageMs: 1_000, event: { type: "heartbeat" } },
  ]);
});

it("holds a bounded log in order, with its start and its ending, however long the hub is away", () => {
  const log = startEventLog({ run: "r", title: "build" }, 0);
  for (let minute = 1; minute <= 1_000; minute++) log.add({ type: "heartbeat" }, minute * 60_000);
  log.add({ type: "ended", status: "completed" }, 60_000_001);
  expect(types(log)).toEqual(["started", ...Array(16).fill("observer_gap"), "heartbeat", "ended"]);
  const order = log.pending().map(({ seq }) => seq);
  expect(order).toEqual(order.toSorted((a, b) => a - b));
});

it("keeps an event that was added while others were being sent", () => {
  const log = startEventLog({ run: "r" }, 0);
  const sending = log.pending();
  log.add({ type: "ended", status: "failed" }, 1);
  log.acknowledge(sending);
  expect(types(log)).toEqual(["ended"]);
});

it("drops no operation's ending whose start the hub has or will get", () => {
  const log = startEventLog({ run: "r" }, 0, true);
  log.add({ type: "operation_started", id: "told", name: "Bash" }, 0);
  log.acknowledge(log.pending());
  log.add({ type: "operation_ended", id: "told" }, 0);
  for (let id = 0; id < 1_200; id++) {
    log.add({ type: "operation_started", id: `${id}`, name: "Bash" }, 0);
    log.add({ type: "operation_ended", id: `${id}` }, 0);
  }
  const ids = (type) => log.pending().flatMap(({ event }) => (event.type === type ? [event.id] : []));
  expect(ids("operation_started")).toHaveLength(1_000);
  expect(ids("operation_ended")).toEqual(["told", ...ids("operation_started")]);
});
