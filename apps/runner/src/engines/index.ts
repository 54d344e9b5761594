/** The engine behind each name in agents.json. */
import { whyNotFlags } from "@runwarden/engine-protocols/driving";
import type { Engine } from "@runwarden/runner-core";
import { type AgentConfig, whyNotFormat } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { terminalEngine } from "../terminal/terminal-session.ts";
import { acpEngine } from "./acp.ts";
import { commandEngine } from "./command.ts";
import { claudeEngine, codexEngine } from "./driven.ts";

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

/** Why an agent's command would not do as it reads, and what to do instead. Undefined when each word takes effect. */
export const whyNotCommand = (config: AgentConfig): string | undefined => {
  const { engine, pane, format, command = [] } = config;
  if (format !== undefined) return whyNotFormat(config);
  if (engine !== "codex" && engine !== "claude" && engine !== "tmux") return undefined;
  if (engine !== "tmux" && pane === undefined) return whyNotFlags(engine, command);
  if (command.length <= 1) return undefined;
  return `${command[1]} would have no effect, because you start the program in its pane yourself. Give it there.`;
};
