import { expect, it } from "vitest";
import { minute, startWorld } from "./fixture.ts";

const timings = { keepEventsMs: minute };
const numbered = (run, count, event = { type: "said", text: "Still going." }) =>
  Array.from({ length: count }, (_, seq) => ({ run, source: "ci", seq, event }));
const logOf = (world, run) => world.call("getRunLog", { run });

it("deletes an old run's events in bounded batches, once, and keeps its card and an open run's events", async () => {
  const seen = { deletes: [], scans: 0 };
  const world = await startWorld({ timings }, (store) => ({
    ...store,
    scan: (collection, ...rest) => {
      if (collection === "events") seen.scans++;
      return store.scan(collection, ...rest);
    },
    commit: (changes, scans) => {
      seen.deletes.push(changes.filter(({ op, collection }) => op === "delete" && collection === "events").length);
      return store.commit(changes, scans);
    },
  }));
  await world.call("report", { events: [...numbered("old", 600), ...numbered("open", 2)] });
  await world.report("old", { type: "ended", status: "completed" });
  await world.pass(minute - 1);
  await world.sweep();
  expect(seen.scans).toBe(0);

  await world.pass(1);
  await world.sweep();
  await world.sweep();
  expect([seen.deletes.filter(Boolean), seen.scans]).toEqual([[500, 101], 2]);
  expect(await logOf(world, "old")).toEqual({ events: [], next: 0, omitted: 601 });
  expect((await logOf(world, "open")).events).toHaveLength(2);
  expect((await world.card("old")).health).toBe("ended");
});

it.each([
  [{ type: "said", text: "Still going." }, 5],
  [{ type: "heartbeat" }, 4],
])("does not let the repeat of a deleted %j reopen a run, as a new event does", async (event, omitted) => {
  const world = await startWorld({ timings });
  const [first, second, fresh] = numbered("deploy", 3, event);
  await world.call("report", { events: [first, second] });
  await world.report("deploy", { type: "ended", status: "interrupted", inferred: true });
  await world.pass(minute);
  await world.sweep();
  expect((await logOf(world, "deploy")).events).toEqual([]);

  expect(await world.call("report", { events: [first, second] })).toMatchObject({ stored: 0, repeated: 2 });
  expect((await world.card("deploy")).health).toBe("ended");
  await world.call("report", { events: [fresh] });
  expect((await world.card("deploy")).health).toBe("working");

  await world.report("deploy", { type: "ended", status: "completed" });
  await world.pass(minute);
  await world.sweep();
  expect(await logOf(world, "deploy")).toEqual({ events: [], next: 0, omitted });
});
