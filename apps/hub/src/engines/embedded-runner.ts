/** Runs the host's engines on a real runner in this process, so they get the same verdicts as any others. */
import { hash, randomUUID } from "node:crypto";
import { type Engine, inProcessLink, makeMemorySpool, serveAgents } from "@runwarden/runner-core";
import { type Failure, fail, owner, type RunnerDoor, type Supervisor } from "@runwarden/supervisor";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { type Task, taskEngine } from "./task-engine.ts";

interface Embedded {
  readonly supervisor: Supervisor["Service"];
  readonly door: RunnerDoor;
  readonly name: string;
  /** How long a crashed warden's hold on the name may last, in a database that hubs share. */
  readonly lapseMs: number;
  readonly engines: Readonly<Record<string, Engine | Task>>;
  /** Read when a session is opened. */
  readonly toolsUrl: () => string | undefined;
}

const triesForName = 20;

/** Returns once the agents can work. The runner stops with the scope, once the hub has stored how its runs ended. */
export const runEngines = Effect.fnUntraced(function* ({
  supervisor,
  door,
  name,
  lapseMs,
  engines,
  toolsUrl,
}: Embedded): Effect.fn.Return<void, Failure, Scope.Scope> {
  const closing = new AbortController();
  const agents = new Map<string, Engine>();
  for (const [agent, given] of Object.entries(engines)) {
    const engine = typeof given === "function" ? taskEngine(given, closing.signal) : given;
    agents.set(agent, engine);
    yield* supervisor.call("putAgent", owner, { agent, engine: engine.name, runner: name });
  }

  const connected = yield* Deferred.make<void, Failure>();
  yield* serveAgents({
    name,
    version: "embedded",
    link: inProcessLink((channel) => door.serve({ kind: "runner", name }, channel)),
    spool: makeMemorySpool(),
    agents: Stream.make(agents),
    randomId: randomUUID,
    sha256: (text) => hash("sha256", text),
    toolsUrl,
    onConnected: () => Deferred.doneUnsafe(connected, Effect.void),
  }).pipe(
    Effect.retry({
      while: ({ reason }) => reason === "name-taken",
      schedule: Schedule.spaced(lapseMs / triesForName),
      times: triesForName,
    }),
    Effect.catch(({ reason, message }) => {
      const why =
        reason === "name-taken" || reason === "superseded"
          ? `Another warden or runner is connected as ${name}. Give each warden its own runnerName.`
          : message;
      const refusal = Deferred.fail(connected, fail("refused", why));
      return Effect.flatMap(refusal, (told) => (told ? Effect.void : Effect.logError(`The engines stopped. ${why}`)));
    }),
    Effect.forkScoped,
  );
  // It yields first, so that a function which has just returned ends its run as it really ended.
  yield* Effect.addFinalizer(() =>
    Effect.andThen(
      Effect.yieldNow,
      Effect.sync(() => closing.abort()),
    ),
  );
  yield* Deferred.await(connected);
});
