export { Failure } from "./failures.ts";
export * from "./ports/issue-tracker.ts";
export * from "./ports/runners.ts";
export * from "./ports/store.ts";
export { owner, type Principal } from "./principal.ts";
export * from "./store/collections.ts";
