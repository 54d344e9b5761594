/**
 * Which spool a runner of one name and home uses. There is one, until `--force` takes over from a live runner: the
 * loser may be frozen with its spool locked, so the winner starts the next generation instead of waiting.
 */
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { RunnerStopped, type Spool } from "@runwarden/runner-core";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { openDiskSpool } from "./disk-spool.ts";
import { causeOf } from "./thrown.ts";

const newestGeneration = (folder: string): number =>
  (existsSync(folder) ? readdirSync(folder) : []).reduce(
    (newest, file) => Math.max(newest, Number(/^(\d+)\.sqlite$/.exec(file)?.[1] ?? 0)),
    1,
  );

export const openRunnerSpool = Effect.fnUntraced(function* (
  { home, name, force }: { readonly home: string; readonly name: string; readonly force?: boolean | undefined },
  welcomed: () => boolean,
): Effect.fn.Return<Spool, RunnerStopped, Scope.Scope> {
  const folder = join(home, "spools", name);
  const newest = yield* Effect.try({
    try: () => newestGeneration(folder),
    catch: (error) =>
      new RunnerStopped({
        reason: "spool",
        message: `Could not read ${folder}: ${causeOf(error)}. Make it a folder that this user can read and write.`,
      }),
  });
  const inUse = new RunnerStopped({
    reason: "name-taken",
    message: `A runner named ${name} is already running from ${home}. Stop it, choose another --name, or take over with --force.`,
  });
  const next = join(folder, `${newest + 1}.sqlite`);
  const takeOver = Effect.gen(function* () {
    const spool = yield* openDiskSpool(next);
    // A takeover that never happened must not hide the live runner's spool from its next start.
    const discard = (): void => {
      if (!welcomed()) for (const file of [next, `${next}-wal`]) rmSync(file, { force: true });
    };
    yield* Effect.addFinalizer(() => Effect.sync(discard));
    return spool;
  });
  return yield* openDiskSpool(join(folder, `${newest}.sqlite`)).pipe(
    Effect.catchTag("SpoolInUse", (busy) => (force ? takeOver : Effect.fail(busy))),
    Effect.catchTag("SpoolInUse", () => Effect.fail(inUse)),
  );
});
