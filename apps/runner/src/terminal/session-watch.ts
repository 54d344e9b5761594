/** Follows the session in one agent's terminal: its hooks, corrected by its log, its listing and its process. */
import { setTimeout as delay } from "node:timers/promises";
import type { Fields } from "@runwarden/engine-protocols/driving";
import {
  type Hook,
  type Listed,
  makeTurnTracker,
  type Origin,
  readLogLine,
  reasonNotLogged,
  type TurnTracker,
} from "@runwarden/engine-protocols/terminal";
import type { EngineEvent } from "@runwarden/runner-core";
import { fateOf, listCodexSession } from "./codex-daemon.ts";
import { tailLog } from "./log-tail.ts";
import { standing } from "./origin.ts";

interface WatchOptions {
  readonly emit: (event: EngineEvent) => void;
  readonly listClaude: (origin: Origin) => Promise<Listed | undefined>;
  /** Whether the input box holds this message. */
  readonly isInInputBox: (message: string) => Promise<boolean>;
  readonly blockReasonOnScreen: () => Promise<string | undefined>;
  /** The session is gone. Any open turn has been ended first. */
  readonly onGone: (why: string) => void;
}

interface SessionWatch {
  readonly origin: () => Origin | undefined;
  readonly follow: (origin: Origin | undefined) => void;
  readonly hear: (hook: Hook) => Promise<void>;
  readonly state: TurnTracker["state"];
  readonly hasSubAgents: TurnTracker["hasSubAgents"];
  /** Reconciles now. Undefined when no session is followed; rejects when the listing failed. */
  readonly look: () => Promise<"working" | "idle" | "absent" | undefined>;
  /** Notes a message that Codex's daemon accepted into a turn, so that the turn's end settles it. */
  readonly expect: (message: string, turn: string) => void;
  readonly stop: () => void;
}

interface Followed {
  origin: Origin;
  readonly tracker: TurnTracker;
  newLines?: ReturnType<typeof tailLog>;
  /** Lines that were read with the end of a turn, and came after it. */
  unread: ReadonlyArray<Fields>;
  /** Older lines of the log are about earlier turns. */
  logSince: number;
}

/** A hook is heard a little after it fired, and the log may have gone on meanwhile. */
const hookDelayMs = 5_000;
const pollMs = 1_500;
const closingPollMs = 100;
/** An idle session is looked at on one poll in this many: all that can happen to it unannounced is its end. */
const idleEvery = 4;

export const watchSession = (options: WatchOptions): SessionWatch => {
  const { emit, listClaude, onGone } = options;
  let followed: Followed | undefined;
  let reading = Promise.resolve();
  /** The messages that were in the input box at the last poll. */
  let inBox: ReadonlyArray<string> = [];
  let heard = 0;
  let published = Promise.resolve();
  const expected = new Map<string, string>();
  const stopped = new AbortController();
  const state = (): ReturnType<TurnTracker["state"]> => followed?.tracker.state() ?? "idle";

  /** The hook of an interrupt comes a moment before the daemon's record shows it. */
  const settleExpected = async (origin: Origin): Promise<void> => {
    for (const [message, turn] of expected) {
      let fate: Awaited<ReturnType<typeof fateOf>>;
      for (let tries = 0; tries < 10 && fate === undefined; tries++) {
        await delay(tries * 50);
        fate = await fateOf(origin, message, turn).catch(() => undefined);
      }
      if (fate !== undefined) emit({ type: "receipt", message, state: fate });
      expected.delete(message);
    }
  };

  const withReason = async (event: EngineEvent): Promise<EngineEvent> =>
    event.type === "blocked" && event.why === reasonNotLogged
      ? { ...event, why: (await options.blockReasonOnScreen()) ?? event.why }
      : event;

  const publish = (origin: Origin, events: ReadonlyArray<EngineEvent>): Promise<void> => {
    const next = published.then(async () => {
      for (const event of events) {
        if (event.type === "turn_ended" && event.ending.status === "interrupted") await settleExpected(origin);
        if (event.type === "blocked" || (event.type === "receipt" && event.state !== "accepted")) {
          expected.delete(event.message);
        }
        const told = await withReason(event);
        if (stopped.signal.aborted) return;
        emit(told);
        if (event.type === "turn_started") emit({ type: "session", id: origin.session });
      }
    });
    published = next.catch(() => {});
    return next;
  };

  const isInTurn = (): boolean => state() === "working" || state() === "asking";

  /** Between turns the log waits, because the hook that explains its next line may not have been heard yet. */
  const readLog = (): Promise<void> => {
    const next = reading.then(async () => {
      if (!followed?.newLines || !isInTurn()) return;
      const session = followed;
      const lines = [...session.unread, ...(await followed.newLines())];
      const events: Array<EngineEvent> = [];
      let taken = 0;
      for (const line of lines) {
        if (!isInTurn()) break;
        const logged = readLogLine(line, session.logSince);
        if (logged) events.push(...session.tracker.read(logged));
        taken++;
      }
      session.unread = lines.slice(taken);
      await publish(session.origin, events);
    });
    reading = next.catch(() => {});
    return next;
  };

  /** The log closes a turn a moment after its Stop hook or its failed request, which is mostly long before the next poll. */
  const readUntilClosed = async (): Promise<void> => {
    for (let waitedMs = 0; waitedMs < pollMs && isInTurn(); waitedMs += closingPollMs) {
      await delay(closingPollMs, undefined, { signal: stopped.signal });
      await readLog();
    }
  };

  /** The screen can trail the hook, so a message counts as put back once two polls have found it there. */
  const lookForPutBack = async (): Promise<void> => {
    if (followed === undefined) return;
    const { origin, tracker } = followed;
    const [before, suspects] = [inBox, tracker.unpassed()];
    const found = await Promise.all(suspects.map(options.isInInputBox));
    inBox = suspects.filter((_, at) => found[at]);
    await publish(origin, inBox.filter((message) => before.includes(message)).flatMap(tracker.putBack));
  };

  const lose = async (why: string): Promise<void> => {
    const lost = followed;
    followed = undefined;
    if (lost) await publish(lost.origin, lost.tracker.end(why));
    if (lost && followed === undefined && !stopped.signal.aborted) onGone(why);
  };

  const list = async (origin: Origin, deep: boolean): Promise<Listed | "absent" | undefined> => {
    if (origin.process && (await standing(origin.process)) === "gone") return "absent";
    if (origin.engine === "claude") return deep ? listClaude(origin) : undefined;
    return origin.inDaemon ? listCodexSession(origin) : undefined;
  };

  const look = async (deep: boolean): ReturnType<SessionWatch["look"]> => {
    if (followed === undefined) return undefined;
    const { origin, tracker } = followed;
    const before = heard;
    await readLog();
    const listed = (await list(origin, deep)) ?? (tracker.hasFailed() ? "failed" : undefined);
    // A listing that was read while a hook came in may be older than that hook.
    const current = heard === before && followed?.tracker === tracker;
    if (current && listed === "absent") {
      await lose(`The ${origin.engine} session is gone.`);
      return "absent";
    }
    if (current && listed !== undefined && listed !== "absent") await publish(origin, tracker.reconcile(listed));
    return state() !== "idle" || listed === "working" ? "working" : "idle";
  };

  void (async () => {
    for (let polls = 1; await delay(pollMs, true, { signal: stopped.signal }).catch(() => false); polls++) {
      const deep = state() !== "idle" || (heard === 0 && polls <= idleEvery);
      // A failed look proves nothing; the driver learns of it when it asks.
      if (deep || polls % idleEvery === 0)
        await look(deep)
          .then(lookForPutBack)
          .catch(() => {});
    }
  })();

  return {
    origin: () => followed?.origin,
    state,
    hasSubAgents: () => followed?.tracker.hasSubAgents() ?? false,
    look: () => look(true),
    expect: (message, turn) => void expected.set(message, turn),
    stop: () => stopped.abort(),
    follow: (origin) => {
      if (origin === undefined) return void lose("The session now belongs to another agent.");
      const same = followed?.origin.session === origin.session ? followed : undefined;
      if (followed && !same) void publish(followed.origin, followed.tracker.end("Another session took the terminal."));
      const logSince = Date.now() - hookDelayMs;
      followed = same ?? { origin, tracker: makeTurnTracker(origin.engine), unread: [], logSince };
      followed.origin = origin;
    },
    hear: async (hook) => {
      if (followed === undefined) return;
      heard++;
      const { origin, tracker } = followed;
      if (hook.transcript_path) followed.newLines ??= tailLog(hook.transcript_path);
      if (!isInTurn()) followed.logSince = Date.now() - hookDelayMs;
      await readLog();
      await publish(origin, tracker.hear(hook));
      const isFailedRequest = hook.hook_event_name === "PostModelRequest" && Boolean(hook.error);
      if (hook.hook_event_name === "Stop" || isFailedRequest) readUntilClosed().catch(() => {});
      // A process can go on to another session, as after /clear, so only its exit ends the agent.
      if (hook.hook_event_name === "SessionEnd" && !origin.process) await lose(`The ${origin.engine} session ended.`);
    },
  };
};
