/** Which program each agent runs, and where. It lives on the runner's machine, so a hub can never choose either. */
import { join } from "node:path";
import { Name } from "@runwarden/protocol/internal";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { withFileLock } from "./file-lock.ts";
import { readTextIfPresent, replaceJson } from "./json-file.ts";
import { causeOf } from "./thrown.ts";

export const engineNames = ["codex", "claude", "acp", "command", "pty", "tmux"] as const;

export const AgentConfig = Schema.Struct({
  name: Name,
  engine: Schema.Literals(engineNames),
  dir: Schema.NonEmptyString,
  /** The program and its arguments. */
  command: Schema.optional(Schema.Array(Schema.String)),
  /** The engine whose JSON stream a `command` prints. */
  format: Schema.optional(Schema.Literals(["claude", "codex"])),
  pane: Schema.optional(Schema.String),
  tmuxSocket: Schema.optional(Schema.String),
  /** What the pane ran when it was registered. */
  paneProgram: Schema.optional(Schema.String),
  /** Which tmux server the pane's id belongs to: a new server hands out the same ids again. */
  tmuxServer: Schema.optional(Schema.String),
  env: Schema.optional(Schema.Record(Schema.String, Schema.String)),
  /** A shell command line that exits with 0 when the work is done. */
  check: Schema.optional(Schema.String),
  /** How many times a failure of the check goes back to the agent. */
  checkTries: Schema.optional(Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 10 }))),
  checkBudgetMs: Schema.optional(Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 24 * 3_600_000 }))),
  /** The worktree that was made for the agent. `dir` lies in it. */
  worktree: Schema.optional(
    Schema.Struct({ repository: Schema.NonEmptyString, path: Schema.NonEmptyString, branch: Schema.NonEmptyString }),
  ),
});
export type AgentConfig = typeof AgentConfig.Type;

/** Whether a person starts the agent's program, and may type in it. */
export const isInTerminal = ({ engine, pane }: AgentConfig): boolean =>
  engine === "pty" || engine === "tmux" || pane !== undefined;

/** Why an agent's check would not do as it reads. Undefined when it would, or when there is none. */
export const whyNotCheck = (config: AgentConfig): string | undefined => {
  const { check, checkTries, checkBudgetMs, engine } = config;
  if (check === undefined) {
    return (checkTries ?? checkBudgetMs) === undefined ? undefined : "Tries and a budget need a check. Give one too.";
  }
  if (check.trim() === "") return "A blank check would pass any work. Give a command line, such as: npm test";
  if (isInTerminal(config)) return "A check is not run for a terminal that a person types in.";
  if (engine === "command" && checkTries) return "A command runs once, so a failed check cannot go back to it.";
  return undefined;
};

/** Why an agent's format would have no effect. Undefined when it has one, or when there is none. */
export const whyNotFormat = ({ engine, format }: AgentConfig): string | undefined =>
  format === undefined || engine === "command" ? undefined : "A format is read only for the engine command.";

export class AgentConfigError extends Data.TaggedError("AgentConfigError")<{ readonly message: string }> {}

const AgentsFile = Schema.Struct({ agents: Schema.Array(AgentConfig) });
const decodeFile = Schema.decodeUnknownSync(AgentsFile, { onExcessProperty: "error" });
const encodeFile = Schema.encodeSync(AgentsFile);

export const agentsPath = (home: string): string => join(home, "agents.json");

const assertSettings = (agent: AgentConfig): void => {
  const why = whyNotCheck(agent);
  if (why) throw new Error(`the check of ${agent.name} is refused (${why})`);
  const whyNot = whyNotFormat(agent);
  if (whyNot) throw new Error(`the format of ${agent.name} is refused (${whyNot})`);
};

const load = (home: string): ReadonlyArray<AgentConfig> => {
  const text = readTextIfPresent(agentsPath(home))?.trim();
  if (!text) return [];
  const { agents } = decodeFile(JSON.parse(text));
  const names = new Set<string>();
  for (const agent of agents) {
    const { name } = agent;
    assertSettings(agent);
    if (names.has(name)) throw new Error(`the agent ${name} is listed twice`);
    names.add(name);
  }
  return agents;
};

const attempt = <A>(verb: string, home: string, work: () => A): Effect.Effect<A, AgentConfigError> =>
  Effect.try({
    try: work,
    catch: (cause) =>
      new AgentConfigError({
        message: `Could not ${verb} ${agentsPath(home)}: ${causeOf(cause)}. Correct that file, or move it away and add its agents again.`,
      }),
  });

/** Returns whether the file listed `name`. */
const rewrite = (home: string, name: string, next?: AgentConfig): Effect.Effect<boolean, AgentConfigError> =>
  attempt("change", home, () =>
    withFileLock(join(home, "agents.lock"), () => {
      if (next) assertSettings(next);
      const before = load(home);
      const others = before.filter((agent) => agent.name !== name);
      replaceJson(agentsPath(home), encodeFile({ agents: next ? [...others, next] : others }));
      return others.length < before.length;
    }),
  );

/** No file means no agents. */
export const readAgents = (home: string): Effect.Effect<ReadonlyArray<AgentConfig>, AgentConfigError> =>
  attempt("read", home, () => load(home));

/** Replaces an agent of the same name. A file that cannot be read is left as it is. */
export const addAgent = (home: string, config: AgentConfig): Effect.Effect<void, AgentConfigError> =>
  Effect.asVoid(rewrite(home, config.name, config));

/** False when there was no such agent. */
export const removeAgent = (home: string, name: string): Effect.Effect<boolean, AgentConfigError> =>
  rewrite(home, name);
