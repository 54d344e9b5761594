/** An issue tracker that cannot deduplicate, loses replies, and lists a new issue only after a while. */
import { IssueTracker, TrackerError, type Written } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { settings } from "./cast.ts";
import type { Ledger } from "./ledger.ts";
import type { Machine } from "./machine.ts";
import type { World } from "./world.ts";

const none = Effect.runSync(Effect.provide(Effect.service(IssueTracker), IssueTracker.layerNone));

export const scriptedTracker = (world: World, ledger: Ledger, machine: Machine): IssueTracker["Service"] => {
  const { dice } = world;
  const pause = Effect.suspend(() => Effect.sleep(dice.between(50, 2_000)));
  const trouble = (outcome: TrackerError["outcome"]): TrackerError => {
    world.note("tracker", `answers ${machine.name}: ${outcome}`);
    return new TrackerError({ outcome, message: "The tracker is unwell." });
  };

  const create = (title: string, marker: string): Written => {
    if (ledger.issues.some((issue) => issue.title === title)) {
      world.violate("one issue per filing", `${machine.name} created "${title}" a second time.`);
    }
    const number = ledger.issues.length + 1;
    const written = { number, url: `https://tracker.test/${number}`, dropped: [] };
    const listedAt = world.now() + dice.between(0, settings.timings.filingLagMs * 0.75);
    ledger.issues.push({ title, marker, written, createdAt: world.now(), listedAt });
    world.note("tracker", `${machine.name} creates issue ${number} for ${marker}`);
    world.reach("issue");
    return written;
  };

  return {
    ...none,
    createIssue: Effect.fnUntraced(function* (_repository, { title }, marker) {
      if (!machine.alive()) return yield* Effect.never;
      if (world.mishap(0.25)) return yield* Effect.andThen(pause, trouble(dice.pick(["retry", "unknown"])));
      const written = create(title, marker);
      yield* pause;
      return world.mishap(0.4) ? yield* trouble("unknown") : written;
    }),
    findIssue: Effect.fnUntraced(function* (_repository, marker, since) {
      const listed = ledger.issues.filter(({ createdAt, listedAt }) => createdAt >= since && listedAt <= world.now());
      yield* pause;
      return world.mishap(0.2) ? yield* trouble("retry") : listed.find((issue) => issue.marker === marker)?.written;
    }),
  };
};
