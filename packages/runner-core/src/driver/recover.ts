/**
 * Carries out a step of recovery. The journal has the step before the engine is touched, with the refusal that a crash
 * would leave, so none is taken twice.
 */
import type { Command } from "@runwarden/protocol";
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import { done, refused, retry } from "../wording.ts";
import type { AgentState } from "./agent-state.ts";
import { wasWritten } from "./cascade.ts";
import { callEngine } from "./context.ts";
import { beginGathering } from "./evidence.ts";
import { promptPatiently } from "./prompt.ts";
import { abandonOperations } from "./run-log.ts";
import { holdReason, type RunState } from "./run-state.ts";
import { closeGraceMs, goneWithinMs } from "./session-slot.ts";

export type RecoverCommand = Extract<Command, { type: "recover" }>;

const interruptWithinMs = 15_000;
const noConversation = "there is no conversation to resume";
const cutShort = refused("the runner stopped while it was taking this step");

const objectionToResume = ({ agent, engine, context, run }: AgentState, id: string): CommandResult | undefined => {
  const { results, endings, resumeTokens } = context.spooled;
  const open = run();
  if (open && open.id !== id) return retry(`${agent} is still busy with run ${open.id}`);
  if (open || !results.of(id).cutOff || endings.finalStatus(id) !== "interrupted") {
    return refused("this runner has not cut that run off");
  }
  return resumeTokens.all.get(agent)?.engine === engine.name ? undefined : refused(noConversation);
};

/** An order can arrive late, so the run must still be as the hub saw it. */
const objection = (state: AgentState, command: RecoverCommand): CommandResult | undefined => {
  if (state.engine.input !== "turns") return refused("only an engine that takes turns from its runner is recovered");
  if (command.step === "resume") return objectionToResume(state, command.run);
  const run = state.run();
  if (run?.id !== command.run || !run.announced) return refused("the run is not open on this runner");
  if (run.instructions > command.instructions) return refused("the run has gone on since");
  const why = run.questions.size > 0 ? "a person is being asked" : holdReason(run, true, state.clocks());
  return why === undefined ? undefined : refused(why);
};

/** A turn that does not stop still gets the prompt. Whether to go further is the hub's to say. */
const interrupt = Effect.fnUntraced(function* (state: AgentState, run: RunState) {
  const session = state.slot.current();
  if (!session) return;
  state.context.fork(Effect.ignore(callEngine(() => session.interrupt("recovery"), interruptWithinMs)));
  yield* Effect.timeoutOption(state.atRest(run), interruptWithinMs);
  if (!run.turnOpen) abandonOperations(run);
});

const restart = Effect.fnUntraced(function* (state: AgentState, run: RunState) {
  yield* state.slot.close(closeGraceMs);
  abandonOperations(run);
});

const reopen = Effect.fnUntraced(function* (state: AgentState, run: RunState) {
  const { engine, slot } = state;
  const leftover = yield* callEngine(async () => engine.leftover?.(), goneWithinMs);
  yield* callEngine(async () => leftover?.stop(closeGraceMs), closeGraceMs + goneWithinMs);
  yield* beginGathering(engine, run);
  yield* Effect.mapError(slot.open, ({ why = "" }) => why);
  if (!slot.continues()) return yield* Effect.fail(noConversation);
});

const preparations: Record<RecoverCommand["step"], (state: AgentState, run: RunState) => Effect.Effect<void, string>> =
  {
    nudge: () => Effect.void,
    interrupt,
    restart,
    resume: reopen,
  };

const take = Effect.fnUntraced(function* (state: AgentState, command: RecoverCommand) {
  const { id, step, text, instructions } = command;
  const run = state.run() ?? state.openRun({ id: command.run, objective: text, instructions, knowsObjective: true });
  const result = yield* preparations[step](state, run).pipe(
    Effect.andThen(promptPatiently(state, run, { id, text })),
    Effect.catch((why) => Effect.succeed(refused(why))),
  );
  if (!wasWritten(result)) {
    const { why = "the prompt could not be written" } = result;
    if (!run.turnOpen) run.notes.push(`The step of recovery, ${step}, failed: ${why}.`);
    state.giveUp(run);
    return refused(why);
  }
  if (step === "resume") {
    state.context.spooled.endings.reopen(run.id);
    run.remember({ cutOff: false, resumable: true });
  }
  return done;
});

const carryOut = Effect.fnUntraced(function* (state: AgentState, command: RecoverCommand) {
  const { journal, backlog, flush } = state.context.spooled;
  const early = journal.answer(command.id, 0) ?? objection(state, command);
  if (early) return early;
  const about = { agent: state.agent, round: 0, unconfirmed: false, restores: backlog.restores() };
  journal.record(command.id, { ...about, result: cutShort });
  const unstored = flush();
  if (unstored !== undefined) {
    journal.record(command.id, undefined);
    return retry(unstored);
  }
  const result = yield* take(state, command);
  journal.record(command.id, { ...about, result });
  return result;
});

export const recover = (state: AgentState, command: RecoverCommand): Effect.Effect<CommandResult> =>
  state.exclusively(carryOut(state, command));
