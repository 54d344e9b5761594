/** Runs a program in a pseudo-terminal that a person works in, and that the runner can look at and type into. */
import type { EventEmitter } from "node:events";
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import type { Readable, Writable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import type { IPty } from "@lydell/node-pty";
import type { Terminal } from "@xterm/headless";
import * as Schema from "effect/Schema";
import { isFolder, programExists } from "../readiness.ts";
import { makeEmulator, screenOf } from "./emulator.ts";
import { servePrivately, wrapperSocket } from "./private-socket.ts";
import { keys } from "./typing.ts";
import { type WrapperLook, WrapperRequest } from "./wrapper-protocol.ts";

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

const typingPauseMs = 1_500;
const withholdMs = 2_000;
const passedOn = ["SIGTERM", "SIGHUP", "SIGINT"] as const;
const decodeRequest = Schema.decodeUnknownSync(Schema.fromJsonString(WrapperRequest));

/** Focus, mouse and status reports come from the terminal itself. */
const report = /^\[([IO]|<[\d;]+[Mm]|[?>]?[\d;]*(\$y|[Rcnt])|\?\d+u)$|^[\]P\\]/;
const isKeystroke = (input: string): boolean =>
  input.split(keys.escape).some((part, index) => (index === 0 ? part !== "" : !report.test(part)));

interface Control {
  readonly type: (input: Buffer) => void;
  readonly answer: (request: string) => Promise<typeof WrapperLook.Type | boolean>;
  readonly stop: () => void;
}

/** From a paste until its Enter, the person's keys wait in `stdin`, so the two never mix. */
const makeControl = (pty: IPty, emulator: Terminal, stdin: Readable): Control => {
  const decoder = new StringDecoder();
  let typedAt = Number.NEGATIVE_INFINITY;
  let withheld: NodeJS.Timeout | undefined;
  const version = (): string => `${typedAt} ${pty.process}`;
  const stop = (): void => clearTimeout(withheld);

  const look = async (): Promise<typeof WrapperLook.Type> => ({
    screen: await screenOf(emulator),
    version: version(),
    pid: pty.pid,
    program: basename(pty.process),
    takesPaste: emulator.modes.bracketedPasteMode,
    personTyping: performance.now() - typedAt < typingPauseMs,
  });

  return {
    stop,
    type: (input) => {
      const text = decoder.write(input);
      if (isKeystroke(text)) typedAt = performance.now();
      pty.write(text);
    },
    answer: async (text) => {
      const request = decodeRequest(text);
      if (request.type === "look") return look();
      if (request.version !== version()) return false;
      stop();
      if (request.type === "press") {
        pty.write(keys[request.key]);
        stdin.resume();
      } else {
        stdin.pause();
        withheld = setTimeout(() => stdin.resume(), withholdMs);
        pty.write(emulator.modes.bracketedPasteMode ? `\x1b[200~${request.text}\x1b[201~` : request.text);
      }
      return true;
    },
  };
};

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
