/** A real runner on a virtual clock, between a scripted hub and a scripted engine. */
import { createHash } from "node:crypto";
import { RunnerFrame } from "@runwarden/protocol";
import { applyRunEvent } from "@runwarden/run-health/plain";
import { DialFailed, inProcessLink, makeMemorySpool, serveAgents } from "@runwarden/runner-core";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Logger from "effect/Logger";
import * as ManagedRuntime from "effect/ManagedRuntime";
import * as Queue from "effect/Queue";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import * as TestClock from "effect/testing/TestClock";
import { onTestFinished } from "vitest";

/** Lets every fiber and promise that can run without time passing do so. */
export const settle = async () => {
  for (let turn = 0; turn < 30; turn++) await new Promise(setImmediate);
};

export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

export const scriptedEngine = ({ tiers = ["app-server"], ...overrides } = {}) => {
  const engine = {
    name: "scripted",
    input: "turns",
    streams: true,
    opens: [],
    sent: [],
    calls: [],
    seen: "working",
    confirms: true,
    onOpen: () => {},
    onSend: () => ({ result: "accepted" }),
    onClose: () => {},
    onAnswer: () => true,
    emit: async (...events) => {
      for (const event of events) engine.opens.at(-1).emit(event);
      await settle();
    },
    open: async (options) => {
      engine.opens.push(options);
      await engine.onOpen(options);
      const transport = (tier) => ({
        tier,
        confirms: () => engine.confirms,
        send: async (message) => {
          engine.sent.push({ tier, ...message });
          return engine.onSend(tier, message);
        },
      });
      return {
        transports: () => tiers.map(transport),
        look: async () => engine.seen,
        interrupt: async () => void engine.calls.push("interrupt"),
        answer: async (question, decision, text) => {
          engine.calls.push([decision, question, text].filter(Boolean).join(" "));
          return engine.onAnswer();
        },
        close: async (graceMs) => {
          engine.calls.push(`close ${graceMs}`);
          await engine.onClose();
        },
      };
    },
    ...overrides,
  };
  return engine;
};

export const turnEnded = (status = "completed", ending = {}, rest = {}) => ({
  type: "turn_ended",
  ending: { status, outcome: "done", ...ending },
  ...rest,
});
export const operation = (id, name, start = {}, end = {}) => [
  { type: "operation_started", id, name, ...start },
  { type: "operation_ended", id, name, ...end },
];
export const receipt = (message, state = "consumed") => ({ type: "receipt", message, state });

const overTheWire = (frame) => Schema.decodeUnknownSync(RunnerFrame)(JSON.parse(JSON.stringify(frame)));
let ids = 0;

export const stage = async ({ engine = scriptedEngine(), hub: script = {}, ...options } = {}) => {
  const runtime = ManagedRuntime.make(Layer.merge(TestClock.layer(), Logger.layer([])));
  const testClock = await runtime.runPromise(Clock.Clock);
  let slept = 0;
  const now = () => testClock.currentTimeMillisUnsafe() + slept;
  const clock = Object.create(testClock, { currentTimeMillisUnsafe: { value: now } });
  const hub = { up: true, acks: true, ahead: 0, refuse: undefined, silenceLimitMs: 1e9, ...script };
  Object.assign(hub, { dials: [], frames: [], stored: [], acked: 0 });
  let line = { channel: undefined, fiber: undefined };

  const hear = Effect.fnUntraced(function* (channel, frame) {
    hub.frames.push(frame);
    if (frame.type === "hello") {
      const { acked, silenceLimitMs } = hub;
      const welcome = { epoch: 1, acked, now: now() + hub.ahead, pingEveryMs: 30_000, heartbeatEveryMs: 30_000 };
      yield* channel.send(
        hub.refuse ? { type: "refused", ...hub.refuse } : { type: "welcome", ...welcome, silenceLimitMs },
      );
    }
    if (frame.type !== "reports") return;
    for (const { seq, ageMs, report } of frame.reports) {
      if (seq !== hub.acked + 1) hub.stored.push({ type: `out of order: ${seq}` });
      hub.stored.push({ ...report, at: now() + hub.ahead - ageMs });
      hub.acked = seq;
    }
    if (hub.acks) yield* channel.send({ type: "ack", seq: hub.acked });
  });
  const serve = (channel) =>
    Effect.withFiber((fiber) => {
      line = { channel, fiber };
      return Effect.ignore(
        Effect.forever(Effect.flatMap(channel.receive, (frame) => hear(channel, overTheWire(frame)))),
      );
    });
  const dial = Effect.suspend(() => {
    hub.dials.push(now());
    return hub.up ? inProcessLink(serve).dial : Effect.fail(new DialFailed({ message: "down" }));
  });

  const disk = { ...makeMemorySpool(), full: false };
  let runner = { crashed: false, agents: undefined, fiber: undefined };
  const boot = async (agents = { dev: engine }) => {
    const life = { crashed: false, agents: Effect.runSync(Queue.unbounded()) };
    const write = (changes) => {
      if (disk.full) throw new Error("disk full");
      if (!life.crashed) disk.write(changes);
    };
    Queue.offerUnsafe(life.agents, new Map(Object.entries(agents)));
    const program = serveAgents({
      name: "laptop",
      version: "1.0.0",
      link: { dial },
      spool: { read: disk.read, write },
      agents: Stream.fromQueue(life.agents),
      randomId: () => `id${++ids}`,
      sha256,
      toolsUrl: () => "http://hub.test/mcp",
      ...options,
    });
    life.fiber = runtime.runFork(Effect.provideService(program, Clock.Clock, clock));
    runner = life;
    await settle();
  };
  const advance = async (ms) => {
    await runtime.runPromise(TestClock.adjust(ms));
    await settle();
  };
  const stop = async () => {
    runtime.runFork(Fiber.interrupt(runner.fiber));
    await settle();
  };
  onTestFinished(async () => {
    await stop();
    await advance(60_000);
    await runtime.dispose();
  });
  await boot();

  const push = async (...frames) => {
    await runtime.runPromise(Effect.forEach(frames, line.channel.send));
    await settle();
  };
  const of = (type) => hub.frames.filter((frame) => frame.type === type);
  let requests = 0;
  const answerTo = (request) => of("result").find((frame) => frame.request === request)?.result;
  const command = async (command) => {
    const request = ++requests;
    await push({ type: "request", request, command });
    return answerTo(request);
  };
  /** A question parks its run. */
  const parkFor = ({ id, text, at }) => ({ at, event: { type: "parked", reason: "human", id, detail: text } });
  const stored = (run) =>
    hub.stored
      .filter((report) => report.run === run && (report.type === "event" || report.type === "question"))
      .map((report) => (report.type === "question" ? parkFor(report) : report));

  return {
    ...{ engine, hub, disk, now, advance, boot, stop, push, of, command, answerTo },
    start: (run = "r1", rest = {}) =>
      command({ type: "start", id: `${run}-go`, agent: "dev", run, text: "fix it", ...rest }),
    deliver: (id, rest = { run: "r1" }) => command({ type: "deliver", id, agent: "dev", text: id, round: 0, ...rest }),
    cancel: (run = "r1") => command({ type: "cancel", agent: "dev", run, graceMs: 10_000 }),
    answer: (question, decision, rest = {}) =>
      command({ type: "answer", agent: "dev", run: "r1", question, decision, ...rest }),
    lookup: (id, round = 0) => command({ type: "lookup", id, round }),
    events: (run = "r1") => stored(run).map(({ event }) => event),
    facts: (run = "r1") =>
      stored(run).reduce((facts, { event, at }) => applyRunEvent(facts, { ...event, at }), undefined),
    reports: (type) => hub.stored.filter((report) => report.type === type),
    receipts: (id) => hub.stored.filter((report) => report.message === id).map(({ state }) => state),
    offers: () => hub.frames.findLast((frame) => frame.offers).offers,
    hasExited: () => runner.fiber.pollUnsafe() !== undefined,
    failure: () => runtime.runPromise(Effect.flip(Fiber.join(runner.fiber))),
    sleep: (ms) => {
      slept += ms;
    },
    setAgents: async (agents) => {
      Queue.offerUnsafe(runner.agents, new Map(Object.entries(agents)));
      await settle();
    },
    crash: () => {
      runner.crashed = true;
      // A process that dies has no last words for its hub.
      runtime.runFork(Fiber.interrupt(line.fiber));
      return stop();
    },
    hangUp: async () => {
      await runtime.runPromise(Fiber.interrupt(line.fiber));
      await settle();
    },
  };
};

/** A stage on which run `r1` is in its first turn, with its objective consumed. */
export const working = async (options) => {
  const s = await stage(options);
  await s.start();
  await s.engine.emit({ type: "turn_started" }, receipt("r1-go"));
  return s;
};
