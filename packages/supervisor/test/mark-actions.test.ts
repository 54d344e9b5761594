import { IssueTracker, TrackerError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as References from "effect/References";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { asAgent, expectItsPart, hour, minute, startWorld } from "./fixture.ts";

const started = { type: "started" };
const question = { type: "parked", reason: "human", id: "q1" };
const taken = { outcome: "done", attempts: [{ tier: "app-server", result: "consumed" }], confirms: true };
const quiet = Layer.succeed(References.MinimumLogLevel, "Error");
const soon = 1_000;

/** Agents whose policy brings a cause about at once, so that it can stand beside those that need the default time. */
const agentPolicies = {
  stalled: { stalledAfterMs: soon },
  unreachable: { stalledAfterMs: soon, probeGraceMs: soon },
  cancel_unconfirmed: { cancelGraceMs: soon, sweepGraceMs: 7 * minute },
  long_park: { longParkMs: soon },
  long_queue: { longQueueMs: soon },
  long_quiet: { longQuietMs: soon },
  interrupted: { stalledAfterMs: soon, sweepAfterMs: soon, sweepGraceMs: soon },
};

/** What any reporter can say of a run to bring a cause about. */
const byEvents = {
  stalled: () => [started],
  unreachable: () => [started, { type: "probe", result: "error" }],
  person: () => [started, question],
  distant_deadline: (now) => [started, { type: "parked", reason: "engine_limit", until: now + 48 * hour }],
  long_park: () => [started, { type: "parked", reason: "deploy-freeze" }],
  repeating: () => [started, ...Array(12).fill({ type: "activity", fingerprint: "same" })],
  long_quiet: () => [started],
  cancel_unconfirmed: () => [started, { type: "cancel_requested" }],
  interrupted: () => [started],
};

const startScene = async () => {
  const github = { faults: new Map(), issues: [] };
  const tracker = Layer.mock(IssueTracker, {
    findIssue: () => Effect.undefined,
    createIssue: (repository) => {
      const outcome = github.faults.get(repository);
      if (outcome) return Effect.fail(new TrackerError({ outcome, message: "No.", retryAfterMs: 48 * hour }));
      return Effect.succeed({ number: github.issues.push(repository), url: "https://hub.test/1", dropped: [] });
    },
  });
  const world = await startWorld({
    ports: Layer.merge(tracker, quiet),
    agentPolicies,
    timings: { pingEveryMs: 48 * hour },
  });
  const runners = new Map();
  const open = async (agent) => (await world.call("listRuns", { agent, state: "open" })).map(({ id }) => id);
  const put = async (collection, key, change) => {
    const { version = 0, document } = (await world.run(world.store.get(collection, key))) ?? {};
    await world.run(world.store.commit([{ op: "put", collection, key, version, document: change(document) }]));
  };
  const connect = async (agent, reply = () => taken) => {
    const runner = await world.connect(agent, [agent], { runs: await open(agent), reply });
    runners.set(agent, runner);
    return runner;
  };
  const hire = async (agent, reply) => {
    await world.addAgent(agent, { runner: agent });
    return connect(agent, reply);
  };
  const delegate = async (agent) => (await world.call("delegate", { agent, text: "work" })).run;
  const drive = async (agent, ...events) => {
    const runner = await hire(agent);
    const run = await delegate(agent);
    for (const event of events) {
      await world.pass(1);
      await runner.event(run, event);
    }
    return { runner, run };
  };
  const file = async (agent, fault) => {
    const repository = `acme/${agent}`;
    await world.call("putAgent", { agent, engine: "none", role: "lead", repository });
    github.faults.set(repository, fault);
    if (fault) await world.call("setConsent", { agent, connector: "github", repository });
    await world.call(
      "callTool",
      { tool: "github_create_issue", input: { title: "Slow", body: "Very." } },
      asAgent(agent),
    );
  };
  const restart = () => world.stop().then(world.start);
  return { ...world, github, runners, put, connect, hire, delegate, drive, file, restart };
};

const reported = (cause, standing) => async (scene, agent) => {
  if (standing !== "unregistered") await scene.call("putAgent", { agent, engine: "none" });
  for (const event of byEvents[cause](await scene.now())) {
    await scene.pass(1);
    await scene.report(`r-${agent}`, event, { agent });
  }
};

const sendTo = async (scene, to, more = {}) => {
  await scene.call("putAgent", { agent: to, engine: "none" });
  await scene.call("send", { to, text: "hello", ...more });
};

const removable = {
  message_failed: async (scene, to) => {
    await scene.hire(to, () => ({ outcome: "refused", why: "No." }));
    await scene.call("send", { to, text: "hello" });
  },
  message_expired: (scene, to) => sendTo(scene, to, { expiresInMs: soon }),
  message_overdue: async (scene, agent) => {
    await sendTo(scene, agent);
    await scene.call("takeForChannel", { agent });
    const [{ id }] = await scene.call("listMessages", { to: agent });
    await scene.put("messages", id, (message) => ({ ...message, doubted: true }));
  },
  filing_consent: (scene, agent) => scene.file(agent),
  filing_pending: (scene, agent) => scene.file(agent, "retry"),
  filing_failed: (scene, agent) => scene.file(agent, "refused"),
  failed: (scene, agent) => scene.drive(agent, started, { type: "ended", status: "failed" }),
  unreadable: async (scene, agent) => {
    await reported("stalled", "registered")(scene, agent);
    await scene.put("runs", `r-${agent}`, (run) => ({ ...run, facts: { ...run.facts, lastAliveAt: "yesterday" } }));
  },
};

const driven = {
  long_queue: async (scene, agent) => {
    await scene.drive(agent, started);
    await scene.delegate(agent);
  },
  resume_failed: async (scene, agent) => {
    const { runner, run } = await scene.drive(agent, started);
    await runner.report({ type: "resumes_failed", run, count: 3 });
  },
  outlived: async (scene, agent) => {
    const { runner, run } = await scene.drive(agent, started);
    await runner.report({ type: "opened", agent, run: "typed" });
    await scene.pass(1);
    await runner.event(run, { type: "activity" });
    await runner.event("typed", { type: "ended", status: "completed" });
  },
  cancel_refused: async (scene, agent) => {
    const { runner, run } = await scene.drive(agent, started);
    runner.reply = () => ({ outcome: "refused", why: "No." });
    await scene.call("cancel", { run });
  },
  command_held: async (scene, agent) => {
    await scene.hire(agent, () => ({ outcome: "retry", why: "Not now." }));
    const run = await scene.delegate(agent);
    await scene.put("outbox", `start:${run}/`, (row) => ({ ...row, createdAt: row.createdAt - hour }));
  },
  cannot_pay: async (scene, agent) =>
    (await scene.hire(agent)).report({ type: "cannot_pay", agent, why: "No credit." }),
  failing: async (scene, agent) => {
    const runner = await scene.hire(agent);
    for (const _ of [1, 2, 3]) await runner.event(await scene.delegate(agent), { type: "ended", status: "failed" });
  },
  over_budget: async (scene, agent) => {
    await scene.call("putAgent", { agent, engine: "none", budget: { tokenCeiling: 1, enforced: false } });
    await scene.call("reportUsage", { agent, tokens: 2 });
  },
  ping_pong: async (scene, agent) => {
    await scene.call("putAgent", { agent, engine: "none" });
    const trading = (name, other) => () => ({
      agent: name,
      run: null,
      queue: [],
      exchange: { with: other, rounds: 20, since: 1 },
    });
    await scene.put("claims", agent, trading(agent, "zed"));
    await scene.put("claims", "zed", trading("zed", agent));
  },
  only_asked: async (scene, agent) => {
    const { runner, run } = await scene.drive(agent, started);
    await runner.report({ type: "evidence", run, evidence: { toolCalls: 0 } });
    await runner.event(run, { type: "ended", status: "completed", outcome: "Which one?" });
  },
  stopped: async (scene, agent) => {
    const { runner, run } = await scene.drive(agent, started, { type: "recovery", step: "stop", why: "it hung" });
    await scene.put("runs", run, (stored) => ({ ...stored, recovery: { last: { step: "stop", at: 1 } } }));
    await runner.event(run, { type: "ended", status: "cancelled" });
  },
  wait_cycle: async (scene, agent) => {
    await scene.report("cycle-a", { type: "parked", reason: "peer", peer: "cycle-b" }, { agent });
    await scene.report("cycle-b", { type: "parked", reason: "peer", peer: "cycle-a" }, { agent });
  },
  restored: async (scene, agent) => {
    await scene.drive(agent);
    await scene.put("hubs", "backup", () => ({ id: "backup", renewedAt: 0, until: 0, gaps: [] }));
    await scene.restart();
    await scene.connect(agent);
  },
};

/** Each way to a mark: its cause, how its agent stands, and what brings it about. */
const ways = [
  ...Object.keys(byEvents).flatMap((cause) => [
    [cause, "driven", async (scene, agent) => scene.drive(agent, ...byEvents[cause](await scene.now()))],
    ...["registered", "unregistered", "removed"].map((standing) => [cause, standing, reported(cause, standing)]),
  ]),
  ...Object.entries(removable).flatMap(([cause, bring]) => ["registered", "removed"].map((how) => [cause, how, bring])),
  ...Object.entries(driven).map(([cause, bring]) => [cause, "driven", bring]),
];

const actions = {
  dismiss: ({ key }) => ["dismiss", { mark: key }],
  cancel: ({ subject }) => ["cancel", { run: subject.id }],
  answer: ({ subject }) => ["answer", { run: subject.id, decision: "allow" }],
  unstick: ({ agent }) => ["unstick", { agent }],
  consent: ({ agent }) => ["setConsent", { agent, connector: "github", repository: `acme/${agent}` }],
  retry: ({ subject: { kind, id } }) => [
    { run: "retry", message: "retryMessage", filing: "retryFiling" }[kind],
    { [kind]: id },
  ],
};

/** Takes the action, and has the runner, the reporter and GitHub do only what the hub then asks of them. */
const act = async (scene, mark) => {
  const runner = scene.runners.get(mark.agent);
  const heard = runner?.commands.length;
  if (runner) runner.reply = () => taken;
  scene.github.faults.delete(`acme/${mark.agent}`);
  await scene.call(...actions[mark.action](mark));
  for (const { type, run, question } of runner?.commands.slice(heard) ?? []) {
    if (type === "cancel") await runner.event(run, { type: "ended", status: "cancelled" });
    if (type === "answer") await runner.event(run, { type: "resumed", id: question });
  }
  if (mark.action === "cancel" && !runner) {
    const { stopping } = await scene.report(mark.subject.id, { type: "probe", result: "error" });
    for (const run of stopping) await scene.report(run, { type: "ended", status: "cancelled" });
  }
  await scene.sweep();
};

/** Each agent is named for its cause. Resolves to the causes that were settled. */
const settleEach = async (chosen) => {
  const scene = await startScene();
  // A restore puts in doubt all that came before it.
  for (const [cause, standing, bring] of chosen.toSorted((a, b) => (b[0] === "restored") - (a[0] === "restored"))) {
    await bring(scene, cause);
    if (standing === "removed") await scene.call("removeAgent", { agent: cause });
  }
  await scene.pass(2 * soon);
  await scene.sweep();
  const whole = await scene.call("status");
  for (const [agent] of chosen) await expectItsPart(scene, whole, agent);
  const settled = [];
  for (const [agent, standing] of chosen) {
    const before = await scene.marks();
    const own = before.filter((mark) => mark.agent === agent);
    const mark = own.find(({ cause }) => cause === agent) ?? (standing === "removed" ? own[0] : undefined);
    expect(mark, `${agent} of a ${standing} agent, among ${own.map(({ cause }) => cause)}`).toBeDefined();
    await act(scene, mark);
    const after = await scene.marks();
    const about = `${mark.action} on ${mark.cause} of a ${standing} agent`;
    expect(
      after.filter(({ subject }) => subject.id === mark.subject.id),
      about,
    ).toEqual([]);
    const others = before.filter(({ subject }) => subject.id !== mark.subject.id).map(({ key }) => key);
    expect(
      after.map(({ key }) => key),
      about,
    ).toEqual(expect.arrayContaining(others));
    settled.push(mark.cause);
  }
  await scene.stop();
  return settled;
};

describe("a mark's own action settles it, and no other subject's", () => {
  it.each(ways)("for %s of a %s agent, alone", async (cause, standing, bring) => {
    // Removing an agent fails what still waits.
    const failed = { message_expired: "message_failed", filing_consent: "filing_failed" };
    const expected = (standing === "removed" && failed[cause]) || cause;
    expect(await settleEach([[cause, standing, bring]])).toEqual([expected]);
  });

  it("among any others, for every cause", async () => {
    const reached = new Set();
    const several = fc.uniqueArray(fc.constantFrom(...ways), { selector: ([cause]) => cause, minLength: 8 });
    await fc.assert(
      fc.asyncProperty(fc.noBias(several), async (chosen) => {
        for (const cause of await settleEach(chosen)) reached.add(cause);
      }),
      { seed: 1, numRuns: 24, endOnFailure: true },
    );
    expect(reached).toEqual(new Set(ways.map(([cause]) => cause)));
  });

  it("when unstick frees an agent that has other marks", async () => {
    const scene = await startScene();
    const agent = "unreachable";
    await scene.file(agent);
    await scene.report("own", question, { agent });
    await scene.drive(agent, ...byEvents.unreachable());
    await scene.pass(2 * soon);
    await scene.call("unstick", { agent });
    expect((await scene.marks()).map(({ cause }) => cause).sort()).toEqual(["filing_consent", "person"]);
  });

  it("when unstick retries a held cancel, beside a start that its runner still does not take", async () => {
    const scene = await startScene();
    const { runner, run } = await scene.drive("api", started, { type: "ended", status: "interrupted" });
    runner.reply = () => ({ outcome: "retry", why: "Not now." });
    await scene.call("cancel", { run });
    const next = await scene.delegate("api");
    await scene.pass(6 * minute);
    const held = async () => (await scene.marks()).filter(({ cause }) => cause === "command_held");
    expect((await held()).map(({ action }) => action).sort()).toEqual(["cancel", "unstick"]);
    runner.reply = ({ type }) => (type === "cancel" ? taken : { outcome: "retry", why: "Not now." });
    await scene.call("unstick", { agent: "api" });
    expect(await held()).toMatchObject([{ subject: { id: next } }]);
  });

  it("when nobody confirms a cancel, once its grace has passed", async () => {
    const scene = await startScene();
    await reported("stalled", "unregistered")(scene, "stalled");
    await scene.pass(2 * soon);
    await scene.call(...actions.cancel((await scene.marks())[0]));
    await scene.pass(5 * minute + 1);
    await scene.sweep();
    expect([(await scene.card("r-stalled")).status, await scene.marks()]).toEqual(["cancelled", []]);
  });
});

it.each(["pass", "sweep", "restart"])("consent leaves a dismissed filing to a retry, after a %s", async (step) => {
  const scene = await startScene();
  await scene.file("lead");
  const [mark] = await scene.marks();
  await scene.call("dismiss", { mark: mark.key });
  await scene[step](hour);
  await scene.call(...actions.consent(mark));
  await scene[step](hour);
  await scene.sweep();
  expect(scene.github.issues).toEqual([]);
  await scene.call("retryFiling", { filing: mark.subject.id });
  expect(scene.github.issues).toEqual(["acme/lead"]);
});
