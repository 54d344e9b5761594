/** Who this home is to a hub: its owner's token, and its runner's name and token. */
import { hostname } from "node:os";
import { join } from "node:path";
import { readLine, remembered } from "./home.ts";

export const ownerTokenFile = (home: string): string => join(home, "owner.token");

/** For the home's own hub. */
export const runnerTokenFile = (home: string, runner: string): string => join(home, "runner-tokens", runner);

export const runnerNameFile = (home: string): string => join(home, "runner-name");

const newToken = (): string => `rw_${Buffer.from(crypto.getRandomValues(new Uint8Array(24))).toString("hex")}`;

/** The length matters: a hub would adopt the first letters of a token that was cut short, and anyone could guess them. */
export const looksLikeToken = (text: string): boolean => /^[!-~]{20,1000}$/.test(text);

const soundToken = (file: string, text: string): string => {
  if (looksLikeToken(text)) return text;
  throw new Error(
    `${file} is damaged: it should hold one token and nothing else. Delete it and restart the hub, which makes a new one.`,
  );
};

/** Undefined when the file is absent or empty. */
export const readToken = (file: string): string | undefined => {
  const text = readLine(file);
  return text && soundToken(file, text);
};

export const readOrMakeToken = (file: string): string => soundToken(file, remembered(file, newToken));

export const nameFromHost = (host: string): string =>
  host
    .replace(/\.local$/, "")
    .replace(/[^\w.-]+/g, "-")
    .replace(/^[^A-Za-z0-9]+/, "")
    .slice(0, 64) || "local";

/** Remembered, because a laptop's host name changes with its network, and agents are bound to the runner's. */
export const runnerName = (home: string): string => {
  const file = runnerNameFile(home);
  const name = remembered(file, () => nameFromHost(hostname()));
  if (/^[A-Za-z0-9][\w.-]{0,63}$/.test(name)) return name;
  throw new Error(`${file} is damaged. Write this machine's runner name in it, or delete it to use the host's name.`);
};
