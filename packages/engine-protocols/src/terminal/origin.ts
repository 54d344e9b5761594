/** Where a terminal session runs, as its hooks tell it, and the agent that is made of one. */
import * as Schema from "effect/Schema";
import { hookEngines } from "./hook.ts";

/** It is stored in a runner's home, so its shape is part of that format. */
export const Origin = Schema.Struct({
  engine: Schema.Literals(hookEngines),
  session: Schema.String,
  dir: Schema.String,
  /** The engine's process, when it has a terminal. Codex's daemon, which fires the hooks of its sessions, has none. */
  process: Schema.optionalKey(Schema.Struct({ pid: Schema.Int, started: Schema.String, tty: Schema.String })),
  inDaemon: Schema.optionalKey(Schema.Boolean),
  /** Those of the hook's variables that locate the session. */
  variables: Schema.Record(Schema.String, Schema.String),
});
export type Origin = typeof Origin.Type;

/** Only a session with a terminal of its own can be believed about its pane. */
export const paneOf = ({
  process,
  variables,
}: Origin): { readonly pane: string; readonly tmuxSocket: string } | undefined => {
  // tmux sets TMUX to its socket, its pid and the session's number.
  const tmuxSocket = variables.TMUX?.replace(/,\d+,-?\d+$/, "");
  const pane = variables.TMUX_PANE;
  return process && pane && tmuxSocket ? { pane, tmuxSocket } : undefined;
};

/** A session with neither a terminal nor Codex's daemon is a script's, or one that a runner drives. */
export const isAtTerminal = ({ process, inDaemon }: Origin): boolean => process !== undefined || inDaemon === true;

/** The engine and the folder, as in `claude-api`, then `claude-api-2`. Always a valid agent name. */
export const sessionName = (engine: string, dir: string, isTaken: (name: string) => boolean): string => {
  const folder = (dir.split(/[/\\]/).findLast((part) => part !== "") ?? "").normalize("NFKD").replace(/\p{M}/gu, "");
  const words = folder.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const base = [engine, ...words].join("-").slice(0, 48).replace(/-$/, "");
  let name = base;
  for (let count = 2; isTaken(name); count++) name = `${base}-${count}`;
  return name;
};
