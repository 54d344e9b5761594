/**
 * The runner's own engines, for `createWarden({ engines })`. Each call makes the engine of one agent.
 *
 * @example
 * ```ts
 * import { codex } from "@runwarden/runner/engines";
 *
 * export const engines = { coder: codex({ dir: "/srv/shop", check: "npm test" }) };
 * ```
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Engine } from "@runwarden/runner-core";
import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";
import { AgentConfig, whyNotCheck } from "./agent-config.ts";
import { engineFor } from "./configured-agents.ts";
import { whyNotCommand } from "./engines/index.ts";
import { makeLauncher } from "./launch.ts";
import { causeOf } from "./thrown.ts";

export interface EngineOptions {
  /** The work folder. By default, the current one. */
  readonly dir?: string | undefined;
  /** The program and its arguments. */
  readonly command?: ReadonlyArray<string> | undefined;
  /** Added to this process's variables, of which an engine gets what it would from a runner. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** A shell command line that exits with 0 when the work is done. */
  readonly check?: string | undefined;
  readonly checkTries?: number | undefined;
  readonly checkBudgetMs?: number | undefined;
  /** A folder of this agent's alone. With one, a host that has crashed finds the processes that it left behind. */
  readonly stateDir?: string | undefined;
}

export interface ProgramOptions extends EngineOptions {
  readonly command: ReadonlyArray<string>;
}

export interface CommandOptions extends ProgramOptions {
  /** The engine whose JSON stream the program prints. */
  readonly format?: "claude" | "codex" | undefined;
}

const decodeOptions = Schema.decodeUnknownSync(
  Schema.Struct({
    ...Struct.pick(AgentConfig.fields, ["command", "format", "env", "check", "checkTries", "checkBudgetMs"]),
    dir: Schema.optional(Schema.NonEmptyString),
    stateDir: Schema.optional(Schema.NonEmptyString),
  }),
  { onExcessProperty: "error" },
);

let scratch: string | undefined;

const temporaryStateDir = (): string => {
  if (scratch === undefined) {
    const made = mkdtempSync(join(tmpdir(), "runwarden-engines-"));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
    scratch = made;
  }
  return mkdtempSync(join(scratch, "agent-"));
};

const whyNot = (config: AgentConfig): string | undefined => {
  const { engine, command, format } = config;
  if (format !== undefined && engine !== "command") return "format is only for command().";
  if (!command?.[0] && (engine === "command" || engine === "acp"))
    return "It needs command: a program and its arguments.";
  return whyNotCommand(config) ?? whyNotCheck(config);
};

const make = (engine: AgentConfig["engine"], options: EngineOptions): Engine => {
  try {
    const { stateDir, dir = ".", ...settings } = decodeOptions(options);
    const config = { ...settings, name: engine, engine, dir: resolve(dir) };
    const why = whyNot(config);
    if (why !== undefined) throw new Error(why);
    const home = stateDir === undefined ? temporaryStateDir() : resolve(stateDir);
    return engineFor(config, makeLauncher({ home, env: process.env }));
  } catch (cause) {
    throw new TypeError(`Could not make the engine ${engine}(): ${causeOf(cause)}`, { cause });
  }
};

/** Codex, driven through `codex app-server`. */
export const codex = (options: EngineOptions = {}): Engine => make("codex", options);

/** Claude Code, driven through its stream-json. */
export const claude = (options: EngineOptions = {}): Engine => make("claude", options);

/** Any agent that speaks the Agent Client Protocol, such as `["opencode", "acp"]`. */
export const acp = (options: ProgramOptions): Engine => make("acp", options);

/** A program that is started once for each run. */
export const command = (options: CommandOptions): Engine => make("command", options);
