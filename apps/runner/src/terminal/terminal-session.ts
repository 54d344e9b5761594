/** An agent that a person runs in a terminal: the tiers that reach it, and the session that its hooks belong to. */
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  awaitsEnter,
  blockReasonOn,
  type Follower,
  hookEngines,
  type Origin,
  programName,
  type Recipient,
  runsIn,
  showsPrompt,
  type TerminalView,
  whyAbsent,
} from "@runwarden/engine-protocols/terminal";
import type { Engine, EngineEvent, Readiness, Session, Transport } from "@runwarden/runner-core";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { causeOf } from "../thrown.ts";
import { listClaudeSession } from "./claude-listing.ts";
import { interruptCodex, sendToCodex } from "./codex-daemon.ts";
import { receiveHooks } from "./hook-receiver.ts";
import { readFollowed, standing, writeFollowed } from "./origin.ts";
import { wrapperSocket } from "./private-socket.ts";
import { watchSession } from "./session-watch.ts";
import { tmuxTerminal } from "./tmux.ts";
import { pressKeys, type Sight, type Terminal, typeMessage } from "./typing.ts";
import { wrappedTerminal } from "./wrapper-protocol.ts";

interface TerminalSessionOptions {
  readonly config: AgentConfig;
  readonly launcher: Launcher;
  readonly emit: (event: EngineEvent) => void;
  /** Given for an agent that exists only as long as its session. */
  readonly onGone?: (why: string) => void;
}

const isEngine = (name: string | undefined): boolean => hookEngines.some((engine) => engine === name);
const noReceipts = "this tier cannot confirm delivery until one of the engine's hooks has been seen";

/** Gives the terminals that the agent has at the moment, best first. */
const terminalsOf = (config: AgentConfig, launcher: Launcher): (() => ReadonlyArray<Terminal>) => {
  const { home } = launcher;
  const wrapper = wrappedTerminal(home, config.name);
  const env = launcher.environment(config);
  const pane = config.pane === undefined ? [] : [tmuxTerminal({ ...config, pane: config.pane, env })];
  // A `pty` agent with no pane keeps its one tier, so that a refusal can say what is missing.
  return () =>
    existsSync(wrapperSocket(home, config.name)) || (config.engine === "pty" && pane.length === 0)
      ? [wrapper, ...pane]
      : pane;
};

/** An agent that is in none of its terminals cannot work, unless Codex's daemon holds its session. */
const readinessOf = async (config: AgentConfig, launcher: Launcher): Promise<Readiness> => {
  const ready = { engineState: "ready" } as const;
  if (readFollowed(launcher.home, config.name)?.origin.inDaemon) return ready;
  const terminals = terminalsOf(config, launcher)();
  const causes = await Promise.all(
    terminals.map(({ front, program }) => front().then((seen) => whyAbsent(seen, program), causeOf)),
  );
  if (causes.length === 0 || causes.includes(undefined)) return ready;
  return { ...ready, blocked: `It is not in its terminal: ${causes.join("; ")}.` };
};

/** `close` stops following. It never touches the terminal's program, which is the person's. */
export const terminalSession = (options: TerminalSessionOptions): { session: Session; follower: Follower } => {
  const { config, launcher, emit, onGone } = options;
  const { home } = launcher;
  const attached = onGone !== undefined;
  const env = launcher.environment(config);
  const claude = config.command?.[0]?.match(/(^|\/)claude$/) ? config.command[0] : "claude";
  let lastTyped: string | undefined;
  let pasted: { readonly id: string; readonly text: string; readonly isStuck: boolean } | undefined;
  /** The last message that a hook announced, and the last that one blocked. */
  let announced: string | undefined;
  let blocked: string | undefined;
  const watch = watchSession({
    emit: (event) => {
      if (event.type === "receipt" && event.state === "accepted") announced = event.message;
      if (event.type === "blocked") blocked = event.message;
      emit(event);
    },
    isInInputBox: async (message) => {
      const typed = pasted?.id === message ? pasted.text : undefined;
      const holds = ({ view, terminal }: Sight & { terminal: Terminal }): boolean =>
        typed !== undefined && awaitsEnter(view, recipient(terminal)(view), typed);
      return (await sights()).some(holds);
    },
    blockReasonOnScreen: async () => (await sights()).map(({ view }) => blockReasonOn(view.screen)).find(Boolean),
    listClaude: (origin) => listClaudeSession(origin, claude, env),
    onGone: onGone ?? (() => writeFollowed(home, config.name, undefined)),
  });
  const recorded = readFollowed(home, config.name);
  if (recorded?.attached === attached) watch.follow(recorded.origin);
  let lastPrompt: string | undefined;
  let typing: Promise<unknown> = Promise.resolve();

  const terminals = terminalsOf(config, launcher);

  const sights = async (): Promise<ReadonlyArray<Sight & { readonly terminal: Terminal }>> => {
    const looks = terminals().map(async (terminal) => ({ ...(await terminal.look()), terminal }));
    return (await Promise.allSettled(looks)).flatMap((look) => (look.status === "fulfilled" ? [look.value] : []));
  };

  const recipient =
    ({ program }: Terminal) =>
    (view: TerminalView): Recipient => ({
      program,
      hasInputBox: [config.engine, programName(view.program), basename(config.command?.[0] ?? "")].some(isEngine),
      asking: watch.state() === "asking",
      unsent: pasted?.isStuck || pasted?.id === blocked ? pasted?.text : undefined,
    });

  /** An attached agent is its process, so another program that has taken its pane gets none of its keys. */
  const displaced = async (terminal: Terminal): Promise<boolean> => {
    const process = watch.origin()?.process;
    if (!attached) return false;
    const sight = await terminal.look().catch(() => undefined);
    return !process || (await standing(process)) !== "front" || (sight !== undefined && sight.tty !== process.tty);
  };

  const confirms = (): boolean => watch.origin() !== undefined;

  const typed = (terminal: Terminal): Transport => ({
    tier: terminal.tier,
    confirms,
    send: (message) => {
      const sending = typing.then(async () => {
        if (await displaced(terminal))
          return { result: "held", why: "the session is not in front in its pane" } as const;
        lastTyped = message.id;
        announced = undefined;
        const isAnnounced = (): boolean => announced === message.id;
        const { typed: text, ...sent } = await typeMessage(terminal, recipient(terminal), message, isAnnounced);
        if (text !== undefined) pasted = { id: message.id, text, isStuck: sent.result !== "sent" };
        return sent.result === "sent" && !confirms() ? { ...sent, why: noReceipts } : sent;
      });
      typing = sending.catch(() => {});
      return sending;
    },
  });

  const daemon = (origin: Origin): Transport => ({
    tier: "app-server",
    confirms,
    send: async (message) => {
      const { turn, ...sent } = await sendToCodex(origin, message);
      if (turn !== undefined) watch.expect(message.id, turn);
      return sent;
    },
  });

  /** The hook can come a moment before the screen is drawn. */
  const newlyShows = async (prompt: string): Promise<boolean> => {
    for (let tries = 0; tries < 4 && prompt !== lastPrompt; tries++) {
      await delay(tries * 200);
      const seen = (await sights()).filter(({ view }) => programName(view.program) !== "claude");
      if (seen.length === 0) return false;
      if (seen.some(({ view }) => showsPrompt(view.screen, prompt))) return true;
    }
    return false;
  };

  const follower: Follower = {
    name: config.name,
    attached,
    origin: watch.origin,
    claims: (origin, hook) => {
      const process = watch.origin()?.process;
      const isInFront = async (): Promise<boolean> => process !== undefined && (await standing(process)) === "front";
      const ttys = async (): Promise<Array<string | undefined>> => (await sights()).map(({ tty }) => tty);
      return runsIn({ attached, process, lastTyped, isInFront, ttys, newlyShows }, origin, hook);
    },
    follow: (origin) => {
      watch.follow(origin);
      if (origin) writeFollowed(home, config.name, { origin, attached });
    },
    hear: (hook) => {
      lastPrompt = hook.prompt ?? lastPrompt;
      return watch.hear(hook);
    },
  };

  const session: Session = {
    transports: () => {
      const origin = watch.origin();
      return [...(origin?.inDaemon ? [daemon(origin)] : []), ...terminals().map(typed)];
    },
    look: async () => {
      const known = await watch.look();
      if (known !== undefined) return known;
      const gone = ({ view, terminal }: Sight & { terminal: Terminal }): boolean =>
        whyAbsent(view, terminal.program) !== undefined;
      if ((await sights()).every(gone)) return "absent";
      throw new Error(`no hook has been seen from ${config.name}, so what it is doing is not known`);
    },
    interrupt: async () => {
      const origin = watch.origin();
      if (origin?.inDaemon) return interruptCodex(origin);
      // Outside a turn, Esc edits the person's draft or opens a menu.
      const forTurn = watch.state() === "idle" || watch.state() === "background" ? [] : (["escape"] as const);
      // Claude Code asks for these keys twice.
      const forSubAgents = watch.hasSubAgents() ? (["stopAgents", "stopAgents"] as const) : [];
      if (forTurn.length + forSubAgents.length === 0) return;
      const terminal = (await sights())[0]?.terminal;
      if (!terminal || (await displaced(terminal))) throw new Error(`no terminal of ${config.name} can be reached`);
      await pressKeys(terminal, recipient(terminal), [...forTurn, ...forSubAgents]);
    },
    close: async () => watch.stop(),
  };
  return { session, follower };
};

/** An agent that a person runs, under the wrap command or in a tmux pane. Opening it starts nothing. */
export const terminalEngine = (config: AgentConfig, launcher: Launcher): Engine => ({
  name: config.engine,
  input: "terminal",
  get streams() {
    return readFollowed(launcher.home, config.name) !== undefined;
  },
  readiness: () => readinessOf(config, launcher),
  open: async ({ emit }) => {
    if (config.engine === "tmux" && config.pane === undefined) {
      throw new Error(`${config.name} has no pane; add it again with --pane`);
    }
    const { session, follower } = terminalSession({ config, launcher, emit });
    const leave = await receiveHooks(launcher.home, follower).catch(async (error: unknown) => {
      await session.close(0);
      throw error;
    });
    return {
      ...session,
      close: (graceMs) => {
        leave();
        return session.close(graceMs);
      },
    };
  },
});
