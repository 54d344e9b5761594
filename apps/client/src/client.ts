import type { Methods } from "@runwarden/protocol";
import {
  changesPath,
  forEachOperation,
  hasBody,
  keepAliveMs,
  pathFields,
  type Route,
  reloadPath,
  routes,
} from "@runwarden/protocol/routes";
import { type Exchange, type HubAccess, open, readAnswer, strangeAnswer, unreachable } from "./exchange.ts";
import { HubError } from "./hub-error.ts";

export interface ClientOptions {
  /** It may have a path, for a hub behind a proxy. */
  readonly url: string;
  readonly token: string;
  /** How long the hub may say nothing before a call fails as `unreachable`. By default, 30 s. */
  readonly timeoutMs?: number | undefined;
}

/** Every method rejects with a `HubError`, and none retries. */
export interface Client extends Methods {
  /**
   * The names of the collections that changed, for the owner. The first item names them all, so a reader that loads on
   * each item misses nothing. It ends when the signal aborts, and throws when the hub is lost.
   */
  readonly changes: (signal?: AbortSignal) => AsyncGenerator<ReadonlyArray<string>, void>;
  /** Has a hub of `runwarden up` read its config file again. It names the settings that wait for a restart. */
  readonly reload: () => Promise<{ readonly needRestart: ReadonlyArray<string> }>;
}

const hubAt = (address: string, token: string): HubAccess => {
  const url = URL.parse(address.trim());
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new HubError("invalid", `The hub's URL must start with http:// or https://, but is "${address}".`);
  }
  if (!/^[!-~]+$/.test(token.trim())) {
    throw new HubError("unauthorized", "The token is empty, or holds a space or another character that no token has.");
  }
  return { url, token: token.trim() };
};

const requestFor = (route: Route, input: object): Pick<Exchange, "method" | "path" | "body"> => {
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  let path: string = route.path;
  for (const name of pathFields(route)) {
    const value = String(fields.get(name) ?? "");
    // In a path these would name another route.
    if (/^\.{0,2}$/.test(value)) throw new HubError("invalid", `${name} cannot be "${value}".`);
    path = path.replace(`:${name}`, encodeURIComponent(value));
    fields.delete(name);
  }
  const { method } = route;
  if (hasBody(route)) return { method, path, body: JSON.stringify(Object.fromEntries(fields)) };
  return { method, path: fields.size === 0 ? path : `${path}?${new URLSearchParams([...fields])}` };
};

async function* changes(hub: HubAccess, signal: AbortSignal | undefined): AsyncGenerator<ReadonlyArray<string>, void> {
  try {
    const response = await open(hub, { method: "GET", path: changesPath, silenceMs: 3 * keepAliveMs, signal });
    if (!response.headers["content-type"]?.startsWith("text/event-stream")) {
      await readAnswer(response);
      throw strangeAnswer(response);
    }
    let unfinished = "";
    for await (const text of response) {
      const lines = `${unfinished}${text}`.split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length)).collections;
    }
    throw new Error("it closed the stream of changes");
  } catch (error) {
    if (!signal?.aborted) throw unreachable(hub, error);
  }
}

/** A client of the hub at `url`. It connects on each call, and throws a `HubError` now if `url` or `token` is malformed. */
export const makeClient = ({ url, token, timeoutMs = 30_000 }: ClientOptions): Client => {
  const hub = hubAt(url, token);
  const call = async (request: Pick<Exchange, "method" | "path" | "body">): Promise<unknown> => {
    try {
      return await readAnswer(await open(hub, { ...request, silenceMs: timeoutMs }));
    } catch (error) {
      throw unreachable(hub, error);
    }
  };
  const methods = forEachOperation<Methods>(
    (operation) =>
      async (input: object = {}) =>
        call(requestFor(routes[operation], Array.isArray(input) ? { events: input } : input)),
  );
  const reload: Client["reload"] = async () => {
    const { needRestart } = Object(await call({ method: "POST", path: reloadPath }));
    return { needRestart };
  };
  return { ...methods, reload, changes: (signal) => changes(hub, signal) };
};
