/** The JSON-RPC client of Codex's app-server, whether that is a child process or the daemon behind a terminal. */

import type { OutgoingMessage, SendResult } from "../stream/events.ts";
import { type Fields, fields, rpcId, stringify, text } from "../stream/json.ts";

/** Codex answered with an error, so it certainly did not act on the request. */
class CodexRefusal extends Error {
  /** Codex's own words. */
  readonly why: string;
  /** The turn is compacting or reviewing, and takes no message yet. */
  readonly notSteerable: boolean;

  constructor(method: string, error: unknown) {
    const why = text(fields(error).message) ?? "no reason given";
    super(`Codex refused ${method}: ${why}`);
    this.why = why;
    this.notSteerable = stringify(error)?.includes("activeTurnNotSteerable") === true;
  }
}

export interface CodexClient {
  /** Gives the result, or rejects with a `CodexRefusal`. Whoever owns the connection bounds the wait. */
  readonly call: (method: string, params: Fields) => Promise<Fields>;
  /** Takes every line from Codex, and ignores those that are no reply. */
  readonly received: (line: Fields) => void;
  readonly greet: () => Promise<void>;
}

/** A client that hands its lines to `write`. */
export const makeCodexClient = (write: (line: Fields) => void): CodexClient => {
  const waiting = new Map<string | undefined, (reply: Fields) => void>();
  let lastId = 0;

  const call: CodexClient["call"] = async (method, params) => {
    const id = ++lastId;
    const reply = await new Promise<Fields>((resolve) => {
      waiting.set(rpcId(id), resolve);
      write({ id, method, params });
    });
    waiting.delete(rpcId(id));
    if (reply.error) throw new CodexRefusal(method, reply.error);
    return fields(reply.result);
  };

  return {
    call,
    // Codex numbers its own requests too, so only `method` tells them from its replies.
    received: (line) => {
      if (line.method === undefined) waiting.get(rpcId(line.id))?.(line);
    },
    greet: async () => {
      await call("initialize", { clientInfo: { name: "runwarden", version: "1" } });
      write({ method: "initialized" });
    },
  };
};

/** During a turn `turn/start` steers it, and unlike `turn/steer` it cannot lose a race with the turn's end. */
export const startTurn = (client: CodexClient, threadId: unknown, { id, text }: OutgoingMessage): Promise<Fields> =>
  client.call("turn/start", { threadId, input: [{ type: "text", text }], clientUserMessageId: id });

/** What a failed `startTurn` means for its message. Any error but Codex's own is thrown on. */
export const unsent = (error: unknown): SendResult => {
  if (!(error instanceof CodexRefusal)) throw error;
  return { result: error.notSteerable ? "held" : "refused", why: error.why };
};
