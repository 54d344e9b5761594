import { describe, expect, it } from "vitest";
import { noResult, withOutcome, withReply } from "../src/index.ts";
import * as Run from "../src/run.ts";
import { afterEnding, before, minute, now, on, runIn, workOf } from "./fixture.ts";

const secret = `ghp_${"aB3dE6".repeat(6)}`;
const completed = { type: "ended", status: "completed" };
const failed = { type: "ended", status: "failed" };
const sweep = { type: "ended", status: "interrupted", inferred: true };
const question = { type: "parked", reason: "human", id: "q" };
const told = (run, event, work) => on({ type: "runner-event", run, event: { at: now, ...event } }, work);
const reported = (run, event, more) =>
  on({ type: "report", run, event: { at: now, ...event }, byAgent: false, ...more });

describe("an event moves a run", () => {
  it.each([
    ["starting", { type: "heartbeat" }, ["r: starting queued", "log: r heartbeat"]],
    ["starting", { type: "started" }, ["r: driven running", "claim: r []", "log: r started"]],
    ["starting", sweep, ["r: swept interrupted", "claim: r []", "log: r ended", ...afterEnding]],
    ["driven", { type: "heartbeat" }, ["r: driven running", "log: r heartbeat"]],
    ["driven", question, ["r: driven running", "log: r parked"]],
    ["driven", { type: "parked", reason: "peer", peer: "p" }, ["r: driven running", "log: r parked", "look-at-peer r"]],
    ["driven", completed, ["r: ended completed", "claim: null []", "log: r ended", ...afterEnding]],
    ["driven", sweep, ["r: swept interrupted", "claim: r []", "log: r ended", ...afterEnding]],
    ["waiting", { type: "instruction", n: 2 }, ["r: driven running awaits=peer", "claim: r []", "log: r instruction"]],
    ["waiting", failed, ["r: ended failed", "claim: null []", "log: r ended", ...afterEnding]],
    ["swept", { type: "heartbeat" }, ["r: driven running", "claim: r []", "log: r heartbeat"]],
    ["swept", sweep, ["r: swept interrupted", "log: r ended"]],
    ["swept", completed, ["r: ended completed", "claim: null []", "log: r ended", ...afterEnding]],
    ["retired", { type: "heartbeat" }, ["r: retired interrupted outlived", "log: r heartbeat"]],
    ["retired", { type: "cancel_requested" }, ["r: retired interrupted", "log: r cancel_requested"]],
    ["retired", completed, ["r: ended completed", "claim: null []", "log: r ended", ...afterEnding]],
    ["ended", failed, ["r: ended completed", "log: r ended"]],
    ["held", { type: "started" }, ["r: driven running", "claim: r []", "log: r started"]],
    ["held", completed, ["r: ended completed", "claim: null []", "log: r ended", ...afterEnding]],
    ["held", sweep, ["r: retired interrupted", "claim: null []", "log: r ended", ...afterEnding]],
    ["unclaimed", { type: "heartbeat" }, ["r: unclaimed running", "log: r heartbeat"]],
    ["unclaimed", sweep, ["r: unclaimed interrupted", "log: r ended", "announce r"]],
    ["unclaimed", completed, ["r: ended completed", "log: r ended", "announce r"]],
  ])("from %s on %j", (place, event, lines) => expect(told(runIn(place), event).lines).toEqual(lines));

  it("and leaves another run's claim, and the rest of the queue, alone", () => {
    const work = workOf(runIn("driven", { id: "other" }), { queue: ["a", "b"] });
    expect(told(runIn("retired"), completed, work).claim).toMatchObject({ run: "other", queue: ["a", "b"] });
    expect(told(runIn("held"), completed, work).lines[0]).toBe("r: ended completed");
  });

  it("and wakes its messages when a wait ends, but not when one goes on", () => {
    const asking = runIn("driven", { events: [question] });
    expect([told(asking, { type: "resumed" }).claim?.run, told(asking, { type: "heartbeat" }).claim]).toEqual([
      "r",
      undefined,
    ]);
    expect(told(runIn("unclaimed", { events: [question] }), { type: "resumed" }).claim).toBeUndefined();
  });

  it("and tells the run that waits for it", () => {
    expect(told(runIn("driven", { awaitedBy: "w" }), completed).lines).toContain("look-at-peer w");
  });

  it("but keeps an unheard ending unheard, and calls outlived only what a runner has", () => {
    expect(told(runIn("ended", { place: { unheard: true } }), failed).run.place.unheard).toBe(true);
    expect(reported(runIn("retired", { runner: undefined }), { type: "heartbeat" }).run.place.outlived).toBe(false);
  });

  it("under the next number of its log, or its reporter's key", () => {
    const { writes, run } = reported(runIn("unclaimed", { logged: 4 }), { type: "heartbeat" }, { key: "r/s/9" });
    expect([writes.log, writes.messages, run.logged]).toEqual([
      [{ run: "r", event: { type: "heartbeat", at: now }, number: 5, key: "r/s/9" }],
      [],
      5,
    ]);
  });
});

describe("a turn that completes while an outcome is owed", () => {
  const owed = (more) => runIn("driven", { place: { awaits: ["p", "q"] }, ...more });

  it("is a wait for the oldest peer", () => {
    const { lines, events } = told(owed(), completed);
    expect(lines).toEqual(["r: waiting running awaits=p,q", "claim: r []", "log: r parked", "look-at-peer r"]);
    expect(events).toEqual([{ type: "parked", at: now, reason: "peer", peer: "p" }]);
    expect(reported(runIn("waiting"), completed).run.place.type).toBe("waiting");
  });

  it.each([
    ["it failed", owed(), failed],
    ["it is being cancelled", owed({ events: [{ type: "cancel_requested" }] }), completed],
    ["no runner drives it", owed({ runner: undefined }), completed],
    ["it was swept", runIn("swept", { place: { awaits: ["p"] } }), completed],
    ["its agent gave up", owed({ gaveUp: "No." }), completed],
  ])("is an ending if %s", (_, run, event) => expect(told(run, event).run.place.type).toBe("ended"));
});

describe("an event's text", () => {
  it.each(["name", "reason", "detail", "outcome", "text", "fingerprint", "label", "why"])(
    "is masked in %s",
    (field) => {
      expect(told(runIn("driven"), { type: "heartbeat", [field]: `use ${secret}` }).events[0][field]).toBe(
        "use [redacted]",
      );
    },
  );

  it("is cut by its limit, keeping both ends of a note or a key", () => {
    const long = `first ${"word ".repeat(2_000)}last`;
    const [event] = told(runIn("driven"), {
      type: "heartbeat",
      name: long,
      detail: long,
      id: long,
      peer: long,
      n: 3,
    }).events;
    expect([event.name.length, event.detail.length, event.n]).toEqual([200, 4_000, 3]);
    expect(event.detail).toMatch(/^first .*….*last$/);
    expect([event.id, event.peer]).toEqual(Array(2).fill(`${long.slice(0, 1_000)}${long.length}${long.slice(-1_000)}`));
    expect(told(runIn("driven"), { type: "resumed", id: "x".repeat(4_000) }).events[0].id).toHaveLength(4_000);
  });

  it("is kept whole as the answer, unless it is a runner's cause, inferred or late", () => {
    const kept = (run, event) =>
      told(run, { outcome: "All done", ...event }).effects.find(({ type }) => type === "keep-outcome");
    const whole = { type: "keep-outcome", run: "r", outcome: "All done" };
    expect([kept(runIn("driven"), completed), kept(runIn("unclaimed"), failed)]).toEqual([whole, whole]);
    const others = [
      [runIn("driven"), failed],
      [runIn("unclaimed"), sweep],
      [runIn("ended"), completed],
      [runIn("unclaimed"), { type: "heartbeat" }],
    ];
    expect(others.flatMap(([run, event]) => kept(run, event) ?? [])).toEqual([]);
  });
});

describe("a report from outside a runner", () => {
  it.each(["queued", "held"])("is refused while the run is %s", (place) => {
    expect(reported(runIn(place), { type: "started" })).toBe(
      "Run r is waiting for its turn, so it takes no events yet.",
    );
  });

  it("is refused from an agent that a runner drives, unless it says that it failed", () => {
    const says = (event, run = runIn("driven")) => reported(run, event, { byAgent: true });
    for (const event of [completed, { type: "heartbeat", status: "failed" }]) {
      expect(says(event)).toBe("Only its runner reports on run r, which ends when your turn does.");
    }
    expect([says({ ...failed, outcome: "No access." }).run.gaveUp, says(failed).run.gaveUp]).toEqual([
      "No access.",
      "",
    ]);
    expect(says(completed, runIn("unclaimed")).reply.facts.status).toBe("completed");
    expect(reported(runIn("driven"), completed).reply.facts.status).toBe("completed");
  });

  it("which turns a completed turn, and nothing else, into a failure", () => {
    const run = runIn("driven", { gaveUp: "No access." });
    expect(told(run, completed).run.facts).toMatchObject({
      status: "failed",
      outcome: "The agent reported that it failed: No access.",
    });
    expect(told(run, { type: "ended", status: "cancelled" }).run.facts.status).toBe("cancelled");
  });
});

describe("failures in a row", () => {
  const after = (event, failures) => told(runIn("driven"), event, workOf(runIn("driven"), { failures })).claim.failures;
  const two = { count: 2, firstRun: "a" };

  it("grow with a reported failure, and end with a completed run", () => {
    expect([after(failed), after(failed, two), after(completed, two)]).toEqual([
      { count: 1, firstRun: "r" },
      { count: 3, firstRun: "a" },
      undefined,
    ]);
    expect([after({ ...failed, inferred: true }, two), after({ type: "ended", status: "cancelled" }, two)]).toEqual([
      two,
      two,
    ]);
  });
});

describe("an ending that no lead hears of", () => {
  const endedAs = (status, more) =>
    runIn("starting", {
      events: [
        { type: "instruction", n: 1 },
        { type: "ended", status },
      ],
      ...more,
      place: { type: "ended", unheard: false },
    });
  const asked = { caveats: ["no_tool_used", "ends_with_question"] };
  const unheard = (run) => on({ type: "ending-unannounced", run }).run?.place;

  it.each([
    endedAs("failed"),
    endedAs("interrupted", { kind: "message" }),
    endedAs("failed", { kind: "follow-up" }),
    endedAs("completed", { work: asked }),
  ])("waits for a person, case %#", (run) => expect(unheard(run)).toEqual({ type: "ended", unheard: true }));

  it.each([
    endedAs("completed"),
    endedAs("cancelled"),
    endedAs("failed", { kind: "prompt" }),
    endedAs("failed", { kind: "message", events: [failed] }),
    endedAs("failed", { events: [{ type: "cancel_requested" }, failed] }),
    endedAs("completed", { kind: "message", work: asked }),
    endedAs("completed", { work: { caveats: ["no_tool_used"] } }),
    endedAs("completed", { work: { caveats: ["ends_with_question"] } }),
    runIn("swept"),
  ])("surprises nobody, case %#", (run) => expect(unheard(run)).toBeUndefined());

  it("is heard once a person has seen it", () => {
    expect(on({ type: "ending-seen", run: runIn("ended", { place: { unheard: true } }) }).lines).toEqual([
      "r: ended completed",
    ]);
    expect(on({ type: "ending-seen", run: runIn("swept") }).lines).toEqual([]);
  });
});

describe("watching a run", () => {
  const offline = { type: "probe", result: "error" };

  it("records a gap that it lived through, and any setting back of the clock", () => {
    const gap = (from, at) => on({ type: "gap", run: runIn("driven"), from, at }).events;
    expect([gap(0, before - 1), gap(0, before), gap(now, now), gap(before, 5)]).toEqual([
      [],
      [{ type: "observer_gap", from: 0, at: before }],
      [{ type: "observer_gap", from: now, at: now }],
      [{ type: "clock_set_back", from: before, at: 5 }],
    ]);
  });

  it("records a look only at an engine that works on it", () => {
    const looks = ["driven", "waiting", "starting"].map(
      (place) => on({ type: "probe", run: runIn(place), result: "idle" }).events,
    );
    expect(looks).toEqual([[{ type: "probe", at: now, result: "idle" }], [], []]);
  });

  it("notes an absent runner once, until the run is heard from again", () => {
    const noted = (place, ...events) => on({ type: "runner-away", run: runIn(place, { events }) }).events;
    const away = { type: "probe", result: "offline", at: before + 1 };
    const once = [{ type: "probe", at: now, result: "offline" }];
    expect([noted("driven"), noted("starting"), noted("driven", away)]).toEqual([once, [], []]);
    expect([
      noted("driven", away, { type: "heartbeat", at: before + 1 }),
      noted("driven", { ...offline, at: before + 1 }),
    ]).toEqual([once, once]);
  });

  it("retires what a returning runner should have had", () => {
    const lacks = (place, startPending) =>
      on({ type: "runner-lacks", run: runIn(place), startPending }).run?.facts.outcome;
    const why = "Runner box came back without this run.";
    expect([lacks("driven", true), lacks("starting", false)]).toEqual([why, why]);
    expect([lacks("starting", true), lacks("waiting", false), lacks("held", false)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it("orders a waiting run's unconfirmed cancel again when its runner returns", () => {
    const ordered = (events) => on({ type: "runner-lacks", run: runIn("waiting", { events }), graceMs: 9 }).effects;
    expect(ordered([{ type: "cancel_requested" }])).toEqual([
      { type: "order", runner: "box", order: { type: "cancel", agent: "dev", run: "r", graceMs: 9 } },
    ]);
    expect(ordered([])).toEqual([]);
  });

  it("ends one whose start was refused, or went to a runner that is gone", () => {
    const refused = on({ type: "start-refused", run: runIn("starting"), why: "No codex." });
    expect([refused.lines[0], refused.run.facts.outcome]).toEqual(["r: ended failed", "No codex."]);
    const replaced = on({ type: "runner-replaced", run: runIn("starting") });
    expect(replaced.lines).toEqual(["r: retired interrupted", "claim: null []", "log: r ended", ...afterEnding]);
    expect(replaced.run.facts).toMatchObject({
      inferred: true,
      outcome: "Runner box was replaced before it confirmed the start.",
    });
  });

  it("sweeps by the runner's lease and the verdict", () => {
    const swept = (run, runnerLive, stranded = false) => on({ type: "sweep", run, runnerLive, stranded });
    expect([swept(runIn("driven"), true).lines, swept(runIn("unclaimed"), undefined).lines]).toEqual([[], []]);
    expect(swept(runIn("driven"), false).events).toMatchObject([{ result: "offline" }]);
    expect(swept(runIn("waiting"), true).lines).toEqual([
      "r: waiting running awaits=peer",
      "log: r heartbeat",
      "look-at-peer r",
    ]);
    expect(swept(runIn("starting"), true, true).events).toMatchObject([
      { outcome: "Its message went to an earlier run." },
    ]);
    expect(swept(runIn("driven", { at: now - 240 * minute }), true).events).toEqual([{ ...sweep, at: now }]);
  });
});

describe("a run's record", () => {
  it("starts unclaimed and queued, with a clean title", () => {
    const about = { agent: "dev", agentSerial: "a-1", parent: "p", maxInstructions: 3 };
    expect(Run.newRun("r", now, { ...about, title: " Fix\nit " })).toEqual({
      ...about,
      id: "r",
      kind: "run",
      title: "Fix it",
      facts: { status: "queued", startedAt: now },
      place: { type: "unclaimed", awaits: [] },
      createdAt: now,
      logged: 0,
    });
    expect([Run.titleOf(" "), Run.titleOf(undefined)]).toEqual([undefined, undefined]);
  });

  it("says where it drives its agent, and where a process may be left", () => {
    const where = (holds) =>
      ["queued", "starting", "driven", "waiting", "swept", "ended"].filter((place) => holds(runIn(place)));
    expect(where(Run.drivesAgent)).toEqual(["starting", "driven", "waiting"]);
    expect(where(Run.mayHaveProcess)).toEqual(["queued", "starting", "driven", "waiting", "swept"]);
    const endings = [{ status: "interrupted" }, { status: "failed", inferred: true }, { status: "failed" }];
    expect(endings.map((facts) => Run.mayHaveProcess({ facts }))).toEqual([true, true, false]);
    expect(Run.awaitsOf(runIn("queued"))).toEqual([]);
  });

  it("takes progress only while it is open, and adds up usage", () => {
    expect(["driven", "ended"].map((place) => Run.withProgress(runIn(place), "Half\nway").progress)).toEqual([
      "Half way",
      undefined,
    ]);
    const once = Run.withUsage(runIn("driven"), { tokens: 2, cost: 1 });
    expect([Run.withUsage(once, { tokens: 3 }).usage, Run.withUsage(once, { cost: 4 }).usage]).toEqual([
      { tokens: 5, cost: 1 },
      { tokens: 2, cost: 5 },
    ]);
  });

  it("joins replies in order, takes a repeat once, and uses outcomes only where there is no reply", () => {
    const first = withReply(noResult("r"), 0, "Do not merge.");
    expect(first).toEqual({ run: "r", answer: "Do not merge.", turn: 0 });
    expect([withReply(first, 0, "Do not merge."), withOutcome(first, "Short.")]).toEqual([first, first]);
    expect([withReply(first, 0, "More.").answer, withReply(first, 1, "merge.").answer]).toEqual([
      "Do not merge.\n\nMore.",
      "Do not merge.\n\nmerge.",
    ]);
    expect(withOutcome(withOutcome(noResult("r"), "One."), secret).answer).toBe("One.\n\n[redacted]");
    expect(withReply(noResult("r"), 0, "").turn).toBe(0);
  });
});
