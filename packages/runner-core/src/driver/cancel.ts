/** Stops a run. It is reported cancelled only once nothing of it can still be working. */
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { outcomeOf } from "../wording.ts";
import { ask } from "./context.ts";
import type { RunState } from "./run-state.ts";
import type { Seat } from "./seat.ts";

const againAfterMs = 1_000;
const lookWithinMs = 5_000;

const askToStop = Effect.fnUntraced(function* (seat: Seat, run: RunState) {
  yield* seat.exclusively(Effect.void);
  const session = seat.slot.current();
  if (session && run.turnOpen) seat.context.fork(Effect.ignore(ask(() => session.interrupt(), lookWithinMs)));
  yield* seat.turnOver(run);
});

/** A person's terminal is never killed, so the run stays "stopping" for as long as it works on. */
const untilQuiet = Effect.fnUntraced(function* (seat: Seat, run: RunState) {
  for (let session = seat.slot.current(); session && run.turnOpen; session = seat.slot.current()) {
    const seen = yield* ask(session.look.bind(session), lookWithinMs).pipe(Effect.orElseSucceed(() => "working"));
    if (seen !== "working") return;
    yield* Effect.raceFirst(seat.turnOver(run), Effect.sleep(againAfterMs));
  }
});

/** A message that the engine still holds would start another turn, and a command would go on editing files. */
const leftNothing = (seat: Seat, run: RunState): boolean =>
  seat.engine.input === "turns" &&
  seat.slot.current() !== undefined &&
  !run.turnOpen &&
  !run.turnExpected &&
  run.unconsumed.size === 0 &&
  !run.lastTurn?.stillRunning?.length;

export const cancelRun = Effect.fnUntraced(function* (seat: Seat, run: RunState, graceMs: number) {
  const terminal = seat.engine.input === "terminal";
  // Closing any other session ends a write that outlasts the grace. In a terminal it would start a turn after the cancel.
  if (terminal) yield* seat.exclusively(Effect.void);
  const deadline = seat.context.now() + graceMs;
  const stopped = Option.isSome(yield* Effect.timeoutOption(askToStop(seat, run), Math.max(1, graceMs)));
  if (terminal) yield* untilQuiet(seat, run);
  else if (!stopped || !leftNothing(seat, run)) {
    const close = Effect.suspend(() => seat.slot.close(Math.min(graceMs, Math.max(0, deadline - seat.context.now()))));
    while (!(yield* Effect.isSuccess(close))) yield* Effect.sleep(againAfterMs);
  }
  const end = (): void => {
    const words = stopped ? "Cancelled." : "It did not stop within the grace.";
    const stillRunning = terminal ? (run.lastTurn?.stillRunning ?? []) : [];
    seat.endRun(run, "cancelled", outcomeOf(words, run.deniedTools, stillRunning));
  };
  yield* seat.exclusively(Effect.sync(end));
});
