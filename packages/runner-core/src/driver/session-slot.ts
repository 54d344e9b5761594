/** Holds an agent's one session: opened on demand, and gone before the next is opened. */
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import type { Engine, EngineEvent, Session } from "../engine.ts";
import { note, refused, retry } from "../wording.ts";
import { callEngine, type DriverContext } from "./context.ts";
import type { RunState } from "./run-state.ts";

export interface SessionSlot {
  readonly current: () => Session | undefined;
  /**
   * One caller at a time. An `objective` engine always gets a new session. Fails with `retry` while an old process
   * lives, and `refused` if the engine will not start.
   */
  readonly open: Effect.Effect<Session, CommandResult>;
  /** Whether the session was opened in an earlier one's conversation. */
  readonly continues: () => boolean;
  /** Closes the session, and makes the next one begin a new conversation. */
  readonly forgetConversation: Effect.Effect<void, CommandResult>;
  /** As `open`, and the session is told when `run` is new to it. */
  readonly openFor: (run: RunState | undefined) => Effect.Effect<Session, CommandResult>;
  /**
   * Succeeds, with whatever had to be left running, once the session is confirmed gone. One whose close is overdue is
   * abandoned if the engine says that it is not working.
   */
  readonly close: (graceMs: number) => Effect.Effect<ReadonlyArray<string>, string>;
}

export interface SlotListener {
  readonly onEvent: (event: EngineEvent) => void;
  /** A session began that knows nothing of earlier ones. */
  readonly onFresh: () => void;
}

interface Held {
  readonly opening: Promise<Session>;
  readonly continues: boolean;
  session?: Session;
  /** When its first close was due. */
  closeBy?: number;
  /** The run that the session was last told of. */
  run?: RunState;
}

export const closeGraceMs = 2_000;
export const unclosedSession = "its session, which did not close";
const openWithinMs = 120_000;
export const goneWithinMs = 10_000;
const lookWithinMs = 5_000;

export const makeSessionSlot = (
  agent: string,
  engine: Engine,
  context: DriverContext,
  listener: SlotListener,
): SessionSlot => {
  const { resumeTokens, orphanedRuns } = context.spooled;
  let held: Held | undefined;
  /** Names the session whose events count: none after its `closed`, and none of one that was given up. */
  let listeningTo: object | undefined;
  let closing = false;

  const finish = (why: string): void => {
    if (!listeningTo) return;
    listeningTo = undefined;
    listener.onEvent({ type: "closed", why });
    context.changed();
  };

  /** A second session beside one that works would be a second driver, so only the engine's own word will do. */
  const isAtRest = (mine: Held): Effect.Effect<boolean> => {
    const { session } = mine;
    if (!session) return Effect.succeed(false);
    if (!listeningTo) return Effect.succeed(true);
    return callEngine(() => session.look(), lookWithinMs).pipe(
      Effect.map((seen) => seen !== "working"),
      Effect.orElseSucceed(() => false),
    );
  };

  const abandonIfSafe = Effect.fnUntraced(function* (mine: Held, closeBy: number, why: string) {
    if (context.now() < closeBy || !(yield* isAtRest(mine))) return yield* Effect.fail(why);
    yield* Effect.logWarning(`The session of ${agent} is at rest but did not close (${why}), so it was abandoned.`);
    return [unclosedSession];
  });

  const close: SessionSlot["close"] = Effect.fnUntraced(function* (graceMs) {
    const mine = held;
    if (!mine) return [];
    closing = true;
    const withinMs = graceMs + goneWithinMs;
    mine.closeBy ??= context.now() + withinMs;
    const { closeBy } = mine;
    const closeOnceOpen = async (): Promise<ReadonlyArray<string>> => {
      const session = await mine.opening.catch(() => undefined);
      const survivors = await session?.close(graceMs);
      return survivors?.stillRunning ?? [];
    };
    const left = yield* callEngine(closeOnceOpen, withinMs).pipe(
      Effect.catch((why) => abandonIfSafe(mine, closeBy, why)),
    );
    if (held === mine) {
      held = undefined;
      finish("the session was closed");
    }
    return left;
  });

  const start = Effect.fnUntraced(function* (resume: string | undefined) {
    const me = {};
    let proven = resume === undefined;
    let lastWords = "it closed at once";
    const onClosed = (why: string): void => {
      // A token that opens a session which then dies before doing anything would fail every later run too.
      if (!proven && !closing) resumeTokens.remove(agent);
      lastWords = why;
      finish(why);
      const dead = held;
      if (!dead?.session || closing) return;
      context.fork(Effect.suspend(() => (held === dead ? Effect.ignore(close(closeGraceMs)) : Effect.void)));
    };
    const emit = (event: EngineEvent): void => {
      if (listeningTo !== me) return;
      proven ||= event.type === "turn_ended" || event.type === "activity" || event.type === "said";
      if (event.type === "resumable") resumeTokens.put(agent, { engine: engine.name, token: event.token });
      else if (event.type === "closed") onClosed(event.why);
      else listener.onEvent(event);
    };
    listeningTo = me;
    closing = false;
    const mine: Held = {
      opening: Promise.resolve().then(() => engine.open({ emit, resume, tools: context.tools(agent) })),
      continues: resume !== undefined,
    };
    held = mine;
    const giveUp = Effect.sync(() => {
      held = undefined;
      listeningTo = undefined;
      mine.opening.then((late) => late.close(0)).catch(() => {});
    });
    const session = yield* callEngine(() => mine.opening, openWithinMs).pipe(Effect.tapError(() => giveUp));
    if (listeningTo !== me) return yield* Effect.andThen(giveUp, Effect.fail(note(lastWords)));
    mine.session = session;
    if (resume === undefined) listener.onFresh();
    context.changed();
    return session;
  });

  const current = (): Session | undefined => (listeningTo && !closing ? held?.session : undefined);

  const closeLast = Effect.mapError(close(closeGraceMs), (why) => retry(`the last session has not closed: ${why}`));

  const open = Effect.gen(function* () {
    const ready = current();
    if (ready && engine.input !== "objective") return ready;
    yield* closeLast;
    if (engine.leftover) {
      const leftover = yield* callEngine(engine.leftover.bind(engine), goneWithinMs).pipe(
        Effect.mapError((why) => retry(`could not look for an earlier runner's process: ${why}`)),
      );
      const orphan = orphanedRuns.all.get(agent);
      const advice = orphan === undefined ? "" : `; wait for it, or cancel run ${orphan} to end it`;
      if (leftover) return yield* Effect.fail(retry(note(leftover.why + advice)));
      if (orphan !== undefined) orphanedRuns.remove(agent);
    }
    const stored = resumeTokens.all.get(agent);
    const resume = stored?.engine === engine.name ? stored.token : undefined;
    const afresh = (why: string): Effect.Effect<Session, string> =>
      resume === undefined || closing ? Effect.fail(why) : start(undefined);
    return yield* start(resume).pipe(
      Effect.catch(afresh),
      Effect.mapError((why) => refused(`could not open ${note(engine.name)}: ${why}`)),
    );
  });

  const openFor: SessionSlot["openFor"] = Effect.fnUntraced(function* (run) {
    const session = yield* open;
    if (!run || !held || !session.beginRun || held.run === run) return session;
    held.run = run;
    yield* Effect.ignore(callEngine(async () => session.beginRun?.(run.id), lookWithinMs));
    return session;
  });

  return {
    current,
    continues: () => held?.continues === true,
    forgetConversation: Effect.map(closeLast, () => resumeTokens.remove(agent)),
    open,
    openFor,
    close,
  };
};
