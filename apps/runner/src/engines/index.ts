import type { Engine } from "@runwarden/runner-core";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { terminalEngine } from "../terminal/terminal-engine.ts";
import { acpEngine } from "./acp/engine.ts";
import { claudeEngine } from "./claude/engine.ts";
import { codexEngine } from "./codex/engine.ts";
import { commandEngine } from "./command.ts";

type EngineFactory = (config: AgentConfig, launcher: Launcher) => Engine;

/** With a pane, it is a person who runs the engine, so the runner starts none. */
const unlessInPane =
  (factory: EngineFactory): EngineFactory =>
  (config, launcher) =>
    (config.pane === undefined ? factory : terminalEngine)(config, launcher);

export const engineFactories: Readonly<Record<AgentConfig["engine"], EngineFactory>> = {
  command: commandEngine,
  codex: unlessInPane(codexEngine),
  claude: unlessInPane(claudeEngine),
  acp: acpEngine,
  pty: terminalEngine,
  tmux: terminalEngine,
};
