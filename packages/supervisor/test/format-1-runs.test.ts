import { expect, it } from "vitest";
import { asAgent, hour, startWorld } from "./fixture.ts";

const started = { type: "started" };
const completed = { type: "ended", status: "completed" };

/** Lets `arrange` bring a run to some state, then stores it as the release did: with `flags`, and no place. */
const startFrom = async (flags, arrange) => {
  const world = await startWorld({ timings: { pingEveryMs: 48 * hour } });
  await world.addAgent("api", { role: "lead" });
  await world.call("putAgent", { agent: "peer", engine: "none", lead: "api" });
  const runner = await world.connect("box", ["api"]);
  const delegate = async () => (await world.call("delegate", { agent: "api", text: "work" })).run;
  const begin = async () => {
    const run = await delegate();
    await runner.event(run, started);
    return run;
  };
  const scene = { ...world, runner, delegate, begin, status: async (run) => (await world.card(run)).status };
  const id = await arrange(scene);
  const { version, document: today } = await world.run(world.store.get("runs", id));
  const { place, ...kept } = today;
  const document = { ...kept, ...(typeof flags === "function" ? flags(place) : flags) };
  await world.run(world.store.commit([{ op: "put", collection: "runs", key: id, version, document }]));
  return { ...scene, id, starts: () => runner.commands.filter(({ type }) => type === "start").map(({ run }) => run) };
};

const swept = async (scene) => {
  const run = await scene.begin();
  await scene.pass(3 * hour + 1);
  await scene.sweep();
  return run;
};

it("no flags: it reports for itself, and holds up no work", async () => {
  const world = await startFrom({}, (scene) => scene.report("own", started, { agent: "api" }).then(() => "own"));
  expect([await world.delegate()]).toEqual(world.starts());
  await world.report("own", completed);
  expect(await world.status("own")).toBe("completed");
});

it("admitted, with no runner: it starts in its turn", async () => {
  const world = await startFrom({ admitted: true }, (scene) => scene.begin().then(scene.delegate));
  expect((await world.call("getRun", { run: world.id })).position).toBe(1);
  await world.runner.event(world.starts()[0], completed);
  expect(world.starts()[1]).toBe(world.id);
});

it.each(["delegate", "begin"])("admitted, with a runner, after %s: it has the claim until it ends", async (step) => {
  const world = await startFrom({ admitted: true }, (scene) => scene[step]());
  const next = await world.delegate();
  expect(world.starts()).toEqual([world.id]);
  await world.runner.event(world.id, completed);
  expect(world.starts()).toEqual([world.id, next]);
});

it("openedBy: it ends when its message is given up", async () => {
  const open = async (scene) => {
    await scene.call("send", { to: "api", text: "hi" });
    return (await scene.call("listRuns"))[0].id;
  };
  const world = await startFrom(({ opener }) => ({ admitted: true, openedBy: opener }), open);
  await world.call("dropMessage", { message: (await world.call("listMessages"))[0].id });
  expect(await world.status(world.id)).toBe("failed");
});

it.each([false, true])("awaiting, with resting %s: it waits for its peer, whose outcome wakes it", async (resting) => {
  const world = await startFrom(
    ({ awaits }) => ({ admitted: true, awaiting: awaits, resting }),
    async (scene) => {
      const run = await scene.begin();
      await scene.call("delegate", { agent: "peer", text: "help", park: true }, asAgent("api"));
      if (resting) await scene.runner.event(run, completed);
      return run;
    },
  );
  if (!resting) await world.runner.event(world.id, completed);
  const runner = await world.connect("box", ["api"], { runs: [] });
  expect((await world.card(world.id)).health).toBe("waiting");
  await world.report((await world.call("listRuns", { agent: "peer" }))[0].id, completed);
  expect(runner.commands).toMatchObject([{ type: "deliver", run: world.id, opensAfter: 0 }]);
});

it.each([
  [{ admitted: true }, "running", []],
  [{ admitted: true, retired: true }, "interrupted", ["outlived"]],
  [{ admitted: true, retired: true, outlived: true }, "interrupted", ["outlived"]],
])("swept, with %j: a sign of life leaves it %s, and its true ending stands", async (flags, status, causes) => {
  const world = await startFrom(flags, swept);
  expect(await world.marks()).toMatchObject([{ cause: flags.outlived ? "outlived" : "interrupted" }]);
  await world.pass(1);
  await world.runner.event(world.id, { type: "activity" });
  expect([await world.status(world.id), (await world.marks()).map(({ cause }) => cause)]).toEqual([status, causes]);
  await world.runner.event(world.id, completed);
  expect([await world.status(world.id), await world.marks()]).toEqual(["completed", []]);
});

it("failed long ago: it raises no mark now", async () => {
  const fail = async (scene) => {
    const run = await scene.begin();
    await scene.runner.event(run, { type: "ended", status: "failed" });
    return run;
  };
  const world = await startFrom({ admitted: true }, fail);
  expect([await world.status(world.id), await world.marks()]).toEqual(["failed", []]);
});
