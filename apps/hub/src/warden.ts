/** What `createWarden` gives a host. */

import type { Methods, Output, ToolListing } from "@runwarden/protocol";
import type { Changed, Failure } from "@runwarden/supervisor";
import * as Predicate from "effect/Predicate";
import { invalid } from "./decode.ts";
import type { HostEngine } from "./engines/host-engine.ts";
import type { TrackOptions, Work } from "./engines/tracker.ts";
import type { ListenOptions } from "./http/listener.ts";
import type { Reconfigured } from "./reconfigure.ts";
import type { WardenSettings } from "./settings.ts";

/** What a warden rejects with. After `unavailable` a write may still have been stored; after any other code, not. */
export class WardenError extends Error {
  override readonly name = "WardenError";
  readonly code: Failure["code"];

  constructor({ code, message }: Pick<Failure, "code" | "message">) {
    super(message);
    this.code = code;
  }
}

/** A tool as any agent framework takes one. */
export interface AgentTool extends ToolListing {
  /** Goes through the gate each time. A refusal rejects, with a message that is meant for the model. */
  readonly handler: (input?: unknown) => Promise<Readonly<Record<string, unknown>>>;
}

/** Its operations act as the owner. Every method rejects with a `WardenError`. */
export interface Warden extends Methods, AsyncDisposable {
  /**
   * Runs `work` as one run, in the caller's own context, and gives its value or throws its error.
   *
   * @example
   * ```ts
   * await warden.track({ agent: "chat", title, streams: true }, async (run) => {
   *   for await (const message of query({ prompt })) run.observe("claude", message);
   * });
   * ```
   */
  readonly track: <A>(options: TrackOptions, work: Work<A>) => Promise<A>;
  /** Adds an agent as the option `engines` does. It replaces an engine of that name, once that has ended its run. */
  readonly addEngine: (name: string, engine: HostEngine) => Promise<void>;
  /** The same operations with an agent's rights: itself and its own subordinates. */
  readonly as: (agent: string) => Methods;
  /** The tools that the agent has now, for any framework. Ask again to see a later grant. */
  readonly tools: (agent: string) => Promise<Array<AgentTool>>;
  /** Tells of stored changes, by any hub, until the function that it returns is called. Time passing is not one. */
  readonly subscribe: (listener: (changed: ReadonlyArray<Changed>) => unknown) => () => void;
  /** The run's card once it has ended, however it ended. It rejects if there is no such run, or the warden closes. */
  readonly untilEnded: (run: string) => Promise<Output<"getRun">["card"]>;
  /** The HTTP API and MCP, for a server of your own. It wants a token, and checks Host and Origin. */
  readonly handler: (request: Request) => Promise<Response>;
  /** Serves the HTTP API and the runners' relay on one port. */
  readonly listen: (options: ListenOptions) => Promise<{ readonly url: string }>;
  /** Where it listens, if it does. */
  readonly url: string | undefined;
  /** Accepts a token that you made. Only its hash is stored. */
  readonly adoptToken: (token: string, kind: "owner" | "runner", name: string) => Promise<void>;
  /** Replaces all the settings, and stops nothing. What is left out returns to its default. */
  readonly reconfigure: (settings: WardenSettings) => Promise<Reconfigured>;
  /** Sweeps now, beside the sweeps that it does by itself. */
  readonly sweep: () => Promise<void>;
  /** Lets calls under way finish, stops its engines, stores how their runs ended, and closes the rest. Safe to repeat. */
  readonly close: () => Promise<void>;
}

export const agentTools = async (asAgent: Methods): Promise<Array<AgentTool>> =>
  (await asAgent.listTools()).map((listing) => ({
    ...listing,
    handler: async (input = {}) => {
      if (Predicate.isObject(input)) return asAgent.callTool({ tool: listing.name, input });
      throw new WardenError(invalid(`Invalid input for ${listing.name}: Expected an object`));
    },
  }));

/** No change tells of a warden's closing. */
const lookEveryMs = 1_000;

export const untilEnded = async (
  warden: Pick<Warden, "getRun" | "subscribe">,
  run: string,
): ReturnType<Warden["untilEnded"]> => {
  let wake = (): void => {};
  const timer = setInterval(() => wake(), lookEveryMs);
  const unsubscribe = warden.subscribe((changed) => {
    if (changed.some(({ collection, key = run }) => collection === "runs" && key === run)) wake();
  });
  try {
    for (;;) {
      // Made before the look, so that an ending in between is not missed.
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const { card } = await warden.getRun({ run });
      if (card.health === "ended") return card;
      await woken;
    }
  } finally {
    clearInterval(timer);
    unsubscribe();
  }
};
