/** The wrapper's end of the `supervisor` tier: it shares one program's input between a person and the runner. */
import { basename } from "node:path";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import type { IPty } from "@lydell/node-pty";
import type { Terminal } from "@xterm/headless";
import * as Schema from "effect/Schema";
import { screenOf } from "./emulator.ts";
import { keys } from "./typing.ts";
import { type WrapperLook, WrapperRequest } from "./wrapper-protocol.ts";

const typingPauseMs = 1_500;
const withholdMs = 2_000;
const decodeRequest = Schema.decodeUnknownSync(Schema.fromJsonString(WrapperRequest));

/** Focus, mouse and status reports come from the terminal itself. */
const report = /^\[([IO]|<[\d;]+[Mm]|[?>]?[\d;]*(\$y|[Rcnt])|\?\d+u)$|^[\]P\\]/;
const isKeystroke = (input: string): boolean =>
  input.split(keys.escape).some((part, index) => (index === 0 ? part !== "" : !report.test(part)));

export interface Control {
  readonly type: (input: Buffer) => void;
  readonly answer: (request: string) => Promise<typeof WrapperLook.Type | boolean>;
  readonly stop: () => void;
}

/** From a paste until its Enter, the person's keys wait in `stdin`, so the two never mix. */
export const makeControl = (pty: IPty, emulator: Terminal, stdin: Readable): Control => {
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
