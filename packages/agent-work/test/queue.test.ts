import { describe, expect, it } from "vitest";
import { exchangeFrom, joinsOpenTurn, newRun, objectionTo } from "../src/index.ts";
import { afterEnding, capacity, minute, now, on, runIn, workOf } from "./fixture.ts";

const fresh = newRun("r", now, { agent: "dev", kind: "delegation" });
const other = (place, more) => runIn(place, { id: "other", ...more });

describe("a delegation", () => {
  const delegate = (given, work) => on({ type: "delegate", run: fresh, capacity: given }, work);

  it("starts on a free agent's runner, and retires a swept holder", () => {
    const { lines, run, reply } = delegate(capacity());
    expect([lines, run.runner, reply]).toEqual([
      ["r: starting queued", "claim: r []", "log: r queued", "hand-over r"],
      "box",
      null,
    ]);
    expect(delegate(capacity(), workOf(other("swept"))).lines).toContain("other: retired interrupted");
  });

  it("is opened by a message where there is no runner", () => {
    expect(delegate(capacity("start", { runner: undefined })).lines[0]).toBe("r: starting queued opener=m-r");
  });

  it("queues behind the others", () => {
    const { lines, reply } = delegate(capacity("queue"), workOf(other("driven"), { queue: ["a"] }));
    expect([lines, reply]).toEqual([["r: queued queued", "claim: other [a,r]", "log: r queued", "start-next dev"], 2]);
  });

  it("is refused with the cause, and the fix or the limit", () => {
    const admission = { action: "refuse", reason: "Offline.", remedy: "runwarden runner" };
    expect(delegate(capacity("refuse", { admission }))).toBe(
      "dev cannot take work. Offline. To fix it: runwarden runner",
    );
    expect(delegate(capacity("refuse", { canWork: true }))).toBe(
      "dev cannot take work. It is busy. (limit maxQueuedRuns)",
    );
  });
});

describe("the head of the queue", () => {
  const next = (holder, given = capacity()) =>
    on(
      { type: "start-next", run: runIn("queued"), capacity: given },
      workOf(holder, { queue: ["r", "b"], exchange: { with: "x" } }),
    );

  it("starts when the agent is free and can work, which ends any exchange", () => {
    expect([next().lines, next().claim.exchange]).toEqual([
      ["r: starting queued", "claim: r [b]", "hand-over r"],
      undefined,
    ]);
    expect([next(other("driven")).lines, next(undefined, capacity("refuse")).lines]).toEqual([[], []]);
  });

  it("follows its agent only to another runner that can take it", () => {
    const follows = (more) => on({ type: "follow-agent", run: runIn("starting"), capacity: capacity("start", more) });
    expect(follows({ runner: "new" }).reply.runner).toBe("new");
    expect(
      [{}, { runner: undefined }, { runner: "new", canWork: false }].flatMap((more) => follows(more).lines),
    ).toEqual([]);
  });

  it("waits from the first word that the account cannot pay", () => {
    const { claim } = on({ type: "cannot-pay", why: "No credit." });
    expect(claim.cannotPay).toEqual({ why: "No credit.", at: now });
    expect(on({ type: "cannot-pay", why: "Again." }, workOf(undefined, claim)).lines).toEqual([]);
  });
});

describe("a run that its runner already has", () => {
  const adopt = (holder) => on({ type: "adopt", run: { ...fresh, runner: "box" } }, workOf(holder));

  it("takes a free claim, or that of a run which the runner must have lost", () => {
    expect([adopt().lines, adopt().run.runner]).toEqual([["r: starting queued", "claim: r []"], "box"]);
    const { lines, run } = adopt(other("driven"));
    expect([lines.slice(0, 3), run.facts.outcome]).toEqual([
      ["r: starting queued", "other: retired interrupted", "claim: r []"],
      "A newer run took its place.",
    ]);
  });

  it.each(["starting", "waiting"])("stands beside a run that is %s", (place) => {
    expect(adopt(other(place)).lines).toEqual(["r: unclaimed queued"]);
  });
});

it("lets no swept run of a removed agent come back", () => {
  expect([on({ type: "forget-agent" }, workOf(runIn("swept"))).lines, on({ type: "forget-agent" }).lines]).toEqual([
    ["r: retired interrupted"],
    [],
  ]);
});

describe("a restore", () => {
  const restore = (run, runner, work) => on({ type: "restore", run, runner }, work);
  const held = ["r: held queued", "claim: null []", "withdraw r start", "start-next dev"];

  it("holds a delegation that had yet to start, and asks its runner", () => {
    const queued = restore(runIn("queued"), "new", workOf(undefined, { queue: ["r"] }));
    expect([queued.lines, queued.run.runner]).toEqual([[...held, "order new recall"], "new"]);
    expect(queued.effects.at(-1).order).toEqual({ type: "recall", agent: "dev", run: "r" });
    expect([restore(runIn("starting"), "new").lines, restore(runIn("queued")).lines]).toEqual([
      [...held, "order box recall"],
      held,
    ]);
  });

  it("only asks about any other run that a runner had", () => {
    const asked = [
      runIn("driven"),
      runIn("starting", { kind: "prompt" }),
      runIn("starting", { place: { opener: "m" } }),
    ];
    expect(asked.map((run) => restore(run, "new").lines)).toEqual(Array(3).fill(["order box recall"]));
    expect(restore(runIn("unclaimed"), "new").lines).toEqual([]);
  });

  it("is undone for one run by a person's word", () => {
    const release = (action) => on({ type: "release-held", run: runIn("held"), capacity: capacity(action) });
    expect(release("start").lines).toEqual(["r: starting queued", "claim: r []", "withdraw r recall", "hand-over r"]);
    expect([release("queue").run.runner, release("refuse")]).toEqual([undefined, "dev cannot take work. It is busy."]);
  });
});

describe("a cancel", () => {
  const cancel = (run, more) => on({ type: "cancel", run, startUnsent: false, graceMs: 9, from: undefined, ...more });
  const stopping = "Run r is stopping. It is cancelled once its process is confirmed gone.";
  const atOnce = ["r: ended cancelled", "claim: null []", "log: r cancel_requested", "log: r ended"];

  it.each([
    [runIn("queued"), {}],
    [runIn("starting"), { startUnsent: true }],
    [runIn("starting", { runner: undefined }), {}],
  ])("ends a run at once if nothing was written, case %#", (run, more) => {
    expect(cancel(run, more)).toMatchObject({
      lines: [...atOnce, ...afterEnding],
      reply: "Run r is cancelled. Nothing was running.",
    });
  });

  it("gives up the message that would have opened it", () => {
    const { effects } = cancel(runIn("starting", { place: { opener: "m" } }), { startUnsent: true });
    expect(effects[0]).toEqual({ type: "give-up", message: "m", why: "Its run was cancelled." });
  });

  it.each(["starting", "driven", "waiting"])("is ordered for a run that is %s", (place) => {
    const { effects, reply, run } = cancel(runIn(place, { refusals: [{ order: "cancel" }] }), {
      from: "boss",
      startUnsent: place !== "starting",
    });
    expect([effects, reply, run.refusals]).toEqual([
      [{ type: "order", runner: "box", from: "boss", order: { type: "cancel", agent: "dev", run: "r", graceMs: 9 } }],
      stopping,
      [],
    ]);
  });

  it("is a message to an agent that runs by itself, and only a fact for a run that reports", () => {
    expect(cancel(runIn("driven", { runner: undefined })).effects).toEqual([
      { type: "notice", to: "dev", id: "m-stop-r", text: "Runwarden: stop run r, and report it cancelled.", run: "r" },
    ]);
    expect([cancel(runIn("unclaimed")).effects, cancel(runIn("driven", { agent: undefined })).effects]).toEqual([
      [],
      [],
    ]);
  });

  it("ends a held run, and stops it in case it has started", () => {
    const { lines, run, reply } = cancel(runIn("held"));
    expect(lines).toEqual(["r: retired cancelled released", ...atOnce.slice(1), "order box cancel", ...afterEnding]);
    expect([run.facts.outcome, reply]).toEqual([
      "It was cancelled while a restore held it.",
      "Run r will not be started. If it has been since the backup, it is stopped.",
    ]);
  });

  it("stops only what may be left of a run that has ended", () => {
    expect(
      [runIn("ended"), runIn("swept", { runner: undefined }), runIn("swept")].map((run) => cancel(run)),
    ).toMatchObject([
      { lines: [], reply: "Run r has already ended: completed." },
      { lines: [], reply: "Run r has already ended: interrupted." },
      {
        lines: ["order box cancel"],
        reply: "Run r has already ended: interrupted. Its runner is told to stop whatever is left of it.",
      },
    ]);
  });

  it("that is refused reaches whoever gave it", () => {
    const refused = (from) => on({ type: "cancel-refused", run: runIn("driven"), why: "Not mine", from });
    expect(refused()).toMatchObject({
      effects: [],
      run: { refusals: [{ order: "cancel", why: "Not mine", at: now }] },
    });
    expect(refused("boss").effects).toEqual([
      {
        type: "notice",
        to: "boss",
        id: "m-not-stopped-r-0",
        text: "Runwarden: the runner refused to cancel run r: “Not mine”.",
      },
    ]);
  });
});

describe("unstick", () => {
  const unstick = (holder, canWork = true, claim) => on({ type: "unstick", canWork }, workOf(holder, claim));
  const at = now - 20 * minute;

  it.each([
    ["stalled", runIn("driven", { at }), true],
    [
      "out of reach",
      runIn("driven", { at: now - 2 * minute, events: [{ type: "probe", result: "offline", at: now }] }),
      true,
    ],
    [
      "deaf to a cancel",
      runIn("driven", { at, events: [{ type: "cancel_requested" }, { type: "heartbeat", at: now }] }),
      true,
    ],
    ["unable to start", runIn("starting"), false],
  ])("releases a run that is %s", (_, run, canWork) => {
    expect(unstick(run, canWork)).toMatchObject({
      lines: ["r: retired interrupted released", "claim: null []", "log: r ended", ...afterEnding],
      run: { facts: { outcome: "Its claim was released by unstick." } },
      reply: "Released the claim of run r, now interrupted. Nothing was killed.",
    });
  });

  it("leaves any other", () => {
    expect([unstick(runIn("driven"), false), unstick(runIn("starting")), unstick(runIn("swept"))]).toMatchObject([
      { lines: [], reply: "Left run r alone: it is working." },
      { lines: [], reply: "Left run r alone: it is waiting." },
      { lines: [], reply: undefined },
    ]);
  });

  it("lets an account that could not pay try again", () => {
    const { claim, reply } = unstick(undefined, false, { cannotPay: { why: "", at } });
    expect([claim.cannotPay, reply]).toEqual([undefined, "Its account is taken to be able to pay again."]);
  });
});

describe("whose run is this message?", () => {
  const message = { id: "m", to: "dev", agentSerial: "a-1", text: "Hello" };
  const route = (holder, more, claim) =>
    on(
      { type: "route", message, capacity: capacity(), input: "turns", newRunId: "new", ...more },
      workOf(holder, claim),
    );
  const to = (destination, runner = "box") => ({ runner, destination });

  it.each([
    [runIn("driven"), {}, to({ run: "r" })],
    [runIn("driven"), { capacity: capacity("queue", { runner: "new" }) }, to({ run: "r" })],
    [runIn("driven"), { input: "terminal" }, to({})],
    [runIn("driven"), { input: "objective" }, { wait: "Run r takes no messages, and must end first." }],
    [runIn("driven", { events: [{ type: "cancel_requested" }] }), {}, { wait: "Run r is stopping." }],
    [runIn("waiting"), {}, to({ run: "r", opensAfter: 1 })],
    [runIn("waiting", { place: { resuming: true } }), {}, { wait: "Run r is about to be resumed." }],
    [runIn("starting"), {}, { wait: "Run r is starting." }],
    [runIn("starting", { place: { opener: "m" } }), {}, to({ run: "r", opensAfter: 0 })],
    [
      runIn("starting", { place: { opener: "m" } }),
      { capacity: capacity("queue", { runner: "new" }) },
      to({ run: "r", opensAfter: 0 }, "new"),
    ],
    [undefined, { input: "terminal" }, to({})],
    [undefined, { capacity: capacity("queue") }, { wait: "It is busy." }],
    [undefined, { capacity: capacity("refuse", { runner: undefined }) }, { wait: "No runner." }],
    [runIn("swept"), {}, to({ run: "new", opensAfter: 0 })],
  ])("case %#", (holder, more, reply) => expect(route(holder, more).reply).toEqual(reply));

  it("opens a run that knows its message and its parent", () => {
    const { lines, run } = route(undefined, { message: { ...message, fromRun: "f" } });
    expect(lines).toEqual(["new: starting queued opener=m", "claim: new []", "log: new queued"]);
    expect(run).toMatchObject({
      kind: "message",
      agent: "dev",
      agentSerial: "a-1",
      title: "Hello",
      message: "m",
      parent: "f",
      runner: "box",
    });
    expect(route(undefined, { message: { ...message, outcomeOf: "o" } }).run).toMatchObject({
      title: "The outcome of run o",
      parent: "o",
    });
  });

  it("goes on an exchange, or ends it", () => {
    const exchange = { with: "boss", rounds: 3, since: 1 };
    expect(route(runIn("driven"), { message: { ...message, exchange } }).claim.exchange).toEqual(exchange);
    expect([route(runIn("driven"), {}, { exchange }).claim.exchange, route(runIn("driven")).claim]).toEqual([
      undefined,
      undefined,
    ]);
    const from = (other, own, known = exchange) => exchangeFrom({ agent: "dev", exchange: known }, other, own, now);
    const begun = { with: "dev", rounds: 1, since: now };
    expect([from("boss", true), from("boss", false), from("x", true), from("x", false), from("x", true, null)]).toEqual(
      [{ with: "dev", rounds: 4, since: 1 }, { with: "dev", rounds: 3, since: 1 }, begun, undefined, begun],
    );
  });

  it("lets others follow only into an open turn", () => {
    expect([{ run: "r" }, { run: "r", opensAfter: 0 }, {}].map(joinsOpenTurn)).toEqual([true, false, false]);
  });

  it.each([
    [{}, { input: "terminal" }, undefined],
    [{}, {}, "a message to dev needs a run"],
    [{ run: "r" }, { openRun: "r" }, undefined],
    [{ run: "r" }, { openRun: "r", input: "objective" }, "dev takes one text a run"],
    [{ run: "r" }, {}, "the run is not open on this runner"],
    [{ run: "r", opensAfter: 0 }, { endedAs: "failed" }, "the run has already ended as failed"],
    [{ run: "r", opensAfter: 0 }, { openRun: "x" }, "dev is still busy with run x"],
    [{ run: "r", opensAfter: 0 }, {}, undefined],
  ])("is checked by the runner: %j at %j", (destination, here, objection) => {
    expect(objectionTo(destination, { agent: "dev", input: "turns", ...here })).toBe(objection);
  });

  it("frees the claim when the message that opened a run is lost, for good only if it cannot have arrived", () => {
    const opened = workOf(runIn("starting", { place: { opener: "m" } }));
    const lost = (id, inDoubt, work = opened) =>
      on({ type: "opener-lost", message: id, why: "It expired.", inDoubt }, work);
    expect([lost("m", false).lines[0], lost("m", true).lines[0], lost("m", true).run.facts.outcome]).toEqual([
      "r: ended failed",
      "r: swept failed",
      "It expired.",
    ]);
    expect([
      lost("x", false).lines,
      lost("m", false, workOf()).lines,
      lost("m", false, workOf(runIn("driven"))).lines,
    ]).toEqual([[], [], []]);
  });

  it("starts a run when its objective is read", () => {
    const read = (run, work = workOf(runIn("starting"))) => on({ type: "objective-read", run }, work).events;
    expect([read("r"), read("x"), read("r", workOf())]).toEqual([[{ type: "instruction", at: now, n: 1 }], [], []]);
  });
});
