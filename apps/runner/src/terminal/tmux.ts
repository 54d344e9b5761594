/**
 * The `tmux` tier. tmux reads a target as a pattern and an argument as its own syntax, so it is given neither: panes
 * are matched here and addressed by id, and text goes through standard input.
 */
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { isShell, pasteFlags } from "@runwarden/engine-protocols/terminal";
import { makeEmulator, screenOf } from "./emulator.ts";
import { inspectTty } from "./tty.ts";
import { type Front, keys, type Sight, type Terminal } from "./typing.ts";

export interface PaneOptions {
  /** A pane id such as `%3`, or exactly `SESSION`, `SESSION:WINDOW` or `SESSION:WINDOW.PANE`. */
  readonly pane: string;
  /** The server's socket, as for `tmux -S`. Without it, the one that `env` leads tmux to. */
  readonly tmuxSocket?: string | undefined;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** The fields of an agent's configuration that pin it to one pane. */
export interface PaneRecord {
  readonly pane: string;
  readonly paneProgram: string;
  readonly tmuxSocket: string;
  readonly tmuxServer: string;
}

const formats = {
  id: "#{pane_id}",
  server: "#{pid}-#{start_time}",
  socket: "#{socket_path}",
  session: "#{session_name}",
  window: "#{window_index}",
  windowName: "#{window_name}",
  index: "#{pane_index}",
  pid: "#{pane_pid}",
  tty: "#{pane_tty}",
  program: "#{pane_current_command}",
  dead: "#{pane_dead}",
  inMode: "#{||:#{pane_in_mode},#{pane_input_off}}",
  width: "#{pane_width}",
  height: "#{pane_height}",
};
type Pane = (field: keyof typeof formats) => string;

const tmux = async ({ tmuxSocket, env }: PaneOptions, args: ReadonlyArray<string>, input = ""): Promise<string> => {
  const server = tmuxSocket === undefined ? [] : ["-S", tmuxSocket];
  const running = promisify(execFile)("tmux", ["-u", ...server, ...args], { env, timeout: 10_000, maxBuffer: 2 ** 24 });
  running.child.stdin?.on("error", () => {}).end(input);
  const { stdout } = await running.catch((error) => {
    throw new Error(error.code === "ENOENT" ? "tmux is not installed" : `tmux: ${error.stderr?.trim() || "no answer"}`);
  });
  return stdout;
};

const namesOf = (pane: Pane): ReadonlyArray<string> => [
  pane("id"),
  pane("session"),
  ...[pane("window"), pane("windowName")].flatMap((window) => [
    `${pane("session")}:${window}`,
    `${pane("session")}:${window}.${pane("index")}`,
  ]),
];

const findPane = async (options: PaneOptions): Promise<Pane> => {
  const separator = `|${randomUUID()}|`;
  const listing = await tmux(options, ["list-panes", "-a", "-F", Object.values(formats).join(separator) + separator]);
  const panes = listing.split(`${separator}\n`).map((row): Pane => {
    const values = row.split(separator);
    return (field) => values[Object.keys(formats).indexOf(field)] ?? "";
  });
  const named = panes.filter((pane) => /^%\d+$/.test(pane("id")) && namesOf(pane).includes(options.pane));
  const ids = [...new Set(named.map((pane) => pane("id")))];
  if (named[0] === undefined) throw new Error(`tmux has no pane named exactly ${JSON.stringify(options.pane)}`);
  if (ids.length > 1)
    throw new Error(`${JSON.stringify(options.pane)} names several panes; pick one of ${ids.join(", ")}`);
  return named[0];
};

/** For `agent add`. Rejects, with the cause, a pane that is missing, ambiguous, dead or showing a shell. */
export const describePane = async (options: PaneOptions): Promise<PaneRecord> => {
  const pane = await findPane(options);
  if (pane("dead") === "1") throw new Error(`the pane ${pane("id")} is dead; start the agent in it first`);
  if (isShell(pane("program"))) {
    throw new Error(
      `the pane ${pane("id")} shows a shell (${pane("program")}), which would execute messages; start the agent in it first`,
    );
  }
  return { pane: pane("id"), paneProgram: pane("program"), tmuxSocket: pane("socket"), tmuxServer: pane("server") };
};

/** A format that holds while the pane is as it was seen, alive and taking keys. */
const unchanged = (pane: Pane): string => {
  const now = `${formats.dead} ${formats.inMode} ${formats.server} ${formats.pid} ${formats.program}`;
  return `#{==:${now},0 0 ${pane("server")} ${pane("pid")} ${pane("program").replace(/[#,}]/g, "#$&")}}`;
};

/**
 * The server checks and pastes in one step: a paste into a dead pane crashes tmux 3.3. Keys are pasted too, because
 * `send-keys` would reach every pane of a synchronised window.
 */
const write = async (options: PaneOptions, pane: Pane, text: string, bracketed: boolean): Promise<boolean> => {
  const flags = pasteFlags(await tmux(options, ["list-commands", "paste-buffer"]), bracketed);
  const buffer = `runwarden-${randomUUID()}`;
  const paste = `paste-buffer ${flags} -b ${buffer} -t ${pane("id")} ; display-message -p written`;
  const guarded = ["if-shell", "-F", "-t", pane("id"), unchanged(pane), paste, `delete-buffer -b ${buffer}`];
  return (await tmux(options, ["load-buffer", "-b", buffer, "-", ";", ...guarded], text)).trim() === "written";
};

const capture = async (options: PaneOptions, pane: Pane): Promise<Sight["view"]["screen"]> => {
  const cursor = ["display-message", "-p", "-t", pane("id"), "#{cursor_y} #{cursor_x}"];
  const output = await tmux(options, [...cursor, ";", "capture-pane", "-p", "-e", "-t", pane("id")]);
  const [position = "", ...rows] = output.slice(0, -1).split("\n");
  const place = position.split(" ").map((index) => Number(index) + 1);
  const emulator = await makeEmulator(Number(pane("width")), rows.length);
  const noWrap = "\x1b[?7l";
  const screen = await screenOf(emulator, `${noWrap}${rows.join("\r\n")}\x1b[${place.join(";")}H`);
  emulator.dispose();
  return screen;
};

type PinnedPane = PaneOptions & { readonly [K in keyof PaneRecord]?: string };

const findPinned = async (options: PinnedPane): Promise<Pane> => {
  const pane = await findPane(options);
  if ((options.tmuxServer ?? pane("server")) !== pane("server")) {
    throw new Error(`tmux has restarted, so ${options.pane} is another pane now; add the agent again`);
  }
  return pane;
};

const frontOf = (pane: Pane): Front => ({ program: pane("program"), dead: pane("dead") === "1" });

export const tmuxTerminal = (options: PinnedPane): Terminal => ({
  tier: "tmux",
  program: options.paneProgram,
  front: async () => frontOf(await findPinned(options)),
  look: async () => {
    const pane = await findPinned(options);
    const state = { ...frontOf(pane), inMode: pane("inMode") === "1" };
    const tty = state.dead ? ({ ageMs: 0, input: "raw" } as const) : await inspectTty(pane("tty"));
    return {
      view: { ...state, ...tty, takesPaste: false, personTyping: false, screen: await capture(options, pane) },
      tty: state.dead ? undefined : pane("tty"),
      paste: (text) => write(options, pane, text, true),
      press: (key) => write(options, pane, keys[key], false),
    };
  },
});
