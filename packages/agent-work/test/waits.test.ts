import { describe, expect, it } from "vitest";
import { awaitedPeer, openQuestions, refusalOf } from "../src/index.ts";
import { afterEnding, minute, now, on, runIn } from "./fixture.ts";

const secret = `ghp_${"aB3dE6".repeat(6)}`;
const parked = (id) => ({ type: "parked", reason: "human", id });
const approval = { run: "r", id: "q", kind: "approval", text: `push ${secret}`, options: [], whole: true };
const words = { ...approval, kind: "words", options: [`use ${secret}`] };
const masked = { ...words, text: "push [redacted]", options: ["use [redacted]"] };
const told = (run, event) => on({ type: "runner-event", run, event: { at: now, ...event } });

describe("a wait for a peer", () => {
  const selfParked = (awaits) =>
    runIn("unclaimed", { place: { awaits }, events: [{ type: "parked", reason: "peer", peer: awaits[0] }] });
  const settle = (run, peer, givenUp = false) => on({ type: "stop-awaiting", run, peer, givenUp });

  it("begins at the turn's end under a runner, and at once otherwise", () => {
    const begin = (run) => on({ type: "await-peer", run, peer: "p" }).lines;
    expect([
      begin(runIn("driven", { place: { awaits: ["o"] } })),
      begin(runIn("unclaimed")),
      begin(runIn("ended")),
    ]).toEqual([
      ["r: driven running awaits=o,p", "order box awaiting"],
      ["r: unclaimed running awaits=p", "log: r parked", "look-at-peer r"],
      [],
    ]);
  });

  it("records the peer's verdict when that changes", () => {
    const run = runIn("waiting", { events: [{ type: "peer", health: "working" }] });
    const seen = (health) => on({ type: "see-peer", run, health }).events;
    expect([seen("working"), seen("stalled")]).toEqual([[], [{ type: "peer", at: now, health: "stalled" }]]);
    const facts = [
      run.facts,
      { ...run.facts, status: "failed" },
      { ...run.facts, waitingReason: "human" },
      { ...run.facts, waitingPeer: null },
    ];
    expect(facts.map((each) => awaitedPeer({ facts: each }))).toEqual(["peer", undefined, undefined, undefined]);
  });

  it("ends with the outcome, which a runner's run takes as its next message", () => {
    expect([settle(runIn("waiting"), "peer").lines, settle(runIn("waiting"), "x", true).lines]).toEqual([
      ["r: waiting running", "order box awaiting"],
      [],
    ]);
    expect(settle(selfParked(["p"]), "p").lines).toEqual(["r: unclaimed running", "log: r resumed"]);
    expect(settle(selfParked(["p", "q"]), "p").events).toMatchObject([
      { type: "resumed" },
      { type: "parked", peer: "q" },
    ]);
    expect(settle(runIn("unclaimed", { place: { awaits: ["p"] } }), "p").events).toEqual([]);
  });

  it("ends the run if the last thing that could wake it is given up", () => {
    const { lines, run } = settle(runIn("waiting"), "peer", true);
    expect([lines[0], run.facts.outcome]).toEqual([
      "r: swept interrupted",
      "The message that it waited for was dropped.",
    ]);
    const others = [
      runIn("waiting", { place: { awaits: ["peer", "q"] } }),
      runIn("driven", { place: { awaits: ["peer"] } }),
    ];
    expect(others.flatMap((each) => settle(each, "peer", true).events)).toEqual([]);
  });
});

describe("a question", () => {
  it("parks its run on a masked line, and is kept exactly only if it is an approval", () => {
    const { events, effects } = on({ type: "ask", run: runIn("driven"), question: approval });
    expect(events).toEqual([{ type: "parked", at: now, reason: "human", id: "q", detail: "push [redacted]" }]);
    expect(effects).toEqual([{ type: "keep-question", question: approval }]);
    expect(on({ type: "ask", run: runIn("driven"), question: words }).effects[0].question).toEqual(masked);
    expect(on({ type: "ask", run: runIn("ended"), question: approval }).effects).toEqual([]);
  });

  it("is forgotten when it closes, with its answer and its refusal, and no other's", () => {
    const both = [{ question: "q" }, { question: "p" }];
    const run = runIn("driven", {
      events: [parked("q"), parked("p")],
      answers: both,
      refusals: [...both, { order: "cancel" }],
      asked: [{ id: "a" }],
    });
    const one = told(run, { type: "resumed", id: "q" });
    expect(one.effects).toEqual([{ type: "forget-question", run: "r", question: "q" }]);
    expect(one.run).toMatchObject({
      answers: [{ question: "p" }],
      refusals: [{ question: "p" }, { order: "cancel" }],
      asked: [{ id: "a" }],
    });
    const all = told(run, { type: "ended", status: "failed" });
    expect([all.lines.slice(3, 6), all.run.asked]).toEqual([
      ["q", "p", "a"].map((id) => `forget-question r ${id}`),
      [],
    ]);
    expect(told(runIn("driven", { events: [parked("q")] }), { type: "resumed", id: "q" }).effects).toHaveLength(1);
  });

  it("cannot be answered during a sign-in, or once its run has ended", () => {
    const signIn = { type: "parked", reason: "engine_auth" };
    const runs = [[parked("q")], [parked("q"), signIn], [parked("q"), { type: "ended", status: "failed" }], [parked()]];
    expect(runs.map((events) => openQuestions(runIn("driven", { events })))).toEqual([["q"], [], [], []]);
    expect(openQuestions({ facts: { status: "running", waitingReason: "human" } })).toEqual([]);
  });
});

describe("an answer", () => {
  const asking = (more) => runIn("driven", { events: [parked("q")], ...more });
  const answer = (more, run = asking()) =>
    on({ type: "answer", run, decision: "allow", pending: [], known: [approval], ...more });
  const [allow, deny] = ["allow", "deny"].map((decision) => ({ question: "q", decision }));

  it("is stored and ordered, in place of its question's refusal", () => {
    const other = { question: "p", decision: "deny" };
    const { run, effects, reply } = answer(
      {},
      asking({ answers: [other], refusals: [allow, other, { question: "x", late: true }] }),
    );
    expect([run.answers, run.refusals, reply]).toEqual([
      [other, allow],
      [other],
      { answer: allow, replaced: undefined, ordered: true },
    ]);
    expect(effects).toEqual([
      { type: "order", runner: "box", order: { type: "answer", agent: "dev", run: "r", ...allow } },
    ]);
    expect(Object.keys(reply.answer)).toEqual(["question", "decision"]);
  });

  it("is only stored for a run that reports for itself, and refused if that did not ask here", () => {
    const run = runIn("unclaimed", { events: [parked("q")] });
    expect(answer({}, run)).toMatchObject({ effects: [], run: { answers: [allow] }, reply: { ordered: false } });
    expect(answer({ known: [{ ...approval, id: "p" }] }, run)).toBe(
      "No runner drives run r. Answer it where it asked.",
    );
    expect(answer({ known: [] }).reply.ordered).toBe(true);
  });

  it("must mean one open question", () => {
    const two = asking({ events: [parked("p"), parked("q")] });
    expect([
      answer({}, runIn("driven")),
      answer({ question: "x" }),
      answer({}, two),
      answer({ question: "q" }, two).reply.answer,
    ]).toEqual([
      "Run r has no open question.",
      "Run r has no such open question.",
      'Run r has several open questions. Name one: ["p","q"].',
      allow,
    ]);
  });

  it.each([
    [{ known: [words] }, "That question wants words. Answer it with a text, or deny it."],
    [{ from: "boss" }, "That is a request for approval, which only the owner may answer."],
    [{ decision: undefined, text: "yes" }, "That is a request for approval. Answer it with allow or deny."],
    [
      { known: [{ ...approval, whole: false }] },
      "That request is too long to be shown whole, so it can only be denied.",
    ],
    [{ text: "but carefully" }, "An approval carries no words. Allow it, and send them as a message."],
  ])("must fit its question: %j", (more, why) => expect(answer(more)).toBe(why));

  it("may be words, or a denial of anything", () => {
    expect(answer({ known: [words], decision: undefined, text: "B", from: "boss" }).reply.answer).toEqual({
      ...allow,
      text: "B",
    });
    for (const known of [words, { ...approval, whole: false }])
      expect(answer({ known: [known], decision: "deny" }).reply.answer).toEqual(deny);
  });

  it("stands, unless it is certainly unsent", () => {
    const answered = asking({ answers: [{ question: "p" }, deny] });
    const pending = (mayHaveLeft) => [
      { question: "p", mayHaveLeft: true },
      { ...deny, mayHaveLeft },
    ];
    const refusal = (how) =>
      `That question was already answered ${how}, which has been sent. To stop run r, cancel it.`;
    expect([answer({}, answered), answer({ pending: pending(true) })]).toEqual([refusal("deny"), refusal("deny")]);
    expect(answer({ known: [words], text: "B" }, asking({ answers: [{ ...allow, text: "A" }] }))).toBe(
      refusal("in other words"),
    );
    expect(answer({ pending: pending(false) }, answered)).toMatchObject({
      run: { answers: [{ question: "p" }, allow] },
      reply: { replaced: deny },
    });
    expect(answer({ decision: "deny" }, answered)).toMatchObject({ lines: [], reply: { answer: deny, ordered: true } });
  });

  it("that is refused reopens its question with the cause, or is noted as late", () => {
    const refused = (run) => on({ type: "answer-refused", run, ...allow, why: "No." }).run;
    const refusal = { order: "allow", question: "q", why: "No.", at: now };
    expect(refused(asking({ answers: [allow] }))).toMatchObject({
      answers: [],
      refusals: [{ ...refusal, late: false }],
    });
    expect([refusalOf(refused(runIn("driven")), "q"), refusalOf(refused(asking())), refusalOf(asking())]).toEqual([
      { ...refusal, late: true },
      undefined,
      undefined,
    ]);
  });
});

describe("a question for the lead", () => {
  const askLead = (run, lead) => on({ type: "ask-lead", run, question: words, lead });

  it("parks the run, and goes to the lead, or else waits for the owner", () => {
    const { lines, events, effects } = askLead(runIn("driven", { place: { awaits: ["p"] } }), "boss");
    expect(lines).toEqual([
      "r: driven running awaits=p,q",
      "log: r parked",
      "order box awaiting",
      "keep-question q",
      "pass-question boss r q",
    ]);
    expect([events, effects[2].question]).toEqual([
      [{ type: "parked", at: now, reason: "lead", id: "q", detail: "push [redacted]" }],
      masked,
    ]);
    expect(askLead(runIn("driven"))).toMatchObject({
      events: [{ reason: "human" }],
      effects: [{ type: "order" }, { type: "keep-question" }],
    });
  });

  it("needs a run that is under way, and has room", () => {
    const notUnderWay = "Run r is not under way, so it cannot wait for an answer.";
    const having = (count) => runIn("driven", { asked: Array.from({ length: count }, (_, n) => ({ id: `q${n}` })) });
    expect([
      askLead(runIn("starting")),
      askLead(runIn("driven", { place: { type: "ended" } })).run,
      askLead(having(15)).run.asked.length,
    ]).toMatchObject([notUnderWay, {}, 16]);
    expect(askLead(having(16))).toBe("Run r already has 16 open questions (limit questionsPerRun).");
  });

  it("is answered by a message, and the run waits on for that or for its other questions", () => {
    const answer = (run) =>
      on({ type: "answer", run, question: "q", text: "B", from: "boss", pending: [], known: [words] });
    const asked = askLead(runIn("driven"), "boss").run;
    const { lines, effects, reply, events } = answer(asked);
    const given = { question: "q", decision: "allow", text: "B" };
    expect(lines).toEqual([
      "r: driven running awaits=q",
      "log: r answered",
      "log: r resumed",
      "forget-question r q",
      "forget-question r q",
      "pass-answer r boss",
    ]);
    expect(events[0]).toMatchObject({ id: "q", decision: "allow", text: "B", by: "boss" });
    expect([events[1].id, effects.at(-1).answer, reply]).toEqual([
      "q",
      given,
      { answer: given, replaced: undefined, ordered: false },
    ]);
    expect(answer({ ...asked, asked: [...asked.asked, { id: "p" }] }).events[2]).toMatchObject({
      reason: "human",
      id: "p",
    });
    expect(answer({ ...asked, place: { ...asked.place, type: "waiting" } }).events[2]).toMatchObject({
      reason: "peer",
    });
  });
});

describe("recovery", () => {
  const hung = (more) =>
    runIn("driven", {
      at: now - 20 * minute,
      title: "Fix",
      events: [
        { type: "started", streams: true },
        { type: "heartbeat", at: now },
      ],
      ...more,
    });
  const recover = (run, more) =>
    on({ type: "recover", run, recover: true, input: "turns", graceMs: 9, cutOff: false, ...more });
  const resuming = recover(runIn("driven"), { cutOff: true }).run;

  it("logs a step, remembers it and orders it, together", () => {
    const { events, run, effects } = recover(hung());
    expect([events, run.recovery, run.place.type]).toMatchObject([
      [{ type: "recovery", at: now, step: "interrupt", why: expect.stringContaining("20 min") }],
      { last: { step: "interrupt" } },
      "driven",
    ]);
    const order = {
      type: "recover",
      id: "m-interrupt-r-1",
      agent: "dev",
      run: "r",
      step: "interrupt",
      text: expect.stringContaining("interrupted"),
      instructions: 1,
    };
    expect(effects).toEqual([{ type: "order", runner: "box", order }]);
    expect(recover(hung({ id: "x".repeat(128) })).effects[0].order.id).toHaveLength(54);
  });

  it("only tells the lead without leave, or where no runner drives the run", () => {
    const text = expect.stringMatching(/^Runwarden: about your subordinate dev\. Stalled.*Run r “Fix”/);
    expect(recover(hung(), { recover: false, lead: "boss" }).effects).toEqual([
      { type: "notice", to: "boss", id: "m-tell_lead-r-1", text },
    ]);
    const untouched = [
      recover(hung(), { recover: false }),
      recover(hung({ runner: undefined })),
      recover(hung({ place: { type: "unclaimed" } })),
      recover(runIn("driven")),
    ];
    expect(untouched.flatMap(({ lines }) => lines)).toEqual([]);
  });

  it("stops the run last, and that ending is for a person unless the run completed after all", () => {
    const { lines, run, effects } = recover(hung(), { input: "objective" });
    expect([lines, effects[0].order.graceMs]).toEqual([
      ["r: driven running", "log: r recovery", "log: r cancel_requested", "order box cancel"],
      9,
    ]);
    const unheard = (status, from = run) => told(from, { type: "ended", status }).run.place.unheard;
    expect([
      unheard("cancelled"),
      unheard("completed"),
      unheard("failed", recover(hung()).run),
      unheard("failed", hung({ recovery: {} })),
    ]).toEqual([true, false, false, false]);
  });

  it("keeps a run that was cut off open, through the ending that its runner reports", () => {
    expect(recover(runIn("driven"), { cutOff: true }).lines).toEqual([
      "r: waiting running resuming",
      "log: r recovery",
      "log: r parked",
      "order box recover",
    ]);
    expect(recover(runIn("driven", { events: [parked("q")] }), { cutOff: true }).run.facts.waitingReason).toBe(
      "platform_interrupt",
    );
    const interrupted = { type: "ended", status: "interrupted" };
    const places = [
      told(resuming, interrupted),
      told(resuming, { ...interrupted, status: "cancelled" }),
      told(resuming, { type: "started" }),
      told(runIn("waiting"), interrupted),
    ];
    expect(places.map(({ run }) => run?.place.type)).toEqual([undefined, "ended", "driven", "ended"]);
  });

  it("ends that run if it cannot be resumed", () => {
    const refused = (run) => on({ type: "recovery-refused", run, why: "No conversation." });
    expect(refused(resuming).lines).toEqual(["r: ended interrupted", "claim: null []", "log: r ended", ...afterEnding]);
    expect(refused(resuming).run.facts.outcome).toBe(
      "Its runner stopped during the run, and could not resume it: No conversation.",
    );
    expect([refused(runIn("waiting")).lines, refused(runIn("driven")).lines]).toEqual([[], []]);
  });
});
