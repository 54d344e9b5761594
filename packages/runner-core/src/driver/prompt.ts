/** Prompts of the runner's own. No engine goes on by itself after a usage limit, an overload or a failed sign-in. */
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import type { OutgoingMessage } from "../engine.ts";
import type { AgentState } from "./agent-state.ts";
import { cascade, wasWritten } from "./cascade.ts";
import { nextStep } from "./next-step.ts";
import { endTurn, turnEnded } from "./run-events.ts";
import { noteTaskRead, type Park, parkRun, type RunState } from "./run-state.ts";
import { closeGraceMs } from "./session-slot.ts";

const attemptsWhileHeld = 5;
const againAfterMs = 2_000;

const withTaskIfNew = (state: AgentState, run: RunState, text: string): string => {
  if (state.engine.input === "objective") return run.objective;
  if (run.knowsObjective) return text;
  return `${text}\n\nThis is a new conversation. Part of the task may be done already. The task:\n\n${run.objective}`;
};

/** Call it exclusively. `onWritten` comes before any event that the prompt causes. */
export const prompt = (
  state: AgentState,
  run: RunState,
  { id, text }: OutgoingMessage,
  onWritten?: () => void,
): Effect.Effect<CommandResult> => {
  const judge = (result: CommandResult): CommandResult => {
    if (!wasWritten(result)) return result;
    onWritten?.();
    state.beginTurn(run);
    if (result.attempts?.at(-1)?.result === "consumed") noteTaskRead(run);
    // A parked run waits for work, not for a receipt.
    else if (result.confirms && !run.park) run.unconsumed.add(id);
    return result;
  };
  const unlessCancelled = (): string | undefined => (run.cancelling ? "the run is being cancelled" : undefined);
  return state.slot.openFor(run).pipe(
    Effect.flatMap((session) => {
      const sent = cascade(session, { id, text: withTaskIfNew(state, run, text) }, () => Effect.sync(unlessCancelled));
      return state.deferringEvents(Effect.map(sent, judge));
    }),
    Effect.catch(Effect.succeed),
  );
};

/** For a prompt that nobody else would send again: an engine that has just ended a turn may hold it for a moment. */
export const promptPatiently = Effect.fnUntraced(function* (
  state: AgentState,
  run: RunState,
  message: OutgoingMessage,
) {
  for (let attempt = 1; ; attempt++) {
    const result = yield* prompt(state, run, message);
    if (result.outcome !== "retry" || run.cancelling || attempt === attemptsWhileHeld) return result;
    yield* Effect.sleep(againAfterMs);
  }
});

const causes: Record<Park["reason"], string> = {
  engine_limit: "a usage limit",
  engine_auth: "a failed sign-in",
  platform_interrupt: "an overload at the model's vendor",
};

export const promptAfterPark = Effect.fnUntraced(function* (state: AgentState, run: RunState) {
  const { park } = run;
  if (!park || state.run() !== run || nextStep(run, state.clocks()).action !== "resume") return;
  const { reason } = park;
  park.prompted = true;
  // A running engine keeps the credentials that it started with.
  if (reason === "engine_auth") yield* Effect.ignore(state.slot.close(closeGraceMs));
  const text = `[Runwarden] Your last turn was cut short by ${causes[reason]}. Continue where you left off.`;
  const result = yield* prompt(state, run, { id: `resume-${state.context.randomId()}`, text });
  if (wasWritten(result)) return;
  const { why = "" } = result;
  if (reason === "platform_interrupt") endTurn(run, turnEnded({ status: "overloaded", outcome: why }), state.clocks());
  else parkRun(run, { reason, detail: why }, state.clocks());
});
