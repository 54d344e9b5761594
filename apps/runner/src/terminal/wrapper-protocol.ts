/** What the runner and a wrapper say to each other, and the runner's end of it: the `supervisor` tier. */
import * as Schema from "effect/Schema";
import { connectPrivately, exchange, wrapperSocket } from "./private-socket.ts";
import { findProcess, inspectTty } from "./tty.ts";
import type { Terminal } from "./typing.ts";

/** A write quotes the `version` of the look that it rests on, and is refused if that has changed. */
export const WrapperRequest = Schema.Union([
  Schema.Struct({ type: Schema.Literal("look") }),
  Schema.Struct({ type: Schema.Literal("paste"), version: Schema.String, text: Schema.String }),
  Schema.Struct({
    type: Schema.Literal("press"),
    version: Schema.String,
    key: Schema.Literals(["enter", "escape", "stopAgents"]),
  }),
]);

export const WrapperLook = Schema.Struct({
  version: Schema.String,
  pid: Schema.Int,
  program: Schema.String,
  takesPaste: Schema.Boolean,
  personTyping: Schema.Boolean,
  screen: Schema.Struct({
    rows: Schema.Array(Schema.String),
    cursorRow: Schema.Int,
    cursorColumn: Schema.optionalKey(Schema.Int),
    cursorText: Schema.String,
  }),
});

const decodeLook = Schema.decodeUnknownSync(Schema.fromJsonString(WrapperLook));
const decodeWritten = Schema.decodeUnknownSync(Schema.fromJsonString(Schema.Boolean));

export const wrappedTerminal = (home: string, agent: string): Terminal => {
  const ask = async (request: typeof WrapperRequest.Type): Promise<string> => {
    const socket = await connectPrivately(wrapperSocket(home, agent), 10_000).catch((error) => {
      const absent = error.code === "ENOENT" || error.code === "ECONNREFUSED";
      throw absent ? new Error(`${agent} has no supervisor socket: it is not running under the wrap command`) : error;
    });
    return exchange(socket, request);
  };
  return {
    tier: "supervisor",
    front: async () => ({ program: decodeLook(await ask({ type: "look" })).program, dead: false }),
    look: async () => {
      const { version, pid, ...seen } = decodeLook(await ask({ type: "look" }));
      const tty = (await findProcess(pid))?.tty;
      if (tty === undefined) throw new Error(`the program that ${agent} wraps has exited`);
      return {
        view: { ...seen, ...(await inspectTty(tty)), dead: false, inMode: false },
        tty,
        paste: async (text) => decodeWritten(await ask({ type: "paste", version, text })),
        press: async (key) => decodeWritten(await ask({ type: "press", version, key })),
      };
    },
  };
};
