/**
 * A hub in your own process: `createWarden` for promises, and `layerHub` for Effect.
 *
 * @example
 * const warden = await createWarden({ db: "warden.db", engines: { coder: async (objective) => `Did ${objective}` } });
 * const { run } = await warden.delegate({ agent: "coder", text: "fix the flaky test" });
 */
export type { Engine, EngineEvent } from "@runwarden/runner-core";
export { type HostTool, leadInstructions, type Notification } from "@runwarden/supervisor";
export { createWarden } from "./create-warden.ts";
export type { CheckFunction, HostEngine } from "./engines/host-engine.ts";
export type { Reply, RunHandle } from "./engines/run-handle.ts";
export type { Task, TaskContext } from "./engines/task-engine.ts";
export type { TrackOptions } from "./engines/tracker.ts";
export type { ListenOptions } from "./http/listener.ts";
export { layerRoutes } from "./http/on-demand.ts";
export { type HubOptions, layerHub } from "./hub.ts";
export type { LogEntry } from "./logging.ts";
export { NotifyTarget } from "./notify/options.ts";
export type { WardenOptions } from "./options.ts";
export type { Reconfigured } from "./reconfigure.ts";
export { WardenSettings } from "./settings.ts";
export { type AgentTool, type Warden, WardenError } from "./warden.ts";
