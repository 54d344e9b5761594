import type { Hello } from "@runwarden/protocol";
import { Name, type Offer, relayProtocol, runnerAbilities } from "@runwarden/protocol/internal";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as FiberSet from "effect/FiberSet";
import * as Latch from "effect/Latch";
import * as Schema from "effect/Schema";
import * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { makeCommands } from "./commands.ts";
import { RunnerStopped, stayConnected, type Welcome, whenever } from "./connection.ts";
import type { DriverContext } from "./driver/context.ts";
import type { Link } from "./link.ts";
import { makeRestore } from "./restore.ts";
import { type Agents, makeRoster } from "./roster.ts";
import type { Spool } from "./spool/spool.ts";
import { openSpoolState, tickMs } from "./spool/spool-state.ts";
import { causeOf } from "./wording.ts";

export interface RunnerOptions {
  readonly name: string;
  readonly version: string;
  /** Take the name from a live runner. It holds only until this one is first welcomed. */
  readonly force?: boolean | undefined;
  /** What `link` dials, where the hub's own address would not reach it. */
  readonly hubs?: ReadonlyArray<string> | undefined;
  readonly link: Link;
  readonly spool: Spool;
  /** Each element replaces the last, and the first is awaited. An agent keeps its session while its Engine is the same. */
  readonly agents: Stream.Stream<Agents>;
  /** Unguessable, new on each call, and of letters, digits and hyphens: a UUID will do. */
  readonly randomId: () => string;
  /** In lower-case hex. */
  readonly sha256: (text: string) => string | Promise<string>;
  /** The hub's MCP endpoint, read when a session is opened. Without it, engines get no tools. */
  readonly toolsUrl?: (() => string | undefined) | undefined;
  /** After each welcome. */
  readonly onConnected?: (() => void) | undefined;
  /** Once, as the runner begins to stop, with the runs that this will interrupt. */
  readonly onStopping?: ((runs: ReadonlyArray<{ readonly run: string; readonly agent: string }>) => void) | undefined;
}

/** How long a stopping runner waits for its hub to store its last reports. */
const lastReportsWithinMs = 5_000;

const every = (ms: () => number, work: Effect.Effect<void>): Effect.Effect<never> =>
  Effect.forever(Effect.suspend(() => Effect.andThen(Effect.sleep(ms()), work)));

/**
 * Runs a runner until it is interrupted or loses its name. Either way it closes its sessions, and reports their runs
 * as interrupted: to the hub if it is connected, waiting up to 5 s for that, and otherwise at its next start.
 *
 * @example
 * ```ts
 * const runner = serveAgents({
 *   name: "laptop",
 *   version: "1.0.0",
 *   link,
 *   spool: makeMemorySpool(),
 *   agents: Stream.make(new Map([["coder", engine]])),
 *   randomId: randomUUID,
 *   sha256: (text) => hash("sha256", text),
 * });
 * ```
 */
export const serveAgents: (options: RunnerOptions) => Effect.Effect<never, RunnerStopped> = Effect.fnUntraced(
  function* (options: RunnerOptions) {
    const { name, randomId } = options;
    yield* Effect.mapError(
      Schema.decodeEffect(Name)(name),
      ({ message }) => new RunnerStopped({ reason: "configuration", message: `Invalid runner name: ${message}` }),
    );
    const clock = yield* Clock.Clock;
    const now = (): number => clock.currentTimeMillisUnsafe();
    const unsaved = Latch.makeUnsafe();
    const reported = Latch.makeUnsafe();
    const changed = Latch.makeUnsafe();
    const offersChanged = Latch.makeUnsafe();
    const caughtUp = Latch.makeUnsafe();
    const agentsKnown = Latch.makeUnsafe();
    const welcomed = Latch.makeUnsafe();
    const spooled = yield* Effect.try({
      try: () =>
        openSpoolState({
          spool: options.spool,
          now,
          randomId,
          onChange: () => unsaved.openUnsafe(),
          onReport: () => reported.openUnsafe(),
        }),
      catch: (error) => new RunnerStopped({ reason: "spool", message: `Could not read the spool: ${causeOf(error)}` }),
    });
    const unwritable = spooled.flush();
    if (unwritable !== undefined) return yield* new RunnerStopped({ reason: "spool", message: unwritable });

    // Finalizers run last to first: the runner stops its engines and reports that, and only then hangs up.
    const connectionScope = yield* Scope.fork(yield* Effect.scope);
    const workUnderWay = yield* FiberSet.make<void, never>();
    const runWork = yield* FiberSet.runtime(workUnderWay)<never>();
    const begin = (work: Effect.Effect<void>): void => void runWork(Effect.catchDefect(work, Effect.logError));
    let stopping = false;
    let withdrawn = false;
    let connected = false;
    const tokens = new Map<string, { readonly token: string; readonly hash: string }>();
    let hubAhead = 0;
    let heartbeatEveryMs = 0;
    const context: DriverContext = {
      spooled,
      now,
      hubNow: () => now() + hubAhead,
      randomId,
      tools: (agent) => {
        const [url, token] = [options.toolsUrl?.(), tokens.get(agent)?.token];
        return url && token ? { url, token } : undefined;
      },
      fork: (work) => {
        if (!stopping) begin(Effect.andThen(Effect.yieldNow, work));
      },
      changed: () => changed.openUnsafe(),
    };
    const roster = makeRoster(context, (agent) => tokens.get(agent)?.hash ?? "");
    const offers = (): ReadonlyArray<Offer> => (withdrawn ? [] : roster.offers());
    const restore = makeRestore(spooled, roster);
    const commands = makeCommands(spooled, roster, restore, context.fork);

    let lastComplaint: string | undefined;
    const save = Effect.suspend(() => {
      const [before, complaint] = [lastComplaint, spooled.flush()];
      lastComplaint = complaint;
      if (complaint === before) return Effect.void;
      return complaint === undefined ? Effect.asVoid(reported.open) : Effect.logError(complaint);
    });

    const stop = Effect.gen(function* () {
      stopping = true;
      commands.refuseWork();
      yield* FiberSet.clear(workUnderWay);
      options.onStopping?.([...spooled.openRuns.all].map(([run, agent]) => ({ run, agent })));
      // An ending frees its agent, and the hub would give the next queued run to this runner.
      withdrawn = spooled.openRuns.all.size > 0 || !spooled.backlog.isEmpty();
      yield* roster.stop;
      yield* save;
      if (!connected || spooled.backlog.isEmpty()) return;
      caughtUp.closeUnsafe();
      reported.openUnsafe();
      yield* Effect.timeoutOption(Effect.interruptible(caughtUp.await), lastReportsWithinMs);
      yield* save;
    });
    yield* Effect.addFinalizer(() => stop);

    /** Terminals are opened only after a welcome, so a runner that is refused its name has touched nothing. */
    const reconcile = Effect.sync(() => {
      const added = roster.reconcile();
      if (welcomed.isOpen()) for (const driver of added) driver.tick();
      offersChanged.openUnsafe();
    });

    const setAgents = Effect.fnUntraced(function* (agents: Agents) {
      for (const agent of agents.keys()) {
        if (tokens.has(agent)) continue;
        const token = `rwa_${randomId()}`;
        tokens.set(agent, { token, hash: yield* Effect.promise(async () => options.sha256(token)) });
      }
      yield* roster.want(agents);
      yield* reconcile;
      yield* agentsKnown.open;
    });

    const tick = (): void => {
      spooled.noticeSleep();
      if (welcomed.isOpen()) for (const driver of roster.drivers.values()) driver.tick();
    };

    const instance = randomId();
    let dials = 0;
    const hello = (): Hello => ({
      type: "hello",
      protocol: relayProtocol,
      name,
      version: options.version.slice(0, 64),
      instance,
      dial: ++dials,
      spool: spooled.spoolId,
      resumed: welcomed.isOpen(),
      force: options.force === true && !welcomed.isOpen() && !stopping,
      ...(options.hubs && { hubs: options.hubs }),
      takes: runnerAbilities,
      offers: offers(),
      runs: [...new Set([...spooled.openRuns.all.keys(), ...spooled.backlog.runs(), ...commands.runs()])],
    });

    const onWelcome = (welcome: Welcome): void => {
      const restoresBefore = spooled.backlog.restores();
      spooled.backlog.acknowledge(welcome.acked);
      if (spooled.backlog.restores() > restoresBefore) restore.hubWentBackTo(welcome.acked);
      connected = true;
      heartbeatEveryMs = Math.max(1, welcome.heartbeatEveryMs);
      spooled.expectEvery(heartbeatEveryMs);
      welcomed.openUnsafe();
      tick();
      options.onConnected?.();
    };

    const connect = stayConnected({
      spooled,
      now,
      begin,
      link: options.link,
      commands,
      hello,
      offers,
      withdrawn: () => withdrawn,
      caughtUp,
      onDisconnected: () => {
        connected = false;
        caughtUp.openUnsafe();
      },
      reported,
      offersChanged,
      onWelcome,
      onUnknownRun: restore.hubLacks,
      onHubTime: (hubNow) => {
        hubAhead = hubNow - now();
      },
    });
    const heartbeat = Effect.sync(() => {
      spooled.noticeSleep();
      for (const driver of roster.drivers.values()) driver.heartbeat();
    });

    const connection = yield* Effect.forkIn(agentsKnown.whenOpen(connect), connectionScope);
    return yield* Effect.raceAllFirst([
      Effect.andThen(Stream.runForEach(options.agents, setAgents), Effect.never),
      whenever(unsaved, save),
      whenever(changed, reconcile),
      every(() => tickMs, Effect.andThen(Effect.sync(tick), save)),
      every(() => tickMs, Effect.andThen(roster.checkReadiness, reconcile)),
      welcomed.whenOpen(every(() => heartbeatEveryMs, heartbeat)),
      Fiber.join(connection),
    ]);
  },
  Effect.scoped,
);
