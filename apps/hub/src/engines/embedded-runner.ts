/** Runs the host's engines on a real runner in this process, so they get the same verdicts as any others. */
import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { type Engine, inProcessLink, makeMemorySpool, serveAgents } from "@runwarden/runner-core";
import { Failure, owner, type RunnerDoor, type Supervisor } from "@runwarden/supervisor";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { secrets } from "../secrets.ts";
import { type Task, taskEngine } from "./task-engine.ts";

interface Embedded {
  readonly supervisor: Supervisor["Service"];
  readonly door: RunnerDoor;
  readonly name: string;
  readonly engines: Readonly<Record<string, Engine | Task>>;
}

/** Returns once the agents can work. The runner stops with the scope. */
export const runEngines = Effect.fnUntraced(function* ({
  supervisor,
  door,
  name,
  engines,
}: Embedded): Effect.fn.Return<void, Failure, Scope.Scope> {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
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
    sha256: secrets.sha256,
    onConnected: () => Deferred.doneUnsafe(connected, Effect.void),
  }).pipe(
    Effect.catch(({ message }) => {
      const stopped = `The runner of this warden's engines stopped. Give each warden its own runnerName. ${message}`;
      const refusal = Deferred.fail(connected, new Failure({ code: "refused", message: stopped }));
      return Effect.flatMap(refusal, (told) => (told ? Effect.void : Effect.logError(stopped)));
    }),
    Effect.forkScoped,
  );
  yield* Effect.addFinalizer(() => Effect.sync(() => closing.abort()));
  yield* Deferred.await(connected);
});
