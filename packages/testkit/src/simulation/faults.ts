/** What goes wrong during the storm. Every fault heals by itself. */
import { minute, second } from "./cast.ts";
import type { Database } from "./database.ts";
import type { HubSite, Hubs } from "./hubs.ts";
import type { RunnerSite } from "./runners.ts";
import type { Stage } from "./stage.ts";
import { stormMs, type World } from "./world.ts";

interface Target {
  readonly world: World;
  readonly hub: HubSite;
  readonly runner: RunnerSite;
  readonly database: Database;
  readonly ms: number;
}

const hubFaults = {
  "hub crash": ({ hub, ms }) => hub.restart("crash", ms),
  "hub stop": ({ hub, ms }) => hub.restart("stop", ms),
  "hub sleep": ({ world, hub, ms }) => hub.machine().sleep(ms, world.dice.chance(0.5)),
  "store timeouts": ({ database, ms }) => database.falter(Math.min(ms, 30 * second)),
} satisfies Record<string, (target: Target) => void>;

const runnerFaults = {
  "runner crash": ({ runner, ms }) => runner.restart("crash", ms),
  "runner stop": ({ runner, ms }) => runner.restart("stop", ms),
  "runner sleep": ({ world, runner, ms }) => runner.machine().sleep(ms, world.dice.chance(0.5)),
  takeover: ({ runner }) => runner.takeOver(),
  partition: ({ world, runner, ms }) => {
    runner.host().cutUntil = world.now() + ms;
  },
  "half-open link": ({ world, runner }) => {
    const ends = world.dice.pick([["toHub"], ["toRunner"], ["toHub", "toRunner"]] as const);
    for (const end of ends) runner.host().current?.[end].sever();
  },
  "lost and repeated acknowledgements": ({ world, runner, ms }) => {
    runner.host().lossyUntil = world.now() + Math.min(ms, minute);
  },
  "full disk": ({ world, runner, ms }) => {
    runner.host().fullUntil = world.now() + Math.min(ms, 30 * second);
  },
  "clock step": ({ world, runner, ms }) => {
    runner.host().skewMs += world.dice.pick([ms, -ms]);
  },
} satisfies Record<string, (target: Target) => void>;

const faults = Object.entries({ ...hubFaults, ...runnerFaults });

export const scheduleFaults = (
  { world, ledger }: Stage,
  hubs: Hubs,
  runners: readonly [RunnerSite, ...Array<RunnerSite>],
  database: Database,
): void => {
  const { dice } = world;
  // A few kinds a seed, many times each, meet one another far more often than all kinds at once would.
  const kinds = Array.from({ length: dice.between(1, 5) }, () => faults[dice.between(0, faults.length - 1)]);
  for (let count = dice.between(2, 16); count > 0; count--) {
    const [name, inflict] = kinds[dice.between(0, kinds.length - 1)] ?? [];
    if (!name || !inflict) continue;
    const ms = dice.between(200, dice.pick([second, 3 * second, 20 * second, 30 * second, minute, 5 * minute]));
    const target = { world, database, ms, hub: dice.pick(hubs), runner: dice.pick(runners) };
    const strike = (): void => {
      const hidden = name in hubFaults ? "hub" : target.runner.name;
      const where = name in hubFaults ? target.hub.machine() : target.runner.machine();
      world.note("FAULT", `${name} on ${where.name}, ${ms} ms`);
      ledger.hiddenUntil.set(hidden, Math.max(ledger.hiddenUntil.get(hidden) ?? 0, world.now() + ms));
      inflict(target);
    };
    const brink = dice.pick([
      undefined,
      undefined,
      "commit",
      "commit",
      "frame",
      "frame",
      "spool",
      "write",
      "issue",
      "filing",
    ] as const);
    world.after(dice.between(second, stormMs * 0.8), () => (brink ? world.atBrink(brink, strike) : strike()));
  }
};
