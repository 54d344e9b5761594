/** Stops a run. It is reported cancelled only once nothing of it can still be working, or with what was left named. */
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type { AgentState } from "./agent-state.ts";
import { stopCheck } from "./check.ts";
import { callEngine } from "./context.ts";
import { finishGathering, gatherWithinMs } from "./evidence.ts";
import { isAtWork, type RunState } from "./run-state.ts";
import { goneWithinMs } from "./session-slot.ts";

const againAfterMs = 1_000;
const lookWithinMs = 5_000;

const askToStop = Effect.fnUntraced(function* (state: AgentState, run: RunState) {
  yield* state.exclusively(Effect.void);
  const session = state.slot.current();
  if (session && isAtWork(run)) state.context.fork(Effect.ignore(callEngine(() => session.interrupt(), lookWithinMs)));
  yield* state.atRest(run);
});

/** A person's terminal is never killed, so the run stays "stopping" for as long as it works on. */
const untilQuiet = Effect.fnUntraced(function* (state: AgentState, run: RunState) {
  for (let session = state.slot.current(); session && isAtWork(run); session = state.slot.current()) {
    const seen = yield* callEngine(session.look.bind(session), lookWithinMs).pipe(
      Effect.orElseSucceed(() => "working"),
    );
    if (seen !== "working") return;
    yield* Effect.raceFirst(state.atRest(run), Effect.sleep(againAfterMs));
  }
});

/** A message that the engine still holds would start another turn, and a command would go on editing files. */
const leftNothing = (state: AgentState, run: RunState): boolean =>
  state.engine.input === "turns" &&
  state.slot.current() !== undefined &&
  !isAtWork(run) &&
  !run.turnExpected &&
  run.unconsumed.size === 0 &&
  !run.lastTurn?.stillRunning?.length;

const closeSession = Effect.fnUntraced(function* (state: AgentState, graceLeftMs: () => number) {
  for (;;) {
    const closed = yield* Effect.option(state.slot.close(graceLeftMs()));
    if (Option.isSome(closed)) return closed.value;
    yield* Effect.sleep(againAfterMs);
  }
});

/** Keeps the session and its conversation, unless the processes that broke away from it cannot be looked for. */
const stopDetached = (state: AgentState, graceLeftMs: () => number): Effect.Effect<ReadonlyArray<string>> => {
  const session = state.slot.current();
  if (!session?.stopDetached) return Effect.succeed([]);
  const graceMs = graceLeftMs();
  return callEngine(async () => session.stopDetached?.(graceMs), graceMs + goneWithinMs).pipe(
    Effect.map((survivors) => survivors?.stillRunning ?? []),
    Effect.catch(() => closeSession(state, graceLeftMs)),
  );
};

export const cancelRun = Effect.fnUntraced(function* (state: AgentState, run: RunState, graceMs: number) {
  const terminal = state.engine.input === "terminal";
  // An engine whose sub-agent has ended begins a turn to say so, and might go on with the task in it.
  const hadLiveWork = run.liveWork().length > 0 || run.turnPossible;
  const leftOfCheck = yield* stopCheck(run);
  // Closing any other session ends a write that outlasts the grace. In a terminal it would start a turn after the cancel.
  if (terminal) yield* state.exclusively(Effect.void);
  const deadline = state.context.now() + graceMs;
  const stopped = Option.isSome(yield* Effect.timeoutOption(askToStop(state, run), Math.max(1, graceMs)));
  const graceLeftMs = (): number => Math.min(graceMs, Math.max(0, deadline - state.context.now()));
  let survivors: ReadonlyArray<string> = [];
  if (terminal) {
    yield* untilQuiet(state, run);
    survivors = [...(run.lastTurn?.stillRunning ?? []), ...run.liveWork()];
  } else if (stopped && !hadLiveWork && leftNothing(state, run)) survivors = yield* stopDetached(state, graceLeftMs);
  else survivors = yield* closeSession(state, graceLeftMs);
  const words = stopped ? "Cancelled." : "It did not stop within the grace.";
  const stillRunning = [...survivors, ...leftOfCheck];
  const end = Effect.map(finishGathering(run, gatherWithinMs), (folder) =>
    state.endRun(run, { status: "cancelled", words, stillRunning }, folder),
  );
  yield* state.exclusively(state.deferringEvents(end));
});
