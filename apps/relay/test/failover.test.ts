/** Two real supervisors on one store and a real runner, on a virtual clock, with the default timings. */
import { randomUUID } from "node:crypto";
import { DialFailed, inProcessLink, makeMemorySpool, serveAgents } from "@runwarden/runner-core";
import { owner, Runners, Secrets, Store, Supervisor } from "@runwarden/supervisor";
import { defaultTimings } from "@runwarden/supervisor/internal";
import { MemoryStore } from "@runwarden/testkit";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Layer from "effect/Layer";
import * as Logger from "effect/Logger";
import * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import * as TestClock from "effect/testing/TestClock";
import { expect, it } from "vitest";
import { scriptedEngine, settle, sha256 } from "../../../packages/runner-core/test/stage.ts";

const windowMs = 3 * defaultTimings.pingEveryMs;

const pass = Effect.fnUntraced(function* (ms, stepMs = 1_000) {
  for (let passed = 0; passed < ms; passed += stepMs) {
    yield* Effect.promise(settle);
    yield* TestClock.adjust(stepMs);
  }
  yield* Effect.promise(settle);
});

/** While it is frozen, nothing passes between it and its store or its runners, and its connections stay open. */
const startHub = Effect.fnUntraced(function* (store) {
  const awake = Latch.makeUnsafe(true);
  const dead = Latch.makeUnsafe();
  const gated =
    (call) =>
    (...input) =>
      awake.whenOpen(Effect.suspend(() => call(...input))).pipe(Effect.tap(awake.await));
  let door: { serve: (principal: unknown, channel: unknown) => Effect.Effect<void> };
  const ports = Layer.mergeAll(
    Layer.succeed(Store, { ...store, get: gated(store.get), scan: gated(store.scan), commit: gated(store.commit) }),
    Layer.succeed(Runners, { listen: (given) => Effect.sync(() => (door = given)) }),
    Layer.succeed(Secrets, { random: (bytes) => sha256(randomUUID()).slice(0, 2 * bytes), sha256 }),
  );
  const supervisor = Context.get(yield* Layer.build(Layer.fresh(Layer.provide(Supervisor.layer, ports))), Supervisor);
  // Made now, so that it outlives the runner, whose stop waits for its hub.
  const scope = yield* Scope.fork(yield* Effect.scope);
  const { dial } = inProcessLink(({ send, receive }) =>
    door
      .serve({ kind: "runner", name: "box" }, { send: gated(send), receive: gated(() => receive)() })
      .pipe(Effect.forkIn(scope), Effect.andThen(dead.await)),
  );
  return {
    call: (operation, input) => supervisor.call(operation, owner, input),
    dial: Effect.suspend(() => (dead.isOpen() ? Effect.fail(new DialFailed({ message: "refused" })) : dial)),
    freeze: awake.close,
    thaw: awake.open,
    kill: Effect.andThen(awake.close, dead.open),
  };
});

/** The runner is on `lost`, which has just been heard from, and has a message under way when `fault` strikes. */
const underLoad = (story) =>
  Effect.gen(function* () {
    const store = yield* MemoryStore.make({ exclusive: false });
    const [lost, other] = [yield* startHub(store), yield* startHub(store)];
    yield* other.call("putAgent", { agent: "dev", engine: "codex", runner: "box" });
    const engine = scriptedEngine();
    let dials = 0;
    const runner = serveAgents({
      name: "box",
      version: "1.0.0",
      link: { dial: Effect.suspend(() => [lost, other][dials++ % 2].dial) },
      spool: makeMemorySpool(),
      agents: Stream.concat(Stream.succeed(new Map([["dev", engine]])), Stream.never),
      randomId: randomUUID,
      sha256,
      toolsUrl: () => undefined,
    });
    yield* Effect.forkScoped(runner);
    yield* pass(5_000);
    const ids = [];
    const send = (text) => Effect.map(other.call("send", { to: "dev", text }), ({ id }) => ids.push(id));
    const strike = Effect.fnUntraced(function* (fault) {
      engine.onSend = () => {
        if (engine.sent.length === 1) Effect.runSync(fault);
        return { result: "consumed" };
      };
      yield* send("under way");
      yield* pass(0);
      expect(engine.sent).toHaveLength(1);
      yield* send("afterwards");
    });
    const stateOf = (message) => Effect.map(other.call("getMessage", { message }), ({ state }) => state);
    const states = Effect.suspend(() => Effect.forEach(ids, stateOf));
    yield* Effect.ensuring(
      story({ lost, other, strike, states, written: () => engine.sent.map(({ text }) => text), dials: () => dials }),
      lost.thaw,
    );
  }).pipe(Effect.scoped, Effect.provide(Layer.merge(TestClock.layer(), Logger.layer([]))), Effect.runPromise);

it("delivers through another hub within a second of its hub's death", () =>
  underLoad(
    Effect.fnUntraced(function* ({ lost, strike, states, written }) {
      yield* strike(lost.kill);
      yield* pass(1_000, 100);
      expect(yield* states).toEqual(["consumed", "consumed"]);
      expect(written()).toEqual(["under way", "afterwards"]);
    }),
  ));

it("delivers through another hub within the liveness window of its hub's freezing, and stays there after the thaw", () =>
  underLoad(
    Effect.fnUntraced(function* ({ lost, other, strike, states, written, dials }) {
      yield* strike(lost.freeze);
      // One late ping is no reason to leave.
      yield* pass(2 * defaultTimings.pingEveryMs);
      expect(dials()).toBe(1);
      yield* pass(windowMs - 2 * defaultTimings.pingEveryMs - 1_000);
      expect(yield* states).toEqual(["consumed", "consumed"]);

      yield* lost.thaw;
      yield* pass(2 * windowMs, 5_000);
      expect([written(), dials()]).toEqual([["under way", "afterwards"], 2]);
      expect(yield* other.call("status", {})).toMatchObject({
        agents: [{ connectivity: { state: "attached" } }],
        runs: [{ health: "working" }],
        marks: [],
      });
    }),
  ));
