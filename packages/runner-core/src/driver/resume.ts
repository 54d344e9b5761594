/** No engine goes on by itself after a usage limit or a failed sign-in, so the runner prompts it again. */
import * as Effect from "effect/Effect";
import { cascade, wasWritten } from "./cascade.ts";
import { nextStep } from "./run-events.ts";
import { beginTurn, parkRun, type RunState } from "./run-state.ts";
import type { Seat } from "./seat.ts";
import { closeGraceMs } from "./session-slot.ts";

const goOn = "[Runwarden] Your last turn was cut short by a usage limit or a sign-in. Continue where you left off.";

const promptFor = (seat: Seat, run: RunState): string => {
  if (seat.engine.input === "objective") return run.objective;
  return run.knowsObjective ? goOn : `${goOn} Part of it may be done already. The task:\n\n${run.objective}`;
};

export const resume = Effect.fnUntraced(function* (seat: Seat, run: RunState) {
  const { park } = run;
  if (!park || seat.run() !== run || nextStep(run, seat.moment()).action !== "resume") return;
  park.prompted = true;
  const failed = (detail: string | undefined): void => parkRun(run, { reason: park.reason, detail }, seat.moment());
  // A running engine keeps the credentials that it started with.
  if (park.reason === "engine_auth") yield* Effect.ignore(seat.slot.close(closeGraceMs));
  yield* seat.slot.open.pipe(
    Effect.flatMap((session) => {
      const message = { id: `resume-${seat.context.randomId()}`, text: promptFor(seat, run) };
      const sent = cascade(session, message, () => (run.cancelling ? "the run is being cancelled" : undefined));
      return seat.deferringEvents(
        Effect.map(sent, (result) => (wasWritten(result) ? beginTurn(run) : failed(result.why))),
      );
    }),
    Effect.catch(({ why }) => Effect.sync(() => failed(why))),
  );
});
