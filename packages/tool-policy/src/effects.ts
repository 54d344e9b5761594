import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";

/** Whether an agent may call a tool, and if not, why. */
export const toolVerdict = (...args: Parameters<typeof Plain.toolVerdict>): Effect.Effect<Plain.ToolVerdict> =>
  Effect.sync(() => Plain.toolVerdict(...args));

/** The names to show an agent, including those that lack only consent. */
export const listedTools = (...args: Parameters<typeof Plain.listedTools>): Effect.Effect<ReadonlyArray<string>> =>
  Effect.sync(() => Plain.listedTools(...args));

/** Advice on an agent's tools: unknown names, missing companions, and gaps against its role. */
export const lintTools = (
  ...args: Parameters<typeof Plain.lintTools>
): Effect.Effect<ReadonlyArray<Plain.ToolFinding>> => Effect.sync(() => Plain.lintTools(...args));

/** Equal for two consents that mean the same. Null unless it names one repository. */
export const consentKey = (...args: Parameters<typeof Plain.consentKey>): Effect.Effect<string | null> =>
  Effect.sync(() => Plain.consentKey(...args));
