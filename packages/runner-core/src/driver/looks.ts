/** Looks at a run's engine: whether it is there, when the hub asks, and what the processes of a quiet one are doing. */
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import type { AgentState } from "./agent-state.ts";
import { callEngine } from "./context.ts";
import { isAtWork, type RunState, reportEvent } from "./run-state.ts";

const answersWithinMs = 5_000;
const quietMs = 30_000;

export const look = (state: AgentState): Effect.Effect<NonNullable<CommandResult["probe"]>> => {
  const [run, session] = [state.run(), state.slot.current()];
  if (run?.checking || run?.ending) return Effect.succeed("working");
  // The run is open, so a missing session is being opened or closed, or will be when the park ends.
  if (!session) return Effect.succeed("idle");
  return callEngine(() => session.look(), answersWithinMs).pipe(Effect.orElseSucceed(() => "error" as const));
};

const isRunningSomething = ({ engine }: AgentState, run: RunState): boolean =>
  isAtWork(run) &&
  !run.park &&
  run.questions.size === 0 &&
  (engine.input === "objective" || run.log.operations.size > 0);

/** A state is reported when it changes, and again after any activity, at which the hub forgets it. */
export const lookAtProcessesIfQuiet = (state: AgentState): void => {
  const { context } = state;
  const [run, session] = [state.run(), state.slot.current()];
  const processes = session?.processes?.bind(session);
  if (!run?.announced || !processes || !isRunningSomething(state, run)) return;
  const { log } = run;
  const { workedAt } = log;
  const at = context.now();
  log.lookedAt ??= Number.isFinite(workedAt) ? workedAt : at;
  if (Math.abs(at - Math.max(workedAt, log.lookedAt)) < quietMs) return;
  log.lookedAt = at;
  const seen = callEngine(processes, answersWithinMs).pipe(Effect.orElseSucceed(() => "unknown" as const));
  context.fork(
    Effect.map(seen, (found) => {
      const isKnown = log.processes !== undefined && log.processes.state === found && log.processes.at > workedAt;
      if (isKnown || state.run() !== run || log.workedAt !== workedAt) return;
      log.processes = { state: found, at };
      reportEvent(run, { type: "processes", state: found });
    }),
  );
};
