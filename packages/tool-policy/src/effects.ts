import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";

export const toolVerdict = (...args: Parameters<typeof Plain.toolVerdict>): Effect.Effect<Plain.ToolVerdict> =>
  Effect.sync(() => Plain.toolVerdict(...args));

export const listedTools = (...args: Parameters<typeof Plain.listedTools>): Effect.Effect<ReadonlyArray<string>> =>
  Effect.sync(() => Plain.listedTools(...args));

export const lintTools = (
  ...args: Parameters<typeof Plain.lintTools>
): Effect.Effect<ReadonlyArray<Plain.ToolFinding>> => Effect.sync(() => Plain.lintTools(...args));

export const consentKey = (...args: Parameters<typeof Plain.consentKey>): Effect.Effect<string | null> =>
  Effect.sync(() => Plain.consentKey(...args));
