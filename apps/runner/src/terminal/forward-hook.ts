/** The whole of `runwarden hook`. An engine waits for it before and after every tool call, so it stays light. */
import { addAbortSignal, type Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { connectPrivately, exchange, hookSocket } from "./private-socket.ts";

export interface HookOptions {
  readonly home: string;
  /** `claude` or `codex`. */
  readonly engine: string;
  /** Without it, the runner finds the agent from the terminal that the engine runs in. */
  readonly agent?: string | undefined;
  readonly stdin: Readable;
  /** The hook's environment. Only the variables that locate the session are passed on. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

const waitMs = 1_000;
const locating = ["RUNWARDEN_ENGINE_PID", "TMUX", "TMUX_PANE", "HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME"];

/** Passes a hook's payload to the runner, if one listens. It never prints or rejects, and each wait ends in a second. */
export const forwardHook = async ({ home, engine, agent, stdin, env = {} }: HookOptions): Promise<void> => {
  try {
    const payload = await text(addAbortSignal(AbortSignal.timeout(waitMs), stdin));
    const variables = Object.fromEntries(locating.map((name) => [name, env[name]]));
    await exchange(await connectPrivately(hookSocket(home), waitMs), { engine, agent, variables, payload });
  } catch {
    // The engine must work the same with no runner. The runner learns what it missed from the engine's listing.
  }
};
