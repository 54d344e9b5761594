/** Who this home is to a hub: its owner's token, and its runner's name and token. */
import { hostname } from "node:os";
import { join } from "node:path";
import { remembered } from "./home.ts";

export const ownerTokenFile = (home: string): string => join(home, "owner.token");

/** For the home's own hub. */
export const runnerTokenFile = (home: string, runner: string): string => join(home, "runner-tokens", runner);

export const runnerNameFile = (home: string): string => join(home, "runner-name");

export const newToken = (): string => `rw_${Buffer.from(crypto.getRandomValues(new Uint8Array(24))).toString("hex")}`;

export const nameFromHost = (host: string): string =>
  host
    .replace(/\.local$/, "")
    .replace(/[^\w.-]+/g, "-")
    .replace(/^[^A-Za-z0-9]+/, "")
    .slice(0, 64) || "local";

/** Remembered, because a laptop's host name changes with its network, and agents are bound to the runner's. */
export const runnerName = (home: string): string => remembered(runnerNameFile(home), () => nameFromHost(hostname()));
