/** Answers the hub's commands. Any of them can be repeated, on any connection, with no second effect. */
import type { Command } from "@runwarden/protocol";
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import { wasTaken } from "./driver/answer.ts";
import { callEngine } from "./driver/context.ts";
import { roundOf, type SendCommand } from "./driver/deliver.ts";
import type { Driver } from "./driver/driver.ts";
import type { RecoverCommand } from "./driver/recover.ts";
import { outdateCheck } from "./driver/run-state.ts";
import type { Restore } from "./restore.ts";
import type { Roster } from "./roster.ts";
import { isOwedMore } from "./spool/results.ts";
import type { SpoolState } from "./spool/spool-state.ts";
import { causeOf, done, outcomeOf, refused, retry } from "./wording.ts";

export interface Commands {
  readonly carryOut: (command: Command) => Effect.Effect<CommandResult>;
  /** The runs of commands that are under way. */
  readonly runs: () => ReadonlyArray<string>;
  /** The runner is stopping. From now on the journal still answers, and nothing new is begun. */
  readonly refuseWork: () => void;
}

const runnerIsStopping = retry("the runner is stopping");
const leftoverWithinMs = 10_000;

export const makeCommands = (
  spooled: SpoolState,
  roster: Roster,
  restore: Restore,
  fork: (work: Effect.Effect<void>) => void,
): Commands => {
  const underWay = new Map<SendCommand, Latch.Latch>();
  let stopping = false;

  const driverOf = ({ agent, run }: { readonly agent: string; readonly run?: string }): Driver | undefined => {
    const driver = roster.drivers.get(agent);
    return run !== undefined && driver?.openRun()?.id === run ? driver : undefined;
  };

  /** A driver whose engine was replaced only finishes its open run. */
  const driverFor = (command: SendCommand | RecoverCommand): Driver | undefined =>
    roster.takesRuns(command.agent) ? roster.drivers.get(command.agent) : driverOf(command);

  const send = (command: SendCommand): Effect.Effect<CommandResult> => {
    const isUnderWay = [...underWay.keys()].some(({ id }) => id === command.id);
    const recorded = isUnderWay ? undefined : spooled.journal.answer(command.id, roundOf(command));
    if (recorded) {
      restore.answeredFromJournal(command.id, command);
      return Effect.succeed(recorded);
    }
    if (stopping && !isUnderWay) return Effect.succeed(runnerIsStopping);
    const driver = driverFor(command);
    if (!driver) return Effect.succeed(retry(`this runner does not offer ${command.agent} at the moment`));
    const over = Latch.makeUnsafe();
    underWay.set(command, over);
    return Effect.ensuring(
      driver.send(command),
      Effect.suspend(() => {
        underWay.delete(command);
        return over.open;
      }),
    );
  };

  /** Waits for a send that is under way: "nothing was written" would be false a moment later. */
  const lookup = Effect.fnUntraced(function* (id: string, round: number) {
    for (const [command, over] of underWay) if (command.id === id) yield* over.await;
    const recorded = spooled.journal.answer(id, round);
    if (recorded) restore.answeredFromJournal(id);
    return recorded ?? retry("nothing was written");
  });

  const stopLeftover = Effect.fnUntraced(function* (driver: Driver, run: string, graceMs: number) {
    const leftover = yield* callEngine(async () => driver.engine.leftover?.(), leftoverWithinMs);
    const survivors = yield* callEngine(async () => leftover?.stop(graceMs), graceMs + leftoverWithinMs);
    spooled.endRun(run, "cancelled", outcomeOf("Cancelled.", { stillRunning: survivors?.stillRunning }));
  });

  const cancel = ({ agent, run, graceMs }: Extract<Command, { type: "cancel" }>): CommandResult => {
    if (stopping) return runnerIsStopping;
    const driver = roster.drivers.get(agent);
    const owner = spooled.openRuns.all.get(run);
    if (owner !== undefined && owner !== agent) return refused(`that run is ${owner}'s`);
    if (driver?.openRun()?.id === run) driver.cancel(graceMs);
    else if (driver && spooled.endings.finalStatus(run) === "interrupted") {
      fork(
        Effect.catch(stopLeftover(driver, run, graceMs), (why) => Effect.logWarning(`Could not stop ${run}: ${why}`)),
      );
    } else spooled.endRun(run, "cancelled", "Cancelled.");
    return done;
  };

  /** The driver answers a repeat from the journal, once the first has had its effect. */
  const recover = (command: RecoverCommand): Effect.Effect<CommandResult> => {
    if (stopping) return Effect.succeed(runnerIsStopping);
    return (
      driverFor(command)?.recover(command) ?? Effect.succeed(refused(`this runner no longer offers ${command.agent}`))
    );
  };

  /** It can come just after the turn has ended, and then stops the check that began. */
  const noteWaits = (command: Extract<Command, { type: "awaiting" }>): CommandResult => {
    const { agent, run, waits } = command;
    spooled.results.update(run, agent, { waits });
    const open = driverOf(command)?.openRun();
    if (open && isOwedMore(open.result())) outdateCheck(open);
    return done;
  };

  const route = (command: Command): Effect.Effect<CommandResult> => {
    switch (command.type) {
      case "start":
      case "deliver":
        return send(command);
      case "lookup":
        return lookup(command.id, command.round);
      case "cancel":
        return Effect.succeed(cancel(command));
      case "answer":
        if (wasTaken(spooled.results.of(command.run), command)) return Effect.succeed(done);
        return driverOf(command)?.answer(command) ?? Effect.succeed(refused("the run is not open on this runner"));
      case "recover":
        return recover(command);
      case "awaiting":
        return Effect.succeed(noteWaits(command));
      case "look":
        return Effect.map(driverOf(command)?.look ?? Effect.succeed("absent" as const), (probe) => ({
          ...done,
          probe,
        }));
    }
  };

  return {
    carryOut: (command) =>
      Effect.suspend(() => route(command)).pipe(
        Effect.catchDefect((defect) =>
          Effect.as(Effect.logError(Cause.die(defect)), { outcome: "unknown", why: causeOf(defect) } as const),
        ),
        Effect.flatMap((result) =>
          Effect.map(spooled.flushTogether, (unstored) =>
            unstored !== undefined && command.type === "cancel" ? retry(unstored) : result,
          ),
        ),
      ),
    runs: () => [...underWay.keys()].flatMap(({ run }) => run ?? []),
    refuseWork: () => {
      stopping = true;
    },
  };
};
