/** The runner's end of the relay: dials out, to each of its hubs in turn. */
import type { IncomingMessage } from "node:http";
import type { HubFrame, RunnerFrame } from "@runwarden/protocol";
import { DialFailed, type Link } from "@runwarden/runner-core";
import { cleanText } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import type { WebSocket } from "ws";
import { decodeHubFrame, relayPath } from "./codec.ts";
import { channelOf, hangUp, RelaySocket, socketOptions } from "./socket-channel.ts";

export interface RelayLinkOptions {
  /** Each hub's address, such as `https://hub.example`. They share one database, so any of them will do. */
  readonly hubs: ReadonlyArray<string>;
  readonly token: string;
}

export interface RelayLink extends Link {
  /** The HTTP address, without a final slash, of the hub that answered last. */
  readonly hub: () => string | undefined;
}

const handshakeTimeout = 5_000;
const explanationCharacters = 300;
/** Far more than is shown, so that a secret which begins in what is shown is read whole, and masked. */
const explanationReadCharacters = 16_000;

const addressOf = (hub: string): string | undefined => {
  const typed = hub.trim().replace(/^ws(s?):\/\//i, "http$1://");
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  return url.origin + url.pathname.replace(/\/+$/, "").replace(/\/v1\/relay$/, "");
};

const explanationIn = async (response: IncomingMessage): Promise<string> => {
  let body = "";
  for await (const text of response.setEncoding("utf8")) {
    body += text;
    if (body.length >= explanationReadCharacters) break;
  }
  return cleanText(body, explanationCharacters);
};

const fatal = (message: string): DialFailed => new DialFailed({ message, fatal: true });

/**
 * A Link that dials each hub in turn. A token refused before any hub has taken it is a mistake to report. Later, a hub
 * may only be starting over.
 *
 * @example
 * ```ts
 * const link = makeRelayLink({ hubs: ["https://a.example", "https://b.example"], token });
 * ```
 */
export const makeRelayLink = ({ hubs, token }: RelayLinkOptions): RelayLink => {
  let dials = 0;
  let answered: string | undefined;

  /** Listens from the socket's first moment, and holds its frames back until the channel is ready for them. */
  const open = (hub: string): { readonly socket: WebSocket; readonly failure: Promise<DialFailed | undefined> } => {
    const headers = { authorization: `Bearer ${token.trim()}` };
    const socket = new RelaySocket(hub + relayPath, { ...socketOptions, headers, handshakeTimeout });
    const failure = new Promise<DialFailed | undefined>((resolve) => {
      socket.once("open", () => {
        socket.pause();
        resolve(undefined);
      });
      socket.on("error", (error) => {
        const cause = error.message || ("code" in error ? error.code : error.name);
        resolve(new DialFailed({ message: `could not reach ${hub}: ${cause}` }));
      });
      socket.once("unexpected-response", async (_, response) => {
        const why = await explanationIn(response).catch(() => "");
        const unauthorized = response.statusCode === 401;
        const what = unauthorized ? "the runner's token" : "the connection";
        const message = `${hub} refused ${what} (${response.statusCode}). ${why}`.trim();
        resolve(new DialFailed({ message, fatal: unauthorized && answered === undefined }));
      });
    });
    return { socket, failure };
  };

  const dial = Effect.gen(function* () {
    const invalid = hubs.find((hub) => addressOf(hub) === undefined);
    if (invalid !== undefined) return yield* fatal(`${JSON.stringify(invalid)} is not the http or https URL of a hub.`);
    const hub = addressOf(hubs[dials++ % hubs.length] ?? "");
    if (hub === undefined) return yield* fatal("A runner needs the URL of at least one hub.");
    const { socket, failure } = yield* Effect.acquireRelease(
      Effect.try({
        try: () => open(hub),
        catch: () => fatal("The runner's token holds a character that no token has."),
      }),
      // Not awaited: a frozen hub never says goodbye, and the next one should be dialled at once.
      (opened) => Effect.sync(() => void hangUp(opened.socket)),
    );
    const failed = yield* Effect.promise(() => failure);
    if (failed) return yield* failed;
    const channel = yield* channelOf<HubFrame, RunnerFrame>(socket, decodeHubFrame);
    answered = hub;
    return channel;
  });

  return { dial, hub: () => answered };
};
