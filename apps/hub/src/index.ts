export type { Engine } from "@runwarden/runner-core";
export { createWarden, type Warden } from "./create-warden.ts";
export type { Task, TaskContext } from "./engines/task-engine.ts";
export { layerRoutes } from "./http/app.ts";
export { type HubOptions, layerHub } from "./hub.ts";
export type { LogEntry } from "./logging.ts";
export type { ListenOptions, WardenOptions } from "./options.ts";
export { WardenSettings } from "./settings.ts";
export { WardenError } from "./warden-error.ts";
