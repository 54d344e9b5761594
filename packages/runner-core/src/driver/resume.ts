/** No engine goes on by itself after a usage limit or a failed sign-in, so the runner prompts it again. */
import * as Effect from "effect/Effect";
import type { AgentState } from "./agent-state.ts";
import { cascade, wasWritten } from "./cascade.ts";
import { nextStep } from "./run-events.ts";
import { beginTurn, parkRun, type RunState } from "./run-state.ts";
import { closeGraceMs } from "./session-slot.ts";

const goOn = "[Runwarden] Your last turn was cut short by a usage limit or a sign-in. Continue where you left off.";

const promptFor = (state: AgentState, run: RunState): string => {
  if (state.engine.input === "objective") return run.objective;
  return run.knowsObjective ? goOn : `${goOn} Part of it may be done already. The task:\n\n${run.objective}`;
};

export const resume = Effect.fnUntraced(function* (state: AgentState, run: RunState) {
  const { park } = run;
  if (!park || state.run() !== run || nextStep(run, state.clocks()).action !== "resume") return;
  park.prompted = true;
  const failed = (detail: string | undefined): void => parkRun(run, { reason: park.reason, detail }, state.clocks());
  // A running engine keeps the credentials that it started with.
  if (park.reason === "engine_auth") yield* Effect.ignore(state.slot.close(closeGraceMs));
  yield* state.slot.openFor(run).pipe(
    Effect.flatMap((session) => {
      const message = { id: `resume-${state.context.randomId()}`, text: promptFor(state, run) };
      const sent = cascade(session, message, () => (run.cancelling ? "the run is being cancelled" : undefined));
      return state.deferringEvents(
        Effect.map(sent, (result) => (wasWritten(result) ? beginTurn(run) : failed(result.why))),
      );
    }),
    Effect.catch(({ why }) => Effect.sync(() => failed(why))),
  );
});
