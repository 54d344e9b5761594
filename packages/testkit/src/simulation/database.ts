/** The store as hubs meet it: slow enough for writers to race, and with commits that report a timeout. */
import { type Change, type Store, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as MemoryStore from "../store/memory-store.ts";
import type { Machine } from "./machine.ts";
import type { World } from "./world.ts";

export interface Database {
  readonly openFrom: (machine: Machine) => Store["Service"];
  /** For that long, half of all commits time out. */
  readonly falter: (ms: number) => void;
}

const timedOut = Effect.fail(new StoreError({ message: "the commit timed out" }));

export const makeDatabase = (
  world: World,
  exclusive: boolean,
  onApplied: (changes: ReadonlyArray<Change>) => void,
): Database => {
  const { dice } = world;
  const memory = Effect.runSync(MemoryStore.make({ exclusive }));
  let faltersUntil = 0;

  const apply: Store["Service"]["commit"] = (changes, scans) =>
    Effect.map(memory.commit(changes, scans), () => {
      onApplied(changes);
      if (changes.some(({ collection }) => collection === "outbox")) world.reach("commit");
      if (changes.some(({ collection }) => collection === "filings")) world.reach("filing");
    });
  const lag = Effect.suspend(() => Effect.sleep(world.mishap(0.02) ? dice.between(50, 2_000) : dice.between(1, 8)));
  const read = <A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> =>
    Effect.suspend(() => (world.mishap(0.03) ? Effect.tap(effect, Effect.sleep(dice.between(1, 20))) : effect));

  const commitFrom = (machine: Machine, ...set: Parameters<typeof apply>): ReturnType<typeof apply> => {
    const fails = world.now() < faltersUntil ? dice.chance(0.5) : world.mishap(0.005);
    if (!fails) return Effect.tap(apply(...set), () => (machine.awake() ? lag : Effect.sleep(1)));
    const fate = dice.pick(["applied", "not applied", "applied later"]);
    world.note(machine.name, `commit times out, ${fate}`);
    if (fate === "applied later") world.after(dice.between(1, 3_000), () => Effect.runSyncExit(apply(...set)));
    return fate === "applied" ? Effect.andThen(Effect.ignore(apply(...set)), timedOut) : timedOut;
  };

  return {
    falter: (ms) => {
      faltersUntil = world.now() + ms;
    },
    openFrom: (machine) => ({
      ...memory,
      get: (collection, key) => read(memory.get(collection, key)),
      scan: (collection, index, scan) => read(memory.scan(collection, index, scan)),
      commit: (changes, scans) => Effect.flatMap(lag, () => commitFrom(machine, changes, scans)),
      watch: (listener) =>
        memory.watch((changed) => machine.after(exclusive ? 0 : dice.between(0, 10), () => listener(changed))),
    }),
  };
};
