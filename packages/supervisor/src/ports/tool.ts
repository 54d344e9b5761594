import type { Output, ToolListing } from "@runwarden/protocol";
import type { CatalogueTool } from "@runwarden/tool-policy/plain";
import type * as Effect from "effect/Effect";
import type { Agent } from "./documents.ts";
import type { Failure } from "./failures.ts";
import type { StoreError } from "./store.ts";

/** A call whose input has been checked. */
export interface ToolCall<Needs> {
  /** For a write: what it writes to. */
  readonly repository: Effect.Effect<string | undefined, Failure | StoreError, Needs>;
  readonly run: (refusal: string | undefined) => Effect.Effect<Output<"callTool">, Failure | StoreError, Needs>;
}

/** A tool as the gate lists and calls it. `Needs` is what it takes from the hub: a host's own takes nothing. */
export interface CallableTool<Needs = never> {
  readonly name: string;
  /** A host's tool brings its own catalogue entry. */
  readonly entry?: CatalogueTool;
  readonly listing: () => ToolListing;
  readonly handlesMissingConsent: boolean;
  readonly prepare: (caller: Agent, input: unknown) => Effect.Effect<ToolCall<Needs>, Failure>;
}
