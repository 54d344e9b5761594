import * as Effect from "effect/Effect";
import type { Runner } from "../store/documents.ts";
import type { Reader, Step } from "../store/transaction.ts";

/** A lease lasts this many of its renewals. */
export const missesAllowed = 3;

export const isHubLive = (read: Reader, id: string): Step<boolean> =>
  id === read.hub.id
    ? Effect.succeed(true)
    : Effect.map(read.hub.store.get("hubs", id), (hub) => hub !== undefined && hub.document.until > read.now);

/** A round trip vouches for the runner, and the hub that saw it is still there. */
export const isRunnerLive = (read: Reader, runner: Runner | undefined): Step<boolean> =>
  runner?.lease && runner.lease.until > read.now ? isHubLive(read, runner.lease.hub) : Effect.succeed(false);
