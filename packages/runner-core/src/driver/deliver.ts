/** Carries out `start` and `deliver`: which run a message belongs to, whether it may be written now, and the write. */
import { joinsOpenTurn, objectionTo } from "@runwarden/agent-work";
import type { Command } from "@runwarden/protocol";
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import type { Session } from "../engine.ts";
import { refused, retry } from "../wording.ts";
import type { AgentState } from "./agent-state.ts";
import { cascade, wasWritten } from "./cascade.ts";
import { beginGathering } from "./evidence.ts";
import { holdReason, noteTaskRead, type RunState } from "./run-state.ts";
import { closeGraceMs } from "./session-slot.ts";

export type SendCommand = Extract<Command, { type: "start" | "deliver" }>;

const settledWaitsKept = 100;

export const roundOf = (command: SendCommand): number => (command.type === "start" ? 0 : command.round);

const opensAfter = (command: SendCommand): number | undefined => (command.type === "start" ? 0 : command.opensAfter);

const isFresh = (command: SendCommand): boolean => command.type === "start" && command.fresh === true;

/**
 * Whether the hub must hear that it was consumed in order with the run's events. For any other message, the command's
 * result says as much, and a hub that misses the result asks again.
 */
const movesRun = (command: SendCommand): boolean =>
  command.type === "start" || !joinsOpenTurn(command) || command.settles !== undefined;

const heldBy = (state: AgentState): string | undefined => {
  if (state.wasOvertaken()) return `${state.agent} has begun a turn by itself`;
  const open = state.run();
  return open && holdReason(open, state.engine.input !== "terminal", state.clocks());
};

/**
 * The hub may wake a run twice before it has stored the first waking's turn, which may have ended the run. Once it has
 * every report it routes anew on the facts, so it is then believed, even if a restore has left it with a lower count.
 */
const outdatedWaking = ({ agent, context, run: openRun }: AgentState, command: SendCommand): string | undefined => {
  const { results, backlog } = context.spooled;
  if (command.type === "start" || command.run === undefined || command.run === openRun()?.id) return undefined;
  const { run, opensAfter = 0 } = command;
  if (opensAfter >= (results.of(run).instructions ?? 0)) return undefined;
  if (!backlog.runs().includes(run)) results.update(run, agent, { instructions: undefined });
  return "the run has had another turn since the message was routed";
};

const obstacle = (state: AgentState, command: SendCommand): CommandResult | undefined => {
  const { agent, engine } = state;
  if (isFresh(command) && engine.input === "terminal") {
    return refused("a new conversation in a terminal must be begun there, by whoever types in it");
  }
  const { run } = command;
  const openRun = state.run()?.id;
  const endedAs = run === undefined || run === openRun ? undefined : state.context.spooled.endings.finalStatus(run);
  const here = { agent, input: engine.input, openRun, endedAs };
  const why =
    objectionTo({ run, opensAfter: opensAfter(command) }, here) ?? outdatedWaking(state, command) ?? heldBy(state);
  if (why === undefined) return undefined;
  // A message can be routed to another run. A start cannot.
  return command.type === "start" && endedAs !== undefined ? refused(why) : retry(why);
};

/** The journal has the message before any tier does, so a crash in between reads as `unknown`. */
const write = Effect.fnUntraced(function* (
  state: AgentState,
  session: Session,
  command: SendCommand,
  run: RunState | undefined,
) {
  const { backlog, journal, flushTogether, report } = state.context.spooled;
  const { id } = command;
  const earlier = journal.entry(id);
  const about = {
    agent: state.agent,
    round: roundOf(command),
    restores: backlog.restores(),
    ...(run && { run: run.id }),
  };
  const record = (result: CommandResult, unconfirmed: boolean): void =>
    journal.record(id, { ...about, result, unconfirmed });
  const result = yield* cascade(session, command, (ifLost) => {
    record(ifLost, true);
    return Effect.map(flushTogether, (unstored) => heldBy(state) ?? unstored);
  });
  if (!wasWritten(result)) {
    journal.record(id, earlier);
    state.giveUp(run);
    return result;
  }
  const consumed = result.attempts?.at(-1)?.result === "consumed";
  const due = result.confirms === true && !consumed;
  record(result, due);
  if (run?.instructions === 0 && !run.announced && result.outcome === "unknown") run.doubtedOpener = id;
  if (run) state.beginTurn(run);
  if (run && command.type === "deliver" && command.settles !== undefined) {
    run.remember({ settled: [...(run.result().settled ?? []), command.settles].slice(-settledWaitsKept) });
  }
  if (run && due) run.unconsumed.add(id);
  if (run && consumed) noteTaskRead(run);
  if (consumed && movesRun(command)) report({ type: "receipt", message: id, state: "consumed" });
  else if (!due && result.outcome === "unknown") report({ type: "receipt", message: id, state: "doubted" });
  return result;
});

/** A message to a terminal has none: its prompt hook opens the run. */
const runFor = (state: AgentState, command: SendCommand): RunState | undefined => {
  if (command.run === undefined) return undefined;
  const start = {
    id: command.run,
    objective: command.text,
    instructions: opensAfter(command) ?? 0,
    knowsObjective: command.type === "deliver",
  };
  return state.run() ?? state.openRun(start);
};

const outgrownNote = "This run began a new conversation, because the last one had become too long.";

/** The baseline comes first, since a command may change files as soon as it is started. */
const sessionFor = Effect.fnUntraced(function* (state: AgentState, command: SendCommand, run: RunState | undefined) {
  const { agent, engine, slot, context } = state;
  if (!run || run.announced) return yield* slot.openFor(run);
  yield* beginGathering(engine, run);
  const outgrown = context.spooled.outgrown.all.has(agent);
  if (outgrown) run.notes.push(outgrownNote);
  if ((outgrown || isFresh(command)) && !state.wasOvertaken()) yield* slot.forgetConversation;
  return yield* slot.openFor(run);
});

const carryOut = Effect.fnUntraced(function* (
  state: AgentState,
  command: SendCommand,
): Effect.fn.Return<CommandResult> {
  const { journal, outgrown } = state.context.spooled;
  const early = journal.answer(command.id, roundOf(command)) ?? obstacle(state, command);
  if (early) return early;
  const run = runFor(state, command);
  const mayWait = command.type === "deliver" && command.strict === undefined;
  const result = yield* sessionFor(state, command, run).pipe(
    Effect.flatMap((session) => state.deferringEvents(write(state, session, command, run))),
    Effect.catch((failure) => {
      state.giveUp(run);
      return Effect.succeed<CommandResult>(mayWait ? { ...failure, outcome: "retry" } : failure);
    }),
  );
  if (wasWritten(result)) {
    outgrown.remove(state.agent);
    return journal.answer(command.id, roundOf(command)) ?? retry("the engine dropped the message");
  }
  if (state.engine.input === "objective") yield* Effect.ignore(state.slot.close(closeGraceMs));
  return result;
});

export const deliver = (state: AgentState, command: SendCommand): Effect.Effect<CommandResult> =>
  state.exclusively(carryOut(state, command));
