/**
 * The hub's use cases as the `Supervisor` service, and the ports that a host provides to it.
 *
 * @example
 * Supervisor.use((supervisor) => supervisor.call("getRun", owner, { run })).pipe(
 *   Effect.catchTag("NotFound", () => Effect.succeed(undefined)),
 * );
 */

export type { Hosted, HostedEvent, HostedOrders } from "./admin/hosted.ts";
export { Settings, type SupervisorSettings, type Timings } from "./kernel/settings.ts";
export { Alarm } from "./ports/alarm.ts";
export * from "./ports/collections.ts";
export { type Failure, Forbidden, Invalid, NotFound, Refused, Unauthorized, Unavailable } from "./ports/failures.ts";
export * from "./ports/issue-tracker.ts";
export * from "./ports/notifier.ts";
export { owner, type Principal } from "./ports/principal.ts";
export * from "./ports/runners.ts";
export { Secrets } from "./ports/secrets.ts";
export * from "./ports/store.ts";
export { Supervisor } from "./supervisor.ts";
export type { HostTool } from "./tools/host-tools.ts";
export { leadInstructions } from "./tools/lead-instructions.ts";
