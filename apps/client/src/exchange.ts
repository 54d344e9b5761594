/** One HTTP exchange with a hub. It uses node:http, because `fetch` takes longer to load than a command takes to run. */
import type { Agent, IncomingMessage } from "node:http";
import { HubError, refusalIn } from "./hub-error.ts";

export interface HubAccess {
  readonly url: URL;
  readonly token: string;
}

export interface Exchange {
  readonly method: string;
  readonly path: string;
  readonly body?: string | undefined;
  /** How long the hub may say nothing. */
  readonly silenceMs: number;
  readonly signal?: AbortSignal | undefined;
}

const causes: Readonly<Record<string, string>> = {
  ECONNREFUSED: "nothing is listening there",
  ECONNRESET: "the connection was cut",
  ENOTFOUND: "there is no such host",
};

export const unreachable = (hub: HubAccess, error: unknown): HubError => {
  if (error instanceof HubError) return error;
  const known = error instanceof Error && "code" in error ? causes[String(error.code)] : undefined;
  const why = known ?? (error instanceof Error ? error.message : String(error));
  return new HubError("unreachable", `Could not reach the hub at ${hub.url.origin}: ${why}.`, { cause: error });
};

const isLoopback = ({ hostname }: URL): boolean => /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|localhost)$/.test(hostname);

/** By protocol. Under NODE_USE_ENV_PROXY, Node's global agent would hand a local hub's token to the proxy. */
const directAgents: Record<string, Agent> = {};

/** Resolves when the response starts. */
export const open = (hub: HubAccess, { method, path, body, silenceMs, signal }: Exchange): Promise<IncomingMessage> =>
  new Promise((resolve, reject) => {
    // An `import` of node:http would load all of fetch too.
    const http =
      hub.url.protocol === "https:" ? process.getBuiltinModule("node:https") : process.getBuiltinModule("node:http");
    directAgents[hub.url.protocol] ??= new http.Agent({ keepAlive: true, timeout: 5_000 });
    const request = http.request(hub.url, {
      agent: isLoopback(hub.url) ? directAgents[hub.url.protocol] : undefined,
      method,
      path: hub.url.pathname.replace(/\/+$/, "") + path,
      headers: { authorization: `Bearer ${hub.token}`, ...(body && { "content-type": "application/json" }) },
      timeout: silenceMs,
      signal,
    });
    let response: IncomingMessage | undefined;
    request.on("timeout", () => (response ?? request).destroy(new Error(`it said nothing for ${silenceMs / 1000} s`)));
    request.on("error", reject);
    request.on("response", (started) => {
      response = started.setEncoding("utf8");
      resolve(response);
    });
    request.end(body);
  });

export const strangeAnswer = (response: IncomingMessage): Error =>
  new Error(`the answer (HTTP ${response.statusCode}) is not a Runwarden hub's`);

/** The body of a success. Anything else is thrown. */
export const readAnswer = async (response: IncomingMessage): Promise<unknown> => {
  const text = (await response.toArray()).join("");
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw strangeAnswer(response);
  }
  if (response.statusCode === 200) return body;
  throw refusalIn(body) ?? strangeAnswer(response);
};
