/** Drives one agent's engine: takes the hub's commands, and takes the run's next step when it is due. */
import type { Command, CommandResult } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type { Engine } from "../engine.ts";
import { note, outcomeOf, refused } from "../wording.ts";
import { makeAgentState } from "./agent-state.ts";
import { cancelRun } from "./cancel.ts";
import { callEngine, type DriverContext } from "./context.ts";
import { deliver, type SendCommand } from "./deliver.ts";
import { resume } from "./resume.ts";
import { nextStep } from "./run-events.ts";
import { progressEveryMs, type RunState, reportEvent, sayIfDue } from "./run-state.ts";
import { closeGraceMs, unclosedSession } from "./session-slot.ts";

export interface Driver {
  readonly engine: Engine;
  readonly openRun: () => RunState | undefined;
  readonly idle: () => boolean;
  readonly hasSession: () => boolean;
  readonly signedOut: () => boolean;
  readonly send: (command: SendCommand) => Effect.Effect<CommandResult>;
  /** Of the open run. Returns at once; the ending is reported. */
  readonly cancel: (graceMs: number) => void;
  readonly answer: (command: Extract<Command, { type: "answer" }>) => Effect.Effect<CommandResult>;
  readonly look: Effect.Effect<NonNullable<CommandResult["probe"]>>;
  readonly heartbeat: () => void;
  /** Catches up on deadlines that a sleeping machine's timers missed, and keeps a terminal's session open. */
  readonly tick: () => void;
  /** Closes the session, and ends an open run as interrupted. */
  readonly stop: (why: string) => Effect.Effect<void>;
}

const engineAnswersWithinMs = 5_000;
const reopenAfterMs = 1_000;
const unconfirmedTask = "The agent may never have received this task. ";

export const makeDriver = (agent: string, engine: Engine, context: DriverContext): Driver => {
  const terminal = engine.input === "terminal";
  let stopping = false;
  let started = false;
  let alarmAt = Infinity;
  let openedAt = -Infinity;
  let openFailed = false;

  const attendIn = (ms: number): void => {
    const at = context.now() + ms;
    if (at >= alarmAt) return;
    alarmAt = at;
    const ring = (): void => {
      if (alarmAt === at) alarmAt = Infinity;
      if (!state.busy()) attend();
    };
    context.fork(Effect.andThen(Effect.sleep(Math.min(ms, 60_000)), Effect.sync(ring)));
  };

  const closeIfIdle = Effect.suspend(() => (state.run() ? Effect.void : Effect.ignore(state.slot.close(closeGraceMs))));

  const advance = (run: RunState): void => {
    const clocks = state.clocks();
    sayIfDue(run, clocks.now);
    if (run.unsaid !== undefined) attendIn(run.progressAt + progressEveryMs - clocks.now);
    const step = nextStep(run, clocks);
    if (step.action === "wait") attendIn(step.forMs);
    else if (step.action === "end") {
      const words = `${run.doubtedOpener === undefined ? "" : unconfirmedTask}${step.turn.ending.outcome}`;
      state.endRun(run, step.status, outcomeOf(words, run.deniedTools, step.turn.stillRunning ?? []));
      if (engine.input === "objective") context.fork(state.exclusively(closeIfIdle));
    } else if (step.action === "resume" && !terminal) context.fork(state.exclusively(resume(state, run)));
  };

  const keepOpen = (): void => {
    const wait = openedAt + reopenAfterMs - context.now();
    if (wait > 0 && wait <= reopenAfterMs) {
      attendIn(wait);
      return;
    }
    openedAt = context.now();
    const opened = Effect.map(Effect.isFailure(state.slot.open), (failed) => {
      openFailed = failed;
    });
    context.fork(state.exclusively(opened));
  };

  const attend = (): void => {
    if (stopping) return;
    const run = state.run();
    if (run) advance(run);
    if (terminal && started && !openFailed && !state.busy() && !state.slot.current()) keepOpen();
  };

  const state = makeAgentState(agent, engine, context, attend);

  const answer: Driver["answer"] = Effect.fnUntraced(
    function* ({ question, decision }) {
      const session = state.slot.current();
      if (!state.run()?.questions.has(question)) return refused("that question is no longer open");
      const taken = yield* callEngine(async () => session?.answer?.(question, decision), engineAnswersWithinMs);
      if (typeof taken === "object") return refused(note(taken.refused));
      if (!taken) return refused("the engine did not take the answer; give it where the agent runs");
      state.onEvent({ type: "question_settled", id: question });
      return { outcome: "done" } as const;
    },
    Effect.catch((why) => Effect.succeed<CommandResult>({ outcome: "unknown", why })),
  );

  const stop: Driver["stop"] = Effect.fnUntraced(function* (why) {
    stopping = true;
    const run = state.run();
    const cancelled = run?.cancelling === true;
    if (run) run.cancelling = true;
    const closed = yield* Effect.option(state.slot.close(closeGraceMs));
    context.spooled.journal.doubt((_, recipient) => recipient === agent);
    const open = state.run();
    if (!open) return;
    const status = cancelled && Option.isSome(closed) && !terminal ? "cancelled" : "interrupted";
    const stillRunning = Option.getOrElse(closed, () => [unclosedSession]);
    state.endRun(open, status, outcomeOf(why, open.deniedTools, stillRunning));
  });

  return {
    engine,
    openRun: state.run,
    idle: () => !state.run() && !state.busy(),
    hasSession: () => state.slot.current() !== undefined,
    signedOut: () => state.run()?.park?.reason === "engine_auth",
    send: (command) => deliver(state, command),
    cancel: (graceMs) => {
      const run = state.run();
      if (!run || run.cancelling) return;
      run.cancelling = true;
      context.fork(cancelRun(state, run, graceMs));
    },
    answer,
    look: Effect.suspend(() => {
      const session = state.slot.current();
      // The run is open, so a missing session is being opened or closed, or will be when the park ends.
      if (!session) return Effect.succeed("idle" as const);
      return callEngine(() => session.look(), engineAnswersWithinMs).pipe(Effect.orElseSucceed(() => "error" as const));
    }),
    heartbeat: () => {
      const run = state.run();
      if (run?.announced) reportEvent(run, { type: "heartbeat" });
    },
    tick: () => {
      started = true;
      openFailed = false;
      if (!state.busy()) attend();
    },
    stop,
  };
};
