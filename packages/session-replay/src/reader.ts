import type { Fields } from "@runwarden/engine-protocols/driving";
import type { UnstampedRunEvent } from "@runwarden/run-health/plain";

/**
 * What a line says, at its own time. `prompt` begins a turn, and one that is still open ended with its last event.
 * `end` is an ending that the log records, so the silence before it counts.
 */
export type Step = UnstampedRunEvent | { readonly type: "prompt" } | { readonly type: "end" };

/** Reads the lines of one file, in the order of their times. It ignores a line that it does not know. */
export interface Reader {
  readonly read: (line: Fields) => ReadonlyArray<Step>;
  /** Whether a tool call could now be waiting for an approval, which no log shows. True unless the log rules it out. */
  readonly mayAsk: () => boolean;
}
