import { applyRunEvent, runHealth } from "@runwarden/run-health/plain";
import { describeRun } from "@runwarden/work-report/plain";
import { marksFor, recoveryStep } from "@runwarden/work-report/plain/overview";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

const t = (minutes) => 1_800_000_000_000 + minutes * 60_000;
const did = (label) => ({ type: "activity", fingerprint: label, label });
const starts = (detail, budgetMs) => ({ type: "operation_started", id: "a", name: "Bash", detail, budgetMs });

/** Sweeps once a minute. `agent` gives each minute's events, knowing the steps so far. */
const supervise = (minutes, agent, settings = {}) => {
  let run = applyRunEvent(undefined, { type: "started", streams: true, at: t(0) });
  let history;
  const steps = [];
  for (let minute = 1; minute <= minutes; minute++) {
    const now = t(minute);
    const events = [{ type: "heartbeat" }, ...(agent(minute, steps) || [])];
    run = events.reduce((facts, event) => applyRunEvent(facts, { ...event, at: now }), run);
    const cutOff = events.some(({ type }) => type === "cut_off");
    const next = recoveryStep(
      { run, history, recover: true, input: "turns", hasLead: false, cutOff, ...settings },
      now,
    );
    if (!next) continue;
    history = JSON.parse(JSON.stringify(next.history));
    steps.push({ ...next, minute, cutOff, verdict: runHealth(run, now) });
    run = applyRunEvent(run, { type: "recovery", step: next.step, why: next.why, at: now });
  }
  return { run, steps, said: steps.map(({ step, minute }) => `${minute} ${step}`).join(", ") };
};

const hangs = () => [];
const loops = () => [did("npm test")];
const vanishes = () => [{ type: "probe", result: "absent" }];
const justPrompted = (minute, steps) => steps.at(-1)?.minute === minute - 1;

describe("recovery", () => {
  it.each([
    ["a hang", hangs, {}, "16 interrupt, 22 restart, 28 stop"],
    ["a loop", loops, {}, "3 nudge, 9 interrupt, 15 restart, 21 stop"],
    [
      "a hang that each step stirs",
      (...at) => justPrompted(...at) && [{ type: "activity" }],
      {},
      "16 interrupt, 33 restart, 50 stop",
    ],
    ["a hang that an interrupt cures", (minute, steps) => steps.length > 0 && [did(`${minute}`)], {}, "16 interrupt"],
    ["a loop left for a long build", (minute) => (minute < 5 ? loops() : [starts("make")]), {}, "3 nudge"],
    ["an engine that is gone", vanishes, {}, "2 restart, 8 stop"],
    [
      "a loop whose agent has not read the nudge",
      (minute) => minute <= 3 && loops(),
      {},
      "3 nudge, 19 interrupt, 25 restart, 31 stop",
    ],
    [
      "a loop that begins its command again",
      (minute) => (minute < 5 ? loops() : [starts("npm test")]),
      {},
      "3 nudge, 9 interrupt, 15 restart, 21 stop",
    ],
    [
      "a loop that gives way to another",
      (minute) => [did(minute < 10 ? "npm test" : "make")],
      {},
      "3 nudge, 9 interrupt, 15 nudge, 21 interrupt, 27 restart, 33 stop",
    ],
    ["a hung command", hangs, { input: "objective" }, "16 stop"],
    ["a looping command", loops, { input: "objective", hasLead: true }, "3 tell_lead"],
    ["a terminal", hangs, { input: "terminal", hasLead: true }, "16 tell_lead"],
    ["a hang, unasked", hangs, { recover: false, hasLead: true }, "16 tell_lead"],
    ["a cycle, unasked", (minute) => [did(`${minute % 2}`)], { recover: false, hasLead: true }, "6 tell_lead"],
    ["a question", () => [{ type: "parked", reason: "human" }], { hasLead: true }, "1 tell_lead"],
    ["a run that was told to stop", () => [{ type: "cancel_requested" }], { hasLead: true }, ""],
    ["a runner that keeps crashing", () => [{ type: "cut_off" }], {}, "1 resume, 2 resume, 3 resume"],
    ["a command that was cut off", () => [{ type: "cut_off" }], { input: "objective" }, ""],
  ])("of %s", (_, agent, settings, said) => expect(supervise(120, agent, settings).said).toBe(said));

  it("leaves the fourth episode to the lead", () => {
    const worksThenHangs = (minute, steps) =>
      steps.length < 4 && minute - steps.at(-1)?.minute <= 10 && [did(`${minute}`)];
    expect(supervise(200, worksThenHangs, { hasLead: true }).said).toBe(
      "16 interrupt, 42 interrupt, 68 interrupt, 94 tell_lead",
    );
  });

  it("gives a step its time again after nobody was watching", () => {
    const gap = (minute) => minute === 20 && [{ type: "observer_gap", from: t(19) }];
    expect(supervise(27, gap).said).toBe("16 interrupt, 26 restart");
  });

  it("tells the agent what happened, and the reader every step", () => {
    const { run, steps } = supervise(15, (minute) => minute === 1 && [starts("npm test -- --watch", 120_000)]);
    expect(steps[0].text).toMatch(
      /interrupted your turn because .* 8 min, while “npm test -- --watch” had not ended.*may not have finished/,
    );
    expect(describeRun(run, t(15))).toBe(
      "Stalled: no activity or progress for 14 min. Needs you. The operation “npm test -- --watch” has not ended, and had a budget of 2 min. " +
        "It started 15 min ago. Recovery interrupted its turn, then restarted its engine.",
    );
  });

  it("says who speaks and why in each prompt, and gives the cause when it stops a run", () => {
    const from = "This is an automatic message from Runwarden, which supervises this session.";
    const goOn =
      "Your last command may not have finished, or may have finished unseen: check its effects before you run it again. " +
      "Then go on with your task, by another way if that one is stuck.";
    const looped = (times) => `the agent repeated “npm test” ${times} times in a row, with the same results`;
    const texts = (agent) => supervise(60, agent).steps.map(({ text }) => text);
    expect(texts(loops)).toEqual([
      `${from} It noticed that ${looped(3)}. Doing so again is unlikely to help. ` +
        "Try another way, or end your turn and say what is in your way.",
      `${from} It interrupted your turn because ${looped(9)}. ${goOn}`,
      `${from} It restarted your process because ${looped(15)}. ${goOn}`,
      `Stopped by recovery, because ${looped(21)}.`,
    ]);
    expect(texts(hangs).at(-1)).toBe("Stopped by recovery, because the session showed no activity for 28 min.");
    expect(texts(vanishes).at(-1)).toBe("Stopped by recovery, because the engine's process was gone.");
    expect(texts(() => [{ type: "cut_off" }])[0]).toBe(
      `${from} Your turn was cut off because the runner that drives the session stopped or crashed. ${goOn}`,
    );
  });

  it.each([
    ["is stalled", (minute) => minute === 30 && [did("make")], "16 tell_lead, 46 tell_lead"],
    ["is looping", (minute) => [did(minute < 30 ? "npm test" : "make")], "3 tell_lead, 32 tell_lead"],
    [
      "is waiting for a person",
      (minute) => [minute === 30 ? { type: "resumed" } : { type: "parked", reason: "human" }],
      "1 tell_lead, 31 tell_lead",
    ],
  ])("tells the lead anew each time that a run %s, and the reader once", (trouble, agent, expected) => {
    const { run, said, steps } = supervise(50, agent, { recover: false, hasLead: true });
    expect([said, steps[1].why]).toEqual([expected, `the run ${trouble}`]);
    expect(describeRun(run, t(50))).toContain(" Recovery told its lead.");
  });

  it("does not resume a run that has ended", () => {
    const facts = { run: { status: "failed" }, recover: true, input: "turns", hasLead: true, cutOff: true };
    expect(recoveryStep(facts, t(0))).toBeNull();
  });

  it("keeps its bounds, and touches only a stalled or looping run, whatever happens", async () => {
    const event = fc.constantFrom(
      ...["a", "a", "b"].map(did),
      starts("make", 60_000),
      { type: "operation_ended", id: "a" },
      { type: "parked", reason: "human" },
      { type: "parked", reason: "engine_limit" },
      { type: "resumed" },
      { type: "probe", result: "absent" },
      { type: "observer_gap", from: t(1) },
      { type: "cut_off" },
    );
    const stretch = fc.tuple(event, fc.integer({ min: 1, max: 25 }), fc.boolean());
    const settings = fc.record({
      recover: fc.boolean(),
      hasLead: fc.boolean(),
      input: fc.constantFrom("turns", "turns", "objective", "terminal"),
    });
    const order = ["resume", "nudge", "interrupt", "restart", "stop"];
    const law = (stretches, given) => {
      const script = stretches.flatMap(([each, length, repeats]) =>
        Array.from({ length }, (_, n) => (repeats || n === 0) && [each]),
      );
      const { steps } = supervise(script.length, (minute) => script[minute - 1], given);
      const remedies = steps.filter(({ step }) => step !== "tell_lead");
      for (const [index, { step, history, verdict, minute, cutOff }] of remedies.entries()) {
        const before = remedies[index - 1];
        expect(given.recover && (given.input === "turns" || (given.input === "objective" && step === "stop"))).toBe(
          true,
        );
        expect(history.episodes).toBeLessThanOrEqual(3);
        expect(before?.step).not.toBe("stop");
        expect(step === "resume").toBe(cutOff);
        if (cutOff) continue;
        expect(["stalled stalled", "working repeating"]).toContain(`${verdict.health} ${verdict.needsYouBecause}`);
        expect(verdict.park).toBeNull();
        if (before) expect(minute - before.minute).toBeGreaterThan(5);
        if (before?.history.episodes === history.episodes)
          expect(order.indexOf(step)).toBeGreaterThan(order.indexOf(before.step));
      }
    };
    await fc.assert(fc.property(fc.array(stretch, { maxLength: 30, size: "max" }), settings, law), { numRuns: 300 });
  });
});

describe("a report", () => {
  it("names a cycle and its count, and its mark holds as the cycle turns", () => {
    const cycle = (minutes) =>
      supervise(minutes, (minute) => [did(minute % 2 ? "npm test" : "Edit a.ts")], { recover: false }).run;
    expect(describeRun(cycle(8), t(8))).toContain("It has repeated “npm test”, then “Edit a.ts” 4 times in a row.");
    const marks = [6, 7, 12].map((minutes) => marksFor({ runs: [{ ...cycle(minutes), id: "r" }] }, t(minutes)));
    expect(marks).toEqual(Array(3).fill([{ ...marks[0][0], cause: "repeating" }]));
  });

  it.each([
    [["3fa9c1d2"], "one action"],
    [["3fa9c1d2", "lint"], "a cycle of 2 actions"],
    [["added-tests"], "“added-tests”"],
    [["show 3fa9c1d2"], "“show 3fa9c1d2”"],
    [["3fa9c1d2 again"], "“3fa9c1d2 again”"],
  ])("calls a loop of the bare fingerprints %j %s", (prints, words) => {
    const turn = () => prints.map((fingerprint) => ({ type: "activity", fingerprint }));
    const { run } = supervise(4, turn, { recover: false });
    expect(describeRun(run, t(4))).toContain(`It has repeated ${words} 4 times in a row.`);
  });

  it("lists each step of recovery in order", () => {
    const run = { status: "running", startedAt: t(0), recoveries: ["resume", "tell_lead", "nudge", "nudge", "stop"] };
    expect(describeRun(run, t(1))).toContain(
      "Recovery resumed it after a cut-off, then told its lead, then nudged it, then nudged it, then stopped it.",
    );
  });

  it.each([
    ["computing", "were computing"],
    ["io", "were reading or writing"],
    ["waiting-for-input", "were waiting for input"],
    ["unknown", "could not be looked at"],
  ])("says that the processes of an open run are %s, and nothing of an ended run's", (processes, words) => {
    const run = { status: "running", startedAt: t(0), processes, processesAt: t(1), lastAction: "make" };
    expect(describeRun(run, t(2))).toMatch(new RegExp(`ago\\. Its processes ${words} 1 min ago\\.$`));
    expect(describeRun(run, t(2))).not.toContain("make");
    expect(describeRun({ ...run, status: "failed" }, t(2))).not.toContain("processes");
  });

  it("names the last thing that a stalled agent did, and what its processes do", () => {
    const events = {
      1: [starts("git push"), { type: "operation_ended", id: "a" }],
      19: [{ type: "processes", state: "asleep" }],
    };
    const { run } = supervise(20, (minute) => events[minute], { recover: false });
    expect(describeRun(run, t(20))).toMatch(
      /last thing that it did was “git push”.*Its processes were asleep \d+ \w+ ago\.$/,
    );
  });
});

describe("marks across runs", () => {
  const exchange = (rounds) => ({ with: "web", rounds, since: t(0) });

  it.each([
    [
      { cannotPay: { why: "No credit.", at: t(0) } },
      "cannot_pay unstick Agent api takes no work until it is unstuck, as its account cannot pay: “No credit.”",
    ],
    [{ failures: { count: 3, firstRun: "r1" } }, "failing dismiss Agent api has failed every run since run r1."],
    [{ overBudget: "spend" }, "over_budget dismiss Agent api has passed its spend budget."],
    [
      { exchange: exchange(20) },
      "ping_pong dismiss Agent api has traded 20 or more rounds of messages with web, with no person involved.",
    ],
    [{ failures: { count: 2, firstRun: "r1" }, exchange: exchange(19) }, ""],
  ])("of an agent with %j", (facts, said) => {
    const marks = marksFor({ agents: [{ name: "api", ...facts }] }, t(1));
    expect(marks.map(({ cause, action, message }) => `${cause} ${action} ${message}`).join()).toBe(said);
  });

  it.each([
    [
      { status: "interrupted", unheard: true, recoveries: ["nudge", "stop"] },
      "stopped dismiss Run r was stopped, as recovery did not get it going.",
    ],
    [{ status: "failed", unheard: true, recoveries: ["stop"] }, "failed dismiss Run r failed."],
    [{ status: "interrupted", unheard: true, recoveries: ["nudge"] }, "interrupted dismiss Run r was interrupted."],
    [
      { status: "completed", unheard: true, outcome: "Which file?" },
      "only_asked dismiss Run r used no tool, and ended with a question: “Which file?”",
    ],
    [
      { status: "running", refused: { order: "cancel", why: "No pane.", at: t(0) } },
      "cancel_refused dismiss Run r goes on, as its runner refused the cancel: “No pane.”",
    ],
    [
      { status: "queued", held: true },
      "restored retry Run r was waiting in the restored backup, and may have run since. Retry it, or cancel it.",
    ],
  ])("of a run with %j", (facts, said) => {
    const marks = marksFor({ runs: [{ id: "r", startedAt: t(0), ...facts }] }, t(1));
    expect(marks.map(({ cause, action, message }) => `${cause} ${action} ${message}`).join()).toBe(said);
  });

  it("has one for each cycle of waits, in whatever order the runs come", () => {
    const runs = ["ab", "bc", "cd", "db", "ee", "fg"].map(([id, waitingPeer]) => ({
      id,
      status: "running",
      startedAt: t(0),
      waitingReason: "peer",
      waitingPeer,
    }));
    const messages = (given) =>
      marksFor({ runs: given }, t(1))
        .map(({ message }) => message)
        .sort();
    expect(messages(runs)).toEqual([
      "Run b waits for run c, which waits for run d, which waits for it: the wait can never end.",
      "Run e waits for itself: the wait can never end.",
    ]);
    expect(messages(runs.toReversed())).toEqual(messages(runs));
    expect(marksFor({ runs }, t(1))[0]).toMatchObject({ cause: "wait_cycle", action: "cancel" });
    for (const over of [{ status: "completed" }, { waitingReason: undefined }]) {
      expect(messages(runs.map((run) => ({ ...run, ...over })))).toEqual([]);
    }
  });
});
