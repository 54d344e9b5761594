/** Drives one agent's engine: takes the hub's commands, and takes the run's next step when it is due. */
import type { Command, CommandResult } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import type { Engine } from "../engine.ts";
import { outcomeOf, refused } from "../wording.ts";
import { cancelRun } from "./cancel.ts";
import { ask, type DriverContext } from "./context.ts";
import { deliver, type Send } from "./deliver.ts";
import { resume } from "./resume.ts";
import { nextStep } from "./run-events.ts";
import { progressEveryMs, type RunState, sayIfDue, tell } from "./run-state.ts";
import { makeSeat } from "./seat.ts";
import { closeGraceMs } from "./session-slot.ts";

export interface Driver {
  readonly engine: Engine;
  readonly openRun: () => string | undefined;
  readonly idle: () => boolean;
  readonly hasSession: () => boolean;
  readonly signedOut: () => boolean;
  readonly send: (command: Send) => Effect.Effect<CommandResult>;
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
      if (!seat.busy()) attend();
    };
    context.fork(Effect.andThen(Effect.sleep(Math.min(ms, 60_000)), Effect.sync(ring)));
  };

  const closeIfIdle = Effect.suspend(() => (seat.run() ? Effect.void : Effect.ignore(seat.slot.close(closeGraceMs))));

  const advance = (run: RunState): void => {
    const moment = seat.moment();
    sayIfDue(run, moment.now);
    if (run.unsaid !== undefined) attendIn(run.progressAt + progressEveryMs - moment.now);
    const step = nextStep(run, moment);
    if (step.action === "wait") attendIn(step.forMs);
    else if (step.action === "end") {
      const words = `${run.doubtedOpener === undefined ? "" : unconfirmedTask}${step.turn.ending.outcome}`;
      seat.endRun(run, step.status, outcomeOf(words, run.deniedTools, step.turn.stillRunning ?? []));
      if (engine.input === "objective") context.fork(seat.exclusively(closeIfIdle));
    } else if (step.action === "resume" && !terminal) context.fork(seat.exclusively(resume(seat, run)));
  };

  const keepOpen = (): void => {
    const wait = openedAt + reopenAfterMs - context.now();
    if (wait > 0 && wait <= reopenAfterMs) {
      attendIn(wait);
      return;
    }
    openedAt = context.now();
    const opened = Effect.map(Effect.isFailure(seat.slot.open), (failed) => {
      openFailed = failed;
    });
    context.fork(seat.exclusively(opened));
  };

  const attend = (): void => {
    if (stopping) return;
    const run = seat.run();
    if (run) advance(run);
    if (terminal && started && !openFailed && !seat.busy() && !seat.slot.current()) keepOpen();
  };

  const seat = makeSeat(agent, engine, context, attend);

  const answer: Driver["answer"] = Effect.fnUntraced(
    function* ({ question, decision }) {
      const session = seat.slot.current();
      if (!seat.run()?.questions.has(question)) return refused("that question is no longer open");
      const taken = yield* ask(async () => session?.answer?.(question, decision), engineAnswersWithinMs);
      if (!taken) return refused("the engine did not take the answer; give it where the agent runs");
      seat.onEvent({ type: "question_settled", id: question });
      return { outcome: "done" } as const;
    },
    Effect.catch((why) => Effect.succeed<CommandResult>({ outcome: "unknown", why })),
  );

  const stop: Driver["stop"] = Effect.fnUntraced(function* (why) {
    stopping = true;
    const run = seat.run();
    const cancelled = run?.cancelling === true;
    if (run) run.cancelling = true;
    const gone = yield* Effect.isSuccess(seat.slot.close(closeGraceMs));
    context.books.journal.doubt((_, recipient) => recipient === agent);
    const open = seat.run();
    if (open) seat.endRun(open, cancelled && gone && !terminal ? "cancelled" : "interrupted", why);
  });

  return {
    engine,
    openRun: () => seat.run()?.id,
    idle: () => !seat.run() && !seat.busy(),
    hasSession: () => seat.slot.current() !== undefined,
    signedOut: () => seat.run()?.park?.reason === "engine_auth",
    send: (command) => deliver(seat, command),
    cancel: (graceMs) => {
      const run = seat.run();
      if (!run || run.cancelling) return;
      run.cancelling = true;
      context.fork(cancelRun(seat, run, graceMs));
    },
    answer,
    look: Effect.suspend(() => {
      const session = seat.slot.current();
      // The run is open, so a missing session is being opened or closed, or will be when the park ends.
      if (!session) return Effect.succeed("idle" as const);
      return ask(() => session.look(), engineAnswersWithinMs).pipe(Effect.orElseSucceed(() => "error" as const));
    }),
    heartbeat: () => {
      const run = seat.run();
      if (run?.announced) tell(run, { type: "heartbeat" });
    },
    tick: () => {
      started = true;
      openFailed = false;
      if (!seat.busy()) attend();
    },
    stop,
  };
};
