/** Runs a program in a pseudo-terminal that a person works in, and that the runner can look at and type into. */
import type { EventEmitter } from "node:events";
import { mkdirSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import type { Terminal } from "@xterm/headless";
import { isFolder, programExists } from "../readiness.ts";
import { makeEmulator, screenOf } from "./emulator.ts";
import { servePrivately, wrapperSocket } from "./private-socket.ts";
import { type Control, makeControl } from "./wrapper-control.ts";

export interface WrapOptions {
  readonly home: string;
  readonly agent: string;
  readonly argv: ReadonlyArray<string>;
  readonly dir: string;
  /** The program's whole environment. */
  readonly env: Readonly<Record<string, string>>;
  readonly stdin: Readable & { readonly isRaw?: boolean; readonly setRawMode?: (raw: boolean) => unknown };
  readonly stdout: Writable & { readonly columns?: number; readonly rows?: number; readonly isTTY?: boolean };
}

const passedOn = ["SIGTERM", "SIGHUP", "SIGINT"] as const;

/** Leaves the modes that a killed program left on: paste, mouse, focus, keyboard protocol, cursor, colours, screen. */
const reset = ({ buffer }: Terminal): string =>
  ["?2004l", "?1000l", "?1002l", "?1003l", "?1006l", "?1004l", "?1l", "<u", "?25h", "0m"]
    .concat(buffer.active.type === "alternate" ? ["?1049l"] : [])
    .map((mode) => `\x1b[${mode}`)
    .join("");

/**
 * Resolves with the program's exit code (128 plus the signal, if one ended it) once the terminal is as it was.
 * Rejects, having started nothing, if the program or folder is missing or the agent is wrapped already.
 */
export const wrapInPty = async ({ home, agent, argv, dir, env, stdin, stdout }: WrapOptions): Promise<number> => {
  const [program, ...args] = argv;
  if (!program) throw new Error(`${agent} has no command; give one after --`);
  if (!(await isFolder(dir))) throw new Error(`the work folder ${dir} does not exist`);
  if (!(await programExists(program, dir, env))) throw new Error(`could not start ${program}: no such program`);
  const size = (): [number, number] => [stdout.columns || 80, stdout.rows || 24];
  const [{ spawn }, emulator] = await Promise.all([import("@lydell/node-pty"), makeEmulator(...size())]);

  let control: Control | undefined;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const inUse = `${agent} is already running under the wrap command`;
  const stopServing = await servePrivately(wrapperSocket(home, agent), inUse, async (text) => control?.answer(text));
  const wasRaw = stdin.isRaw ?? false;
  const undo = [stopServing];
  const listen = (source: EventEmitter, event: string, listener: (input: Buffer) => void): void => {
    source.on(event, listener);
    undo.push(() => source.off(event, listener));
  };

  try {
    const [cols, rows] = size();
    const pty = spawn(program, args, { cwd: dir, env: { ...env }, name: env.TERM ?? "xterm-256color", cols, rows });
    const exited = new Promise<number>((resolve) =>
      pty.onExit(({ exitCode, signal }) => resolve(signal ? 128 + signal : exitCode)),
    );
    control = makeControl(pty, emulator, stdin);
    undo.push(control.stop);
    pty.onData((output) => {
      emulator.write(output);
      stdout.write(output);
    });
    stdin.setRawMode?.(true);
    listen(stdin, "data", control.type);
    listen(stdout, "resize", () => {
      emulator.resize(...size());
      pty.resize(...size());
    });
    for (const signal of passedOn) listen(process, signal, () => pty.kill(signal));
    return await exited;
  } finally {
    for (const step of undo) step();
    stdin.pause().setRawMode?.(wasRaw);
    await screenOf(emulator);
    if (stdout.isTTY) stdout.write(reset(emulator));
    emulator.dispose();
  }
};
