import type { Engine } from "@runwarden/runner-core";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { acpEngine } from "./acp/engine.ts";
import { claudeEngine } from "./claude/engine.ts";
import { codexEngine } from "./codex/engine.ts";
import { commandEngine } from "./command.ts";

export type EngineFactory = (config: AgentConfig, launcher: Launcher) => Engine;

export const engineFactories: Partial<Record<AgentConfig["engine"], EngineFactory>> = {
  command: commandEngine,
  codex: codexEngine,
  claude: claudeEngine,
  acp: acpEngine,
};
