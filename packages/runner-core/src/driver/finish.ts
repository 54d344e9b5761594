/** Takes a run from its decided ending to the report of it, which waits for the evidence. */
import * as Effect from "effect/Effect";
import type { AgentState } from "./agent-state.ts";
import { finishGathering, gatherWithinMs } from "./evidence.ts";
import { ruinsSession } from "./next-step.ts";
import type { Ending, RunState } from "./run-state.ts";
import { closeGraceMs } from "./session-slot.ts";

/** What the engine does meanwhile waits, and then belongs to the next run. A cancel that comes meanwhile ends it. */
const endWithEvidence = (state: AgentState, run: RunState, ending: Ending): void => {
  if (!run.gathered) {
    state.endRun(run, ending, {});
    return;
  }
  const replay = state.deferEvents();
  const ended = Effect.map(finishGathering(run, gatherWithinMs), (folder) => {
    if (!run.cancelling) state.endRun(run, ending, folder);
  });
  state.context.fork(state.exclusively(Effect.ensuring(ended, Effect.sync(replay))));
};

export const finishRun = (state: AgentState, run: RunState, ending: Ending): void => {
  const { agent, engine, context, slot } = state;
  run.ending = ending;
  const close = Effect.ignore(slot.close(closeGraceMs));
  if (engine.input === "turns" && ruinsSession(run.lastTurn)) {
    if (run.lastTurn?.ending.status === "too-long") context.spooled.outgrown.put(agent, run.id);
    // The session goes first, with the messages and the live work that it still holds.
    const thenEnd = Effect.sync(() => {
      if (!run.cancelling) endWithEvidence(state, run, ending);
    });
    context.fork(state.exclusively(Effect.andThen(close, thenEnd)));
    return;
  }
  endWithEvidence(state, run, ending);
  if (engine.input !== "objective") return;
  context.fork(state.exclusively(Effect.suspend(() => (state.run() ? Effect.void : close))));
};
