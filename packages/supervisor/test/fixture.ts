import { createHash } from "node:crypto";
import { runnerAbilities } from "@runwarden/protocol/internal";
import { makeChannelPair } from "@runwarden/runner-core/internal";
import { owner, Runners, Secrets, Settings, Store, Supervisor } from "@runwarden/supervisor";
import { defaultSettings, defaultTimings } from "@runwarden/supervisor/internal";
import { MemoryStore } from "@runwarden/testkit";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Layer from "effect/Layer";
import * as ManagedRuntime from "effect/ManagedRuntime";
import * as References from "effect/References";
import * as Scope from "effect/Scope";
import * as TestClock from "effect/testing/TestClock";
import { expect, onTestFinished } from "vitest";

export const minute = 60_000;
export const hour = 60 * minute;
export const asAgent = (name) => ({ kind: "agent", name });

/** Everything here is in memory and on a virtual clock, so it is at rest once the event loop has turned a few times. */
const settle = async () => {
  for (let turn = 0; turn < 25; turn++) await new Promise(setImmediate);
};

/** The real supervisor on the in-memory Store. `wrap` may put faults between the two. */
export const startWorld = async (overrides = {}, wrap = (store) => store) => {
  const runtime = ManagedRuntime.make(
    Layer.merge(TestClock.layer(), Layer.succeed(References.MinimumLogLevel, "Warn")),
  );
  const run = runtime.runPromise;
  await run(TestClock.setTime(Date.UTC(2026, 0, 1)));
  const store = await run(MemoryStore.make());
  const timings = { ...defaultTimings, leaseEveryMs: 10 * minute, sweepEveryMs: 10 * minute, ...overrides.timings };
  let counter = 0;
  let scope;
  let door;
  let supervisor;

  const start = async () => {
    scope = await run(Scope.make());
    const ports = Layer.mergeAll(
      overrides.ports ?? Layer.empty,
      Layer.succeed(Store, wrap(store)),
      Layer.succeed(Settings, { ...defaultSettings, hubUrl: () => "http://hub.test", ...overrides, timings }),
      Layer.succeed(Runners, { listen: (given) => Effect.sync(() => (door = given)) }),
      Layer.succeed(Secrets, {
        random: (bytes) => (++counter).toString(16).padStart(bytes * 2, "0"),
        sha256: (text) => createHash("sha256").update(text).digest("hex"),
      }),
    );
    supervisor = Context.get(
      await run(Layer.buildWithScope(Layer.provide(Supervisor.layer, ports), scope)),
      Supervisor,
    );
    await settle();
  };
  const stop = () => run(Scope.close(scope, Exit.void));
  const call = async (operation, input = {}, principal = owner) => {
    const output = await run(supervisor.call(operation, principal, input));
    await settle();
    return output;
  };

  /** A runner that speaks the protocol by hand. It answers pings, and commands with `reply`. */
  const connect = async (name, agents, hello = {}) => {
    const pair = await run(Scope.provide(makeChannelPair, scope));
    const send = async (frame) => {
      await run(pair.runner.send(frame));
      await settle();
    };
    let seq = 0;
    const runner = {
      frames: [],
      commands: [],
      reply: () => ({ outcome: "done", attempts: [{ tier: "app-server", result: "accepted" }], confirms: true }),
      send,
      report: (...reports) =>
        send({ type: "reports", reports: reports.map((report) => ({ seq: ++seq, ageMs: 0, report })) }),
      event: (id, event) => runner.report({ type: "event", run: id, event }),
      close: () => run(pair.close).then(settle),
    };
    const hear = Effect.flatMap(pair.runner.receive, (frame) => {
      runner.frames.push(frame);
      if (frame.type === "welcome") seq = frame.acked;
      if (frame.type === "ping") return pair.runner.send({ type: "pong", ping: frame.ping });
      if (frame.type !== "request") return Effect.void;
      runner.commands.push(frame.command);
      const result = runner.reply(frame.command);
      return result ? pair.runner.send({ type: "result", request: frame.request, result }) : Effect.void;
    });
    if (hello.reply) runner.reply = hello.reply;
    runtime.runFork(Effect.forever(hear));
    await run(Effect.forkIn(Effect.ensuring(door.serve({ kind: "runner", name }, pair.hub), pair.close), scope));
    const offers = agents.map((agent) => ({
      agent,
      engine: "codex",
      engineState: "ready",
      hasSession: false,
      input: "turns",
      ...hello.offer,
    }));
    const defaults = { protocol: 1, version: "1.0.0", instance: "i1", spool: "s1", resumed: false, force: false };
    await send({ type: "hello", name, offers, runs: [], takes: runnerAbilities, ...defaults, ...hello });
    return runner;
  };

  await start();
  const close = async () => {
    await stop();
    await runtime.dispose();
  };
  onTestFinished(close);
  let reported = 0;
  return {
    store,
    run,
    start,
    stop,
    call,
    connect,
    now: () => run(store.now),
    sweep: () => run(supervisor.sweep).then(settle),
    authenticate: (token) => run(supervisor.authenticate(token)),
    pass: (ms) => run(TestClock.adjust(ms)).then(settle),
    card: async (id) => (await call("getRun", { run: id })).card,
    marks: async () => (await call("status")).marks,
    addAgent: (agent, settings = {}) => call("putAgent", { agent, engine: "codex", runner: "box", ...settings }),
    report: (id, event, more = {}, principal = owner) =>
      call("report", { events: [{ run: id, source: "test", seq: ++reported, event, ...more }] }, principal),
  };
};

/** The status of one agent is read by another way than the whole, and must say the same. It shows more ended runs. */
export const expectItsPart = async (world, whole, agent) => {
  const own = (records) => records.filter((record) => record.agent === agent);
  const agents = whole.agents.filter(({ name }) => name === agent);
  // A name that no agent has, and that no run has had, cannot be asked about.
  if (agents.length + own(whole.runs).length === 0) return;
  const runs = own(whole.runs);
  const part = await world.call("status", { agent });
  expect({ ...part, runs: part.runs.slice(0, runs.length) }).toEqual({
    ...whole,
    agents,
    runs,
    marks: own(whole.marks),
    dismissed: own(whole.dismissed),
    questions: whole.questions.filter(({ run }) => runs.some(({ id }) => id === run)),
  });
  expect(part.runs.slice(runs.length).filter(({ health }) => health !== "ended")).toEqual([]);
};
