/** Which hub a command talks to, and with which token. A stored token goes only to the hub that it is for. */
import { type Client, makeClient } from "@runwarden/client";
import type { Methods } from "@runwarden/protocol";
import type { Context } from "../command-line/command.ts";
import { misuse, noHub } from "../command-line/failure.ts";
import { ownerTokenFile, readToken } from "../home/identity.ts";
import { isLive, readRecord } from "../home/records.ts";

export interface HubAddress {
  readonly url: string;
  readonly token: string;
}

/** The form in which addresses are compared and stored. `what` names the setting, for the error. */
export const hubUrl = (text: string, what: string): string => {
  const url = URL.parse(text.includes("://") ? text.trim().replace(/^ws/, "http") : `http://${text.trim()}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw misuse(`${what} must be an http or https address with no password in it, such as http://127.0.0.1:7717.`);
  return url.origin + url.pathname.replace(/\/+$/, "");
};

export const isOwnHub = (home: string, url: string): boolean => {
  const own = readRecord(home, "hub")?.url;
  return own === url || own === url.replace("//localhost:", "//127.0.0.1:");
};

/** The address of another hub than this home's, when commands are meant for one. */
export const remoteHub = ({ home, env }: Context): string | undefined => {
  if (!env.RUNWARDEN_URL?.trim()) {
    const runner = readRecord(home, "runner");
    return runner?.token && !isLive(readRecord(home, "hub")) ? runner.hubs[0] : undefined;
  }
  const url = hubUrl(env.RUNWARDEN_URL, "RUNWARDEN_URL");
  return isOwnHub(home, url) ? undefined : url;
};

/** Once the hub's process is gone its port may be anyone's, so nothing is sent there. */
export const ownHub = ({ home, command }: Context, given?: string): HubAddress => {
  const hub = readRecord(home, "hub");
  if (!hub || !isLive(hub)) throw noHub(`No hub is running from ${home}. Start one: ${command} up`);
  const token = given ?? readToken(ownerTokenFile(home));
  if (!token) throw new Error(`${ownerTokenFile(home)} is missing or empty. Restart the hub to make a new token.`);
  return { url: hub.url, token };
};

export const findHub = (context: Context): HubAddress => {
  const given = context.env.RUNWARDEN_TOKEN?.trim() || undefined;
  const url = remoteHub(context);
  if (url === undefined) return ownHub(context, given);
  const runner = readRecord(context.home, "runner");
  const token = given ?? (runner?.hubs.includes(url) ? runner.token : null);
  if (token) return { url, token };
  throw new Error(
    `${url} is not this home's hub, so it needs RUNWARDEN_TOKEN. On the hub's machine: ${context.command} token create owner NAME`,
  );
};

/** What to do when a hub refused the token that this home holds for it. Undefined if the token came from elsewhere. */
export const storedTokenFix = (context: Context): string | undefined => {
  const { home, env } = context;
  if (env.RUNWARDEN_TOKEN?.trim() || remoteHub(context) !== undefined || !isLive(readRecord(home, "hub"))) return;
  return `This home's token is in ${ownerTokenFile(home)}. Delete that file and restart the hub, which makes a new one.`;
};

/** Call it again after a failure: a hub that restarted may have another port. */
export const connect = (context: Context, timeoutMs = 15_000): Client => makeClient({ ...findHub(context), timeoutMs });

/** It holds a token of its own that works once, in the fragment, which a browser never sends to any server. */
export const signInLink = async (url: string, hub: Methods): Promise<string> => {
  const { token } = await hub.createToken({ kind: "owner", name: "sign-in-link", signIn: true });
  return `${url}/#sign-in=${token}`;
};
