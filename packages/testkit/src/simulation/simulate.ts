import type { Spool } from "@runwarden/runner-core";
import { IssueTracker, owner, Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { identity } from "effect/Function";
import * as Layer from "effect/Layer";
import { minute, policy, second } from "./cast.ts";
import { checkCommit } from "./commit-checks.ts";
import { makeDatabase } from "./database.ts";
import { scheduleFaults } from "./faults.ts";
import { checkEnd, unaccounted, unfinished } from "./final-checks.ts";
import { type HubSite, type Hubs, startHub } from "./hubs.ts";
import { type Ledger, makeLedger, type Outage, outagesOf } from "./ledger.ts";
import { attendTo } from "./person.ts";
import { type RunnerSite, startRunner } from "./runners.ts";
import { scriptedEngines } from "./scripted-engine.ts";
import { scriptedTracker } from "./scripted-tracker.ts";
import { makeStage, type Stage } from "./stage.ts";
import { checkStatus } from "./status-checks.ts";
import { runnerOf, waitsForPeer } from "./stored-run.ts";
import { addAgents, scheduleWork } from "./workload.ts";
import { makeWorld, startsAt, stormMs, type Violation } from "./world.ts";

/** Each wraps a port of every process that starts. A wrapper must take its time from Effect's `Clock`. */
export interface SimulationParts {
  readonly store?: (store: Store["Service"]) => Store["Service"];
  readonly spool?: (spool: Spool) => Spool;
  readonly tracker?: (tracker: IssueTracker["Service"]) => IssueTracker["Service"];
}

export interface Simulation {
  readonly seed: number;
  /** The first broken promise, if any. */
  readonly violation: Violation | undefined;
  /** What happened, one line an event. */
  readonly trace: () => ReadonlyArray<string>;
}

const lookEveryMs = 15 * second;
const drainsWithinMs = 40 * minute;
/** Longer than a runner takes to give up a dead connection and replay its spool on the next. */
const quietForMs = minute;

const noteDeaths = (ledger: Ledger, runner: string): void => {
  for (const run of ledger.stored("runs").values()) {
    if (runnerOf(run) !== runner || run.facts.status !== "running" || waitsForPeer(run)) continue;
    ledger.deaths.set(run.id, { how: "its runner died", boundMs: policy.parkLimitMs, watchedMs: 0 });
  }
};

/** Looks at status until everything has been quiet for a while, or should have been. */
const audit = Effect.fnUntraced(function* (stage: Stage) {
  const { world, ledger } = stage;
  let lookedAt: number | undefined;
  let restlessAt = 0;
  while (world.now() < Math.max(startsAt + stormMs, restlessAt + quietForMs)) {
    yield* Effect.sleep(lookEveryMs);
    const status = yield* Effect.orElseSucceed(stage.call("status", owner, {}), () => undefined);
    if (status) {
      checkStatus(stage, status, status.now - (lookedAt ?? status.now));
      attendTo(stage, status.marks);
    }
    lookedAt = status?.now;
    const [stuck, untold] = [unfinished(stage), unaccounted(stage)];
    restlessAt = Math.max(restlessAt, ...ledger.hiddenUntil.values());
    if (stuck.length + untold.length > 0) restlessAt = Math.max(restlessAt, world.now());
    if (world.now() < startsAt + drainsWithinMs) continue;
    if (stuck.length > 0) return world.violate("everything drains", stuck.join("; "));
    if (untold.length > 0) return world.violate("each message ends consumed or marked", untold.join("; "));
  }
  checkEnd(stage);
  world.stop();
});

/**
 * Runs real hubs and runners through one storm of work and faults, on a virtual clock. The seed decides all of it.
 *
 * @example
 * ```ts
 * const { violation, trace } = await simulate(16);
 * if (violation) console.log(violation.invariant, trace().slice(-40));
 * ```
 */
export const simulate = async (seed: number, parts: SimulationParts = {}): Promise<Simulation> => {
  const { store = identity, spool = identity, tracker = identity } = parts;
  const world = makeWorld(seed);
  const ledger = makeLedger();
  const exclusive = world.dice.chance(0.5);
  const database = makeDatabase(world, exclusive, (changes) => checkCommit(world, ledger, changes));
  const hub = (name: string): HubSite =>
    startHub(world, name, (machine) =>
      Layer.merge(
        Layer.succeed(Store, store(database.openFrom(machine))),
        Layer.succeed(IssueTracker, tracker(scriptedTracker(world, ledger, machine))),
      ),
    );
  const hubs: Hubs = exclusive ? [hub("hub")] : [hub("hub-a"), hub("hub-b")];
  const stage = makeStage(world, ledger, hubs);
  const engine = scriptedEngines(stage);

  const runner = (name: string): RunnerSite => {
    const ongoing = (): Outage | undefined =>
      outagesOf(ledger, name).find(({ until }) => until === Number.POSITIVE_INFINITY);
    const onLost = (takeover: boolean): void => {
      const outage = ongoing();
      if (outage) outage.takeover ||= takeover;
      else ledger.outages.push({ runner: name, from: world.now(), until: Number.POSITIVE_INFINITY, takeover });
      // Until a takeover is through, the process that has the runs may live on.
      if (!takeover) noteDeaths(ledger, name);
    };
    const onBack = (): void => {
      const outage = ongoing();
      if (!outage) return;
      outage.until = world.now();
      if (outage.takeover) noteDeaths(ledger, name);
    };
    const onStopping = (): void => void ledger.stoppedAt.set(name, world.now());
    return startRunner(world, name, { hubs, engine, spool, onLost, onStopping, onBack });
  };

  const begin = (): void => {
    scheduleFaults(stage, hubs, [runner("north"), runner("south")], database);
    scheduleWork(stage);
  };
  stage.act(Effect.map(addAgents(stage), () => world.after(0, begin)));
  stage.background(audit(stage));
  return { seed, violation: await world.run(), trace: world.trace };
};
