import { describe, expect, it } from "vitest";
import { operation, receipt, scriptedEngine, stage, turnEnded, working } from "./stage.ts";

const recover = (s, step, rest = {}) =>
  s.command({
    type: "recover",
    id: `m-${step}`,
    agent: "dev",
    run: "r1",
    step,
    text: "Go on.",
    instructions: 1,
    ...rest,
  });

const hung = async (overrides = {}) => {
  const s = await working({ engine: scriptedEngine(overrides) });
  await s.engine.emit({ type: "resumable", token: "thread" }, operation("a", "Bash")[0]);
  return s;
};
const endings = (s) => s.hub.stored.flatMap(({ type, event }) => (type === "cut_off" ? type : (event?.status ?? [])));

describe("a step of recovery", () => {
  it.each([
    ["nudge", [], [undefined]],
    ["interrupt", ["interrupt"], [undefined]],
    ["restart", ["close 2000"], [undefined, "thread"]],
  ])("takes a %s once, and the run goes on", async (step, calls, opens) => {
    const s = await hung();
    await recover(s, step);
    if (step === "interrupt") await s.engine.emit(turnEnded("interrupted"));
    expect([s.answerTo(2), await recover(s, step)]).toEqual([{ outcome: "done" }, { outcome: "done" }]);
    expect([s.engine.calls, s.engine.opens.map(({ resume }) => resume)]).toEqual([calls, opens]);
    expect([s.engine.sent.slice(1), s.facts().operations.length]).toMatchObject([
      [{ text: "Go on." }],
      step === "nudge" ? 1 : 0,
    ]);
    await s.engine.emit(receipt(`m-${step}`), turnEnded());
    expect(endings(s)).toEqual(["completed"]);
  });

  it("leaves a turn that will not be interrupted open, for the next step", async () => {
    const s = await hung();
    await recover(s, "interrupt");
    await s.advance(60_000);
    expect([s.answerTo(2).outcome, s.facts().status, s.engine.calls]).toEqual(["done", "running", ["interrupt"]]);
  });

  it("tells a restarted engine its task when the conversation is lost", async () => {
    const s = await hung({ onOpen: ({ resume }) => resume && Promise.reject(new Error("no such thread")) });
    await recover(s, "restart");
    expect(s.engine.sent[1].text).toMatch(/^Go on\..*fix it$/s);
  });

  it("ends the run with the cause when the engine cannot be started again", async () => {
    const s = await hung();
    s.engine.onOpen = () => Promise.reject(new Error("no such program"));
    expect((await recover(s, "restart")).outcome).toBe("refused");
    expect(s.facts()).toMatchObject({ status: "failed", outcome: expect.stringContaining("no such program") });
  });

  it("is not taken again after a crash in the middle of it", async () => {
    const s = await hung();
    await recover(s, "interrupt");
    await s.crash();
    await s.boot();
    await recover(s, "resume");
    expect((await recover(s, "interrupt", { instructions: 2 })).outcome).toBe("refused");
    expect(s.engine.calls.filter((call) => call === "interrupt")).toHaveLength(1);
  });

  it("is not begun while the spool cannot be written", async () => {
    const s = await hung();
    s.disk.full = true;
    expect([(await recover(s, "restart")).outcome, s.engine.calls]).toEqual(["retry", []]);
    s.disk.full = false;
    expect((await recover(s, "restart")).outcome).toBe("done");
  });

  it.each([
    ["a terminal", { input: "terminal" }, []],
    ["a command", { input: "objective" }, []],
    ["a run that asks a person", {}, [{ type: "question", id: "q", text: "May I?" }]],
    ["a run that waits out a limit", {}, [turnEnded("usage-limit")]],
    ["a run that has ended", {}, [turnEnded()]],
    ["a run that has gone on", {}, [{ type: "live_work", names: ["goal"] }, turnEnded(), { type: "turn_started" }]],
  ])("is refused for %s", async (_, overrides, events) => {
    const s = await hung(overrides);
    await s.engine.emit(...events);
    expect([(await recover(s, "restart")).outcome, s.engine.calls, s.engine.sent.length]).toEqual(["refused", [], 1]);
  });
});

describe("a run that is cut off", () => {
  it.each(["stop", "crash"])("by a %s is resumed in its conversation, once its leftover has ended", async (how) => {
    const gather = async () => ({ finish: async () => ({ folderRead: true, files: [] }) });
    const s = await hung({ gather });
    await s[how]();
    let alive = true;
    const stop = async () => {
      alive = false;
    };
    const engine = scriptedEngine({ gather, leftover: async () => (alive ? { why: "pid 7", stop } : undefined) });
    await s.boot({ dev: engine });
    expect([(await recover(s, "resume")).outcome, engine.opens[0].resume]).toEqual(["done", "thread"]);
    await engine.emit(receipt("m-resume"), turnEnded());
    expect(endings(s)).toEqual(["cut_off", "interrupted", "completed"]);
    expect(s.events().findLast(({ n }) => n).n).toBe(2);
    const { folderRead, toolCalls } = s.reports("evidence").at(-1).evidence;
    expect([folderRead, toolCalls]).toEqual(how === "stop" ? [true, 1] : [false, undefined]);
    expect((await s.deliver("outcome", { run: "r1", opensAfter: 2 })).outcome).toBe("done");
  });

  it.each([
    ["has no conversation", working],
    ["is a command", () => hung({ input: "objective" })],
    [
      "has not been read",
      async () => {
        const s = await stage();
        await s.start();
        await s.engine.emit({ type: "resumable", token: "an earlier run's" });
        return s;
      },
    ],
  ])("just ends if it %s", async (_, begin) => {
    const s = await begin();
    await s.crash();
    await s.boot();
    expect([endings(s), (await recover(s, "resume")).outcome]).toEqual([["interrupted"], "refused"]);
  });

  it.each([
    [
      "its conversation is gone",
      (s) => (s.engine.onOpen = ({ resume }) => resume && Promise.reject(new Error("gone"))),
    ],
    ["it was cancelled meanwhile", (s) => s.cancel()],
  ])("is not resumed if %s", async (_, meanwhile) => {
    const s = await hung();
    await s.crash();
    await s.boot();
    await meanwhile(s);
    expect([(await recover(s, "resume")).outcome, s.engine.sent.length]).toEqual(["refused", 1]);
    expect((await s.start("r2")).outcome).toBe("done");
  });
});

it("reports what the processes of a quiet operation do, when that changes", async () => {
  const engine = scriptedEngine();
  const { open } = engine;
  const states = ["computing", "computing", "asleep", "asleep"];
  engine.open = async (options) => ({ ...(await open(options)), processes: async () => states.shift() });
  const s = await working({ engine });
  const quietFor = async (looks) => {
    for (let look = 0; look < looks; look++) await s.advance(30_000);
  };
  await quietFor(2);
  expect(states).toHaveLength(4);
  await engine.emit(operation("a", "Bash")[0]);
  await quietFor(3);
  await engine.emit({ type: "activity" });
  await quietFor(1);
  expect(s.events().flatMap(({ state }) => state ?? [])).toEqual(["computing", "asleep", "asleep"]);
});
