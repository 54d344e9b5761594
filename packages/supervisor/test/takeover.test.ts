import { expect, it } from "vitest";
import { startWorld } from "./fixture.ts";

// The old runner's answer may yet close the order, and the new runner would then never be asked about the run.
it("ends a run in the very commit that replaces the runner which has its start", async () => {
  const commits = [];
  const world = await startWorld({}, (store) => ({
    ...store,
    commit: (changes, ...rest) => {
      commits.push(changes.map(({ document }) => document));
      return store.commit(changes, ...rest);
    },
  }));
  await world.addAgent("api");
  const first = await world.connect("box", ["api"], { reply: () => undefined });
  const { run } = await world.call("delegate", { agent: "api", text: "work" });
  expect(first.commands).toMatchObject([{ type: "start", run }]);
  await world.connect("box", ["api"], { instance: "i2", spool: "s2", force: true });
  const takeover = commits.find((documents) => documents.some((document) => document?.spool === "s2"));
  expect(takeover.findLast((document) => document?.id === run)).toMatchObject({ facts: { status: "interrupted" } });
});
