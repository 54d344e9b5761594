/** The socket of the app-server that Codex's terminal starts and shares. We visit it for one job, and answer nothing. */
import { once } from "node:events";
import { realpath } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { type CodexClient, makeCodexClient, makeLineDecoder } from "@runwarden/engine-protocols/driving";
import {
  fateInThread,
  interruptThread,
  type Listed,
  listThread,
  type Origin,
  sendToThread,
} from "@runwarden/engine-protocols/terminal";
import type { OutgoingMessage, SendResult } from "@runwarden/runner-core";
import { WebSocket } from "ws";
import { causeOf, hasCode } from "../thrown.ts";

const visitMs = 10_000;

const visit = async <A>({ variables }: Origin, job: (client: CodexClient) => Promise<A>): Promise<A> => {
  const codexHome = variables.CODEX_HOME || (variables.HOME && join(variables.HOME, ".codex"));
  if (!codexHome) throw new Error("the hook did not say where Codex's home is");
  const path = join(codexHome, "app-server-control", "app-server-control.sock");
  // The path is a link, and may be too long for a socket's address where its target is not.
  const target = await realpath(path);
  const socket = new WebSocket("ws://localhost/", {
    createConnection: () => connect(target),
    perMessageDeflate: false,
  });
  socket.on("error", () => {});
  const client = makeCodexClient((line) => socket.send(JSON.stringify(line)));
  const decode = makeLineDecoder();
  socket.on("message", (frame) => {
    for (const line of decode(`${frame}\n`)) if (line !== "oversized") client.received(line);
  });

  const work = async (): Promise<A> => {
    await once(socket, "open");
    await client.greet();
    return job(client);
  };
  const cutOff = async (): Promise<never> => {
    await once(socket, "close", { signal: AbortSignal.timeout(visitMs) });
    throw new Error("Codex's daemon closed the connection");
  };
  return Promise.race([work(), cutOff()]).finally(() => socket.terminate());
};

/** `absent` when no daemon runs, or it does not hold the session. Rejects when that cannot be told. */
export const listCodexSession = (origin: Origin): Promise<Listed | "absent"> =>
  visit(origin, (client) => listThread(client, origin.session)).catch((error: unknown) => {
    if (hasCode(error, "ENOENT") || hasCode(error, "ECONNREFUSED")) return "absent";
    throw error;
  });

/** `turn` is the one that the message started or joined. */
export const sendToCodex = (
  origin: Origin,
  message: OutgoingMessage,
): Promise<SendResult & { readonly turn?: string }> => {
  let written = false;
  const onWrite = (): void => {
    written = true;
  };
  return visit(origin, (client) => sendToThread(client, origin.session, message, onWrite)).catch((error: unknown) => ({
    result: written ? "unknown" : "refused",
    why: causeOf(error),
  }));
};

export const fateOf = (origin: Origin, message: string, turn: string): Promise<"consumed" | "dropped" | undefined> =>
  visit(origin, (client) => fateInThread(client, origin.session, message, turn));

export const interruptCodex = (origin: Origin): Promise<void> =>
  visit(origin, (client) => interruptThread(client, origin.session));
