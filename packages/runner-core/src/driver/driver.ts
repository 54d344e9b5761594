/** Drives one agent's engine: takes the hub's commands, and takes the run's next step when it is due. */
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type { Engine } from "../engine.ts";
import { isOwedMore } from "../spool/results.ts";
import { makeAgentState } from "./agent-state.ts";
import { type AnswerCommand, answer } from "./answer.ts";
import { cancelRun } from "./cancel.ts";
import { beginCheck, stopCheck } from "./check.ts";
import type { DriverContext } from "./context.ts";
import { deliver, type SendCommand } from "./deliver.ts";
import { finishGathering } from "./evidence.ts";
import { finishRun } from "./finish.ts";
import { look, lookAtProcessesIfQuiet } from "./looks.ts";
import { nextStep } from "./next-step.ts";
import { promptAfterPark } from "./prompt.ts";
import { type RecoverCommand, recover } from "./recover.ts";
import { sayWhatIsDue } from "./run-log.ts";
import { type Ending, type RunState, reportEvent } from "./run-state.ts";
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
  readonly answer: (command: AnswerCommand) => Effect.Effect<CommandResult>;
  readonly recover: (command: RecoverCommand) => Effect.Effect<CommandResult>;
  readonly look: Effect.Effect<NonNullable<CommandResult["probe"]>>;
  readonly heartbeat: () => void;
  /** Catches up on deadlines that a sleep made its timers miss, keeps a terminal open, and looks at a quiet run. */
  readonly tick: () => void;
  /** Closes the session, and ends an open run as interrupted. */
  readonly stop: (why: string) => Effect.Effect<void>;
}

const lastEvidenceWithinMs = 5_000;
const reopenAfterMs = 1_000;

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

  const conclude = (run: RunState, ending: Ending): void => {
    const isOver = ending.status === "completed" && !isOwedMore(run.result());
    if (engine.check && !terminal && isOver) beginCheck(state, run, engine.check, ending);
    else finishRun(state, run, ending);
  };

  const advance = (run: RunState): void => {
    const clocks = state.clocks();
    const sayInMs = sayWhatIsDue(run, clocks.now);
    if (sayInMs !== undefined) attendIn(sayInMs);
    const step = nextStep(run, clocks);
    if (step.action === "wait") attendIn(step.forMs);
    else if (step.action === "end") conclude(run, step.ending);
    else if (step.action === "resume" && !terminal) context.fork(state.exclusively(promptAfterPark(state, run)));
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

  const stop: Driver["stop"] = Effect.fnUntraced(function* (why) {
    stopping = true;
    const run = state.run();
    const cancelled = run?.cancelling === true;
    if (run) run.cancelling = true;
    const [closed, leftOfCheck] = yield* Effect.all(
      [Effect.option(state.slot.close(closeGraceMs)), run ? stopCheck(run) : Effect.succeed([])],
      { concurrency: 2 },
    );
    context.spooled.journal.doubt((_, recipient) => recipient === agent);
    const open = state.run();
    if (!open) return;
    const status = cancelled && Option.isSome(closed) && !terminal ? "cancelled" : "interrupted";
    const stillRunning = [...Option.getOrElse(closed, () => [unclosedSession]), ...leftOfCheck];
    const decided = cancelled ? undefined : open.ending;
    const folder = yield* finishGathering(open, lastEvidenceWithinMs);
    state.endRun(open, decided ?? { status, words: why, stillRunning, cutOff: !cancelled }, folder);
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
    answer: (command) => answer(state, command),
    recover: (command) => recover(state, command),
    look: Effect.suspend(() => look(state)),
    heartbeat: () => {
      const run = state.run();
      if (run?.announced) reportEvent(run, { type: "heartbeat" });
    },
    tick: () => {
      started = true;
      openFailed = false;
      if (!state.busy()) attend();
      lookAtProcessesIfQuiet(state);
    },
    stop,
  };
};
