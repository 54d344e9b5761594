/** Follows the session in one agent's terminal: its hooks, corrected by its engine's listing and its process. */
import { setTimeout as delay } from "node:timers/promises";
import {
  type Hook,
  type Listed,
  makeTurnTracker,
  type Origin,
  type TurnTracker,
} from "@runwarden/engine-protocols/terminal";
import type { EngineEvent } from "@runwarden/runner-core";
import { fateOf, listCodexSession } from "./codex-daemon.ts";
import { standing } from "./origin.ts";

interface WatchOptions {
  readonly emit: (event: EngineEvent) => void;
  readonly listClaude: (origin: Origin) => Promise<Listed | undefined>;
  /** The session is gone. Any open turn has been ended first. */
  readonly onGone: (why: string) => void;
}

interface SessionWatch {
  readonly origin: () => Origin | undefined;
  readonly follow: (origin: Origin | undefined) => void;
  readonly hear: (hook: Hook) => Promise<void>;
  readonly state: TurnTracker["state"];
  /** Reconciles now. Undefined when no session is followed; rejects when the listing failed. */
  readonly look: () => Promise<"working" | "idle" | "absent" | undefined>;
  /** Notes a message that Codex's daemon accepted into a turn, so that the turn's end settles it. */
  readonly expect: (message: string, turn: string) => void;
  readonly stop: () => void;
}

const pollMs = 1_500;
/** An idle session is looked at on one poll in this many: all that can happen to it unannounced is its end. */
const idleEvery = 4;

export const watchSession = ({ emit, listClaude, onGone }: WatchOptions): SessionWatch => {
  let followed: { readonly origin: Origin; readonly tracker: TurnTracker } | undefined;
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

  const publish = (origin: Origin, events: ReadonlyArray<EngineEvent>): Promise<void> => {
    const next = published.then(async () => {
      for (const event of events) {
        if (event.type === "turn_ended" && event.ending.status === "interrupted") await settleExpected(origin);
        if (event.type === "receipt") expected.delete(event.message);
        if (!stopped.signal.aborted) emit(event);
      }
    });
    published = next.catch(() => {});
    return next;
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
    const listed = await list(origin, deep);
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
      if (deep || polls % idleEvery === 0) await look(deep).catch(() => {});
    }
  })();

  return {
    origin: () => followed?.origin,
    state,
    look: () => look(true),
    expect: (message, turn) => void expected.set(message, turn),
    stop: () => stopped.abort(),
    follow: (origin) => {
      if (origin === undefined) return void lose("The session now belongs to another agent.");
      const same = followed?.origin.session === origin.session ? followed.tracker : undefined;
      if (followed && !same) void publish(followed.origin, followed.tracker.end("Another session took the terminal."));
      followed = { origin, tracker: same ?? makeTurnTracker(origin.engine) };
    },
    hear: async (hook) => {
      if (followed === undefined) return;
      heard++;
      const { origin, tracker } = followed;
      await publish(origin, tracker.hear(hook));
      // A process can go on to another session, as after /clear, so only its exit ends the agent.
      if (hook.hook_event_name === "SessionEnd" && !origin.process) await lose(`The ${origin.engine} session ended.`);
    },
  };
};
