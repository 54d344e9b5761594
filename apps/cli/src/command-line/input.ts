/** Files and standard input that are read whole. Each has a limit, so a wrong path or an endless pipe fails at once. */
import { closeSync, openSync, readSync } from "node:fs";
import { pipeline, type Readable, Transform } from "node:stream";
import { misuse } from "./failure.ts";

/** Of a settings file, a token, a key or a hook's payload. */
const inputBytes = 16 * 1024 * 1024;
const chunkBytes = 4096;
const overInputBytes = `it is longer than ${inputBytes} bytes (limit inputBytes)`;

/** It may be a pipe or a device, whose size is not known beforehand. */
export const readText = (path: string): string => {
  const file = openSync(path, "r");
  try {
    const chunks: Array<Buffer> = [];
    let length = 0;
    while (length <= inputBytes) {
      const chunk = Buffer.allocUnsafe(chunkBytes);
      const read = readSync(file, chunk);
      if (read === 0) return new TextDecoder().decode(Buffer.concat(chunks));
      chunks.push(chunk.subarray(0, read));
      length += read;
    }
    throw new Error(overInputBytes);
  } finally {
    closeSync(file);
  }
};

/** Standard input, which fails once it passes the limit. Destroying the stream lets go of standard input too. */
export const boundedStdin = (): Readable => {
  let length = 0;
  const counter = new Transform({
    transform: (chunk: Buffer, _encoding, done) => {
      length += chunk.length;
      done(length > inputBytes ? new Error(`Standard input was refused: ${overInputBytes}.`) : null, chunk);
    },
  });
  // The reader of `counter` gets every failure.
  return pipeline(process.stdin, counter, () => {});
};

const messageOnStdin = async (): Promise<string> => {
  const { limits } = await import("@runwarden/protocol");
  let text = "";
  for await (const part of process.stdin.setEncoding("utf8")) {
    text += part;
    if (text.length > limits.messageCharacters) {
      throw new Error(
        `Standard input is longer than ${limits.messageCharacters} characters (limit messageCharacters). Nothing was sent. Put the text in a file that the agent can read, and send its path.`,
      );
    }
  }
  return text.replace(/^\uFEFF/, "");
};

/** The operand, or standard input for `-`. */
export const textOperand = async (operand: string): Promise<string> => {
  const given = operand === "-" ? await messageOnStdin() : operand;
  if (!given.trim()) throw misuse(operand === "-" ? "Standard input was empty." : "TEXT is empty.");
  return given;
};
