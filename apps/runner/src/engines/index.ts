import type { Engine } from "@runwarden/runner-core";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";

export type EngineFactory = (config: AgentConfig, launcher: Launcher) => Engine;

export const engineFactories: Partial<Record<AgentConfig["engine"], EngineFactory>> = {};
