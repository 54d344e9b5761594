export { Failure } from "./failures.ts";
export * from "./ports/issue-tracker.ts";
export * from "./ports/runners.ts";
export { Secrets } from "./ports/secrets.ts";
export * from "./ports/store.ts";
export { owner, type Principal } from "./principal.ts";
export { defaultSettings, defaultTimings, Settings, type SupervisorSettings, type Timings } from "./settings.ts";
export * from "./store/collections.ts";
export { Supervisor } from "./supervisor.ts";
