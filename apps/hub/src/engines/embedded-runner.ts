/** Runs the host's engines on a real runner in this process, so they get the same verdicts as any others. */
import { hash, randomUUID } from "node:crypto";
import { Name } from "@runwarden/protocol/internal";
import { type Agents, inProcessLink, makeMemorySpool, serveAgents } from "@runwarden/runner-core";
import { type Failure, owner, type RunnerDoor, type Supervisor } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Context from "effect/Context";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Schedule from "effect/Schedule";
import * as Schema from "effect/Schema";
import * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import type * as Stream from "effect/Stream";
import * as SubscriptionRef from "effect/SubscriptionRef";
import { decoder } from "../decode.ts";
import { engineFrom, HostEngine } from "./host-engine.ts";
import { makeInboxes } from "./inbox.ts";

interface Embedded {
  readonly supervisor: Supervisor["Service"];
  readonly door: RunnerDoor;
  readonly name: string;
  /** How long a crashed warden's hold on the name may last, in a database that hubs share. */
  readonly lapseMs: number;
  /** Read when a session is opened. */
  readonly toolsUrl: () => string | undefined;
}

/** The agents that run in this process. */
export class Engines extends Context.Service<
  Engines,
  { readonly add: (engines: Readonly<Record<string, HostEngine>>) => Effect.Effect<void, Failure> }
>()("@runwarden/hub/Engines") {}

const triesForName = 20;
const offeredWithinMs = 2_000;

const decodeNames = decoder(Schema.Array(Name), "agent name in engines");
const decodeEngines = decoder(Schema.Struct({ engines: Schema.Record(Schema.String, HostEngine) }), "option");

export const checkEngines = (engines: unknown): Effect.Effect<unknown, Failure> =>
  Effect.flatMap(decodeEngines({ engines }), (checked) => decodeNames(Object.keys(checked.engines)));

/** Returns once the runner is connected. It stops with the scope, once the hub has stored how its runs ended. */
const serve = Effect.fnUntraced(function* (
  { door, name, lapseMs, toolsUrl }: Embedded,
  agents: Stream.Stream<Agents>,
): Effect.fn.Return<void, Failure, Scope.Scope> {
  const connected = yield* Deferred.make<void, Failure>();
  yield* serveAgents({
    name,
    version: "embedded",
    link: inProcessLink((channel) => door.serve({ kind: "runner", name }, channel)),
    spool: makeMemorySpool(),
    agents,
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
  yield* Deferred.await(connected);
});

/** The runner starts with the first engine, so that a hub with none takes no runner's name. */
export const makeEngines = Effect.fnUntraced(function* (
  embedded: Embedded,
): Effect.fn.Return<Engines["Service"], never, Scope.Scope> {
  const { supervisor, name } = embedded;
  const closing = new AbortController();
  const host = { closing: closing.signal, openInbox: yield* makeInboxes(supervisor) };
  const agents = yield* SubscriptionRef.make<Agents>(new Map());
  const runnerScope = yield* Scope.fork(yield* Effect.scope);
  const oneAtATime = Semaphore.makeUnsafe(1);
  // It yields first, so that a function which has just returned ends its run as it really ended.
  yield* Effect.addFinalizer(() =>
    Effect.andThen(
      Effect.yieldNow,
      Effect.sync(() => closing.abort()),
    ),
  );

  const start = Effect.gen(function* () {
    const scope = yield* Scope.fork(runnerScope);
    const undo = Effect.andThen(Scope.close(scope, Exit.void), SubscriptionRef.set(agents, new Map()));
    yield* Effect.onError(Scope.provide(serve(embedded, SubscriptionRef.changes(agents)), scope), () => undo);
  });

  /** An engine that is missing or signed out never can, and its status says why. */
  const untilItCanWork = (agent: string): Effect.Effect<unknown, Failure> =>
    supervisor.call("status", owner, { agent }).pipe(
      Effect.repeat({
        until: (status) => status.agents.some((each) => each.name === agent && each.connectivity.canWork),
        schedule: Schedule.spaced(20),
      }),
      Effect.timeoutOption(offeredWithinMs),
    );

  const add = Effect.fnUntraced(function* (given: Readonly<Record<string, HostEngine>>) {
    const before = yield* SubscriptionRef.get(agents);
    const added = Object.entries(given).map(([agent, engine]) => [agent, engineFrom(engine, host)] as const);
    if (added.length === 0) return;
    for (const [agent, engine] of added) {
      yield* supervisor.call("putAgent", owner, { agent, engine: engine.name, runner: name });
    }
    yield* SubscriptionRef.set(agents, new Map([...before, ...added]));
    yield* before.size === 0 ? start : Effect.forEach(Object.keys(given), untilItCanWork);
  });

  return { add: (given) => Effect.andThen(checkEngines(given), oneAtATime.withPermit(add(given))) };
});
