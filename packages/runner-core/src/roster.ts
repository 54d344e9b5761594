/** The agents that a runner offers, and a driver for each. */
import { limits } from "@runwarden/protocol";
import { Offer } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { callEngine, type DriverContext } from "./driver/context.ts";
import { type Driver, makeDriver } from "./driver/driver.ts";
import type { Engine, Readiness } from "./engine.ts";
import { note } from "./wording.ts";

export type Agents = ReadonlyMap<string, Engine>;

export interface Roster {
  readonly drivers: ReadonlyMap<string, Driver>;
  /** False for an agent whose old engine is only finishing its run. */
  readonly takesRuns: (agent: string) => boolean;
  readonly want: (agents: Agents) => Effect.Effect<void>;
  /** Gives each wanted engine a driver, and returns the new ones. A changed setting never cuts a run short. */
  readonly reconcile: () => ReadonlyArray<Driver>;
  readonly checkReadiness: Effect.Effect<void>;
  readonly offers: () => ReadonlyArray<Offer>;
  readonly stop: Effect.Effect<void>;
}

const isOffer = Schema.is(Offer);
const readyWithinMs = 3_000;

export const makeRoster = (context: DriverContext, tokenHash: (agent: string) => string): Roster => {
  const drivers = new Map<string, Driver>();
  const leaving = new Set<Driver>();
  const readiness = new WeakMap<Engine, Readiness>();
  let wanted: Agents = new Map();

  /** A look that fails changes nothing: it is no evidence that the engine is missing. */
  const check = (engines: Iterable<Engine>): Effect.Effect<void> =>
    Effect.forEach(
      engines,
      (engine) =>
        engine.readiness
          ? Effect.ignore(
              Effect.map(callEngine(engine.readiness.bind(engine), readyWithinMs), (found) =>
                readiness.set(engine, found),
              ),
            )
          : Effect.void,
      { concurrency: 16, discard: true },
    );

  const offerOf = (agent: string, engine: Engine): Offer => {
    const found: Readiness = readiness.get(engine) ?? { engineState: "ready" };
    const { engineState, programMissing, folderMissing, blocked, repository, folder, branch } = found;
    const driver = drivers.get(agent);
    return {
      agent,
      engine: engine.name,
      engineState: engineState === "ready" && driver?.signedOut() ? "signed-out" : engineState,
      hasSession: driver?.hasSession() ?? false,
      input: engine.input,
      tokenHash: tokenHash(agent),
      ...(programMissing ? { programMissing: note(programMissing).slice(-limits.titleCharacters) } : {}),
      ...(folderMissing ? { folderMissing: note(folderMissing) } : {}),
      ...(blocked ? { blocked: note(blocked) } : {}),
      ...(folder ? { folder: note(folder) } : {}),
      ...(branch ? { branch: note(branch) } : {}),
      ...(repository && repository.length <= limits.titleCharacters ? { repository } : {}),
    };
  };

  const retire = (agent: string, driver: Driver): void => {
    leaving.add(driver);
    const forget = (): void => {
      context.spooled.resumeTokens.remove(agent);
      context.spooled.outgrown.remove(agent);
      leaving.delete(driver);
      drivers.delete(agent);
      context.changed();
    };
    context.fork(Effect.map(driver.stop("The agent was removed from its runner."), forget));
  };

  return {
    drivers,
    takesRuns: (agent) => {
      const driver = drivers.get(agent);
      return driver !== undefined && driver.engine === wanted.get(agent) && !leaving.has(driver);
    },
    want: Effect.fnUntraced(function* (agents) {
      yield* check([...agents.values()].filter((engine) => !readiness.has(engine)));
      const offered = [...agents].filter(([agent, engine]) => isOffer(offerOf(agent, engine)));
      wanted = new Map(offered.slice(0, limits.agentsPerRunner));
      const left = [...agents.keys()].filter((agent) => !wanted.has(agent));
      if (left.length === 0) return;
      yield* Effect.logWarning(`Not offered, for an invalid name or the limit agentsPerRunner: ${left.join(", ")}`);
    }),
    reconcile: () => {
      for (const [agent, driver] of drivers) {
        if (driver.engine !== wanted.get(agent) && driver.idle() && !leaving.has(driver)) retire(agent, driver);
      }
      return [...wanted].flatMap(([agent, engine]) => {
        if (drivers.has(agent)) return [];
        const driver = makeDriver(agent, engine, context);
        drivers.set(agent, driver);
        return [driver];
      });
    },
    checkReadiness: Effect.suspend(() => check(wanted.values())),
    offers: () => [...wanted].map(([agent, engine]) => offerOf(agent, engine)),
    stop: Effect.suspend(() =>
      Effect.forEach(drivers.values(), (driver) => driver.stop("The runner was stopped during this run."), {
        concurrency: "unbounded",
        discard: true,
      }),
    ),
  };
};
