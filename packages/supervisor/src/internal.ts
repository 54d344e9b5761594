/** What our other packages need of this one, beyond its public entries. It may change in any version. */
export { usageTotals } from "./agents/usage.ts";
export { brief, decoder } from "./kernel/decode.ts";
export { defaultSettings, defaultTimings, heartbeatEveryMs } from "./kernel/settings.ts";
export { fail } from "./ports/failures.ts";
export { hostTools } from "./tools/host-tools.ts";
