/**
 * Requests that leave this machine: to GitHub, and to webhooks. Node's own `fetch` ignores HTTPS_PROXY, and the switch
 * that changes that applies to the whole process, a host's requests and the hub's loopback traffic included.
 */
import type { Dispatcher, Response as ProxiedResponse } from "undici";

export interface OutboundRequest {
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly signal?: AbortSignal;
}

export type OutboundResponse = Response | ProxiedResponse;

/** The proxy could not be used, so no byte of the request was sent. The message holds no address and no password. */
export class ProxyError extends Error {
  override readonly name = "ProxyError";
}

const isLoopback = ({ hostname }: URL): boolean => /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost\.?)$/.test(hostname);

/** As in curl, the lower-case name wins. An empty one counts as unset. */
const variable = (name: string): string | undefined =>
  process.env[name.toLowerCase()]?.trim() || process.env[name]?.trim() || undefined;

/** An address with no scheme is HTTP. */
const proxyIn = (name: "HTTP_PROXY" | "HTTPS_PROXY"): string | undefined => {
  const given = variable(name);
  if (!given) return undefined;
  const url = URL.parse(given.includes("://") ? given : `http://${given}`);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url.href;
  throw new ProxyError(`${name} must be an http or https address, such as http://proxy.example:3128`);
};

const proxyFor = ({ protocol }: URL): string | undefined =>
  protocol === "https:" ? (proxyIn("HTTPS_PROXY") ?? proxyIn("HTTP_PROXY")) : proxyIn("HTTP_PROXY");

/** By route, so that connections are used again. */
const dispatchers = new Map<string, Dispatcher>();

/** undici tells a refused tunnel from an aborted request by its words alone. */
const tunnelFailure = (error: unknown): ProxyError | undefined => {
  if (!(error instanceof Error)) return undefined;
  const status = /^Proxy response \((\d+)\)/.exec(error.message)?.[1];
  if (status) return new ProxyError(`the proxy answered ${status}`);
  if ("code" in error && String(error.code).startsWith("UND_ERR_PRX"))
    return new ProxyError("the proxy gave no tunnel");
  return tunnelFailure(error.cause);
};

/**
 * `fetch` through the proxy that HTTPS_PROXY or HTTP_PROXY names, unless the host is loopback or in NO_PROXY. It follows
 * no redirect.
 *
 * @example
 * const response = await outboundFetch(new URL("https://ntfy.sh"), { method: "POST", body });
 */
export const outboundFetch = async (url: URL, request: OutboundRequest): Promise<OutboundResponse> => {
  const init = { ...request, redirect: "manual" } as const;
  if (!variable("HTTP_PROXY") && !variable("HTTPS_PROXY")) return fetch(url, init);

  // Also for a direct request, which NODE_USE_ENV_PROXY would make the global `fetch` send to the proxy.
  // It is CommonJS, so once it is bundled it has no named exports.
  const { default: undici } = await import("undici");
  const proxy = (isLoopback(url) ? undefined : proxyFor(url)) ?? "";
  const route = { httpProxy: proxy, httpsProxy: proxy, noProxy: variable("NO_PROXY") ?? "" };
  const key = JSON.stringify(route);
  const dispatcher = dispatchers.get(key) ?? new undici.EnvHttpProxyAgent(route);
  dispatchers.set(key, dispatcher);
  try {
    return await undici.fetch(url, { ...init, dispatcher });
  } catch (error) {
    throw tunnelFailure(error) ?? error;
  }
};
