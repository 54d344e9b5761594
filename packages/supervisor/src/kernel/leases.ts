import * as Effect from "effect/Effect";
import type { Runner } from "../ports/documents.ts";
import type { Reader, Step, Tx } from "./transaction.ts";

/** A lease lasts this many of its renewals. */
export const missesAllowed = 3;

/** A hub renews its lease every few seconds, which must not fail the transactions that have looked at it. */
export const isHubLive = (read: Reader | Tx, id: string): Step<boolean> => {
  if (id === read.hub.id) return Effect.succeed(true);
  const lease = ("unchecked" in read ? read.unchecked : read).get("hubs", id);
  return Effect.map(lease, (found) => found !== undefined && found.until > read.now);
};

/** A round trip vouches for the runner, and the hub that saw it is still there. */
export const isRunnerLive = (read: Reader, runner: Runner | undefined): Step<boolean> =>
  runner?.lease && runner.lease.until > read.now ? isHubLive(read, runner.lease.hub) : Effect.succeed(false);
