/** The flags that `agent add` and `agent set` share, and what the hub and this machine each keep of them. */
import { resolve } from "node:path";
import type { Input } from "@runwarden/protocol";
import type { AgentConfig } from "@runwarden/runner";
import { describePane, engineNames, whyNotCheck, whyNotCommand } from "@runwarden/runner/cli";
import { json, oneOf, option, repeated, toggle, type Values, wholeNumber } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";

const engines = [...engineNames, "none"] as const;

export const agentFlags = {
  engine: option("ENGINE", `${engines.join(", ")}. With none, the agent runs by itself and needs no runner.`),
  dir: option("DIR", "Its work folder. Default: this one."),
  worktree: toggle("Give it a git worktree of that folder, on a branch of its own."),
  check: option(
    "CMD",
    "A shell command line that exits with 0 when the work is done. It runs after each run's last turn.",
  ),
  "check-tries": option("N", "How many times a failed check goes back to the agent. Default: 2."),
  "check-minutes": option("N", "How long the check may take. Default: 10."),
  format: option("FORMAT", "claude or codex. Read a command's output as that engine's JSON events."),
  pane: option("PANE", "The tmux pane that it runs in, such as %3 or SESSION:WINDOW.PANE."),
  "tmux-socket": option("PATH", "The tmux server's socket, if it is not the usual one."),
  lead: option("NAME", "The agent that supervises it."),
  "may-ask": repeated("AGENT", "A peer that it may delegate to and wait for, without leading it."),
  role: option("ROLE", "lead or coder. Grants that role's tools."),
  repo: option("OWNER/REPO", "Its repository. Default: its folder's git remote."),
  runner: option("NAME", "A runner that may run it. Default: this machine's."),
  pin: option("RUNNER", "Start it on this runner only."),
  hint: option("TIER", "The delivery tier to try first."),
  direction: option("TEXT", "Your standing note, which its lead sees."),
  "token-ceiling": option("N", "Its budget in tokens over 24 hours."),
  "spend-ceiling": option("USD", "Its budget in US dollars over 24 hours."),
  enforce: toggle("Refuse work once a ceiling is reached."),
  recover: toggle("Nudge, interrupt or restart it when it loops or stalls, and resume a run that a crash cut off."),
  "no-recover": toggle("Undo --recover."),
  json,
} as const;

type Flags = Values<typeof agentFlags>;
type Settings = Input<"putAgent">;

export const engineOf = (given: string): (typeof engines)[number] => oneOf("--engine", given, engines);

const amount = (flag: string, text: string): number => {
  if (!/^\d+(\.\d+)?$/.test(text))
    throw misuse(`${flag} takes a plain number such as 25, not ${JSON.stringify(text)}.`);
  return Number(text);
};

const budgetOf = ({ "token-ceiling": tokens, "spend-ceiling": spend, enforce }: Flags): Pick<Settings, "budget"> => {
  if (enforce && !tokens && !spend) throw misuse("--enforce needs --token-ceiling or --spend-ceiling.");
  if (!tokens && !spend) return tokens === undefined && spend === undefined ? {} : { budget: null };
  return {
    budget: {
      ...(tokens && { tokenCeiling: amount("--token-ceiling", tokens) }),
      ...(spend && { spendCeiling: amount("--spend-ceiling", spend) }),
      enforced: enforce ?? false,
    },
  };
};

const recoverOf = ({ recover, "no-recover": off }: Flags): Pick<Settings, "recover"> => {
  if (recover && off) throw misuse("Give --recover or --no-recover, not both.");
  return recover || off ? { recover: !off } : {};
};

const namesIn = (lists: ReadonlyArray<string>): Array<string> => lists.flatMap((list) => list.match(/[^\s,]+/g) ?? []);

/** A flag that is left out changes nothing, and an empty one clears. */
export const hubSettings = (agent: string, flags: Flags): Settings => ({
  agent,
  ...(flags.engine !== undefined && { engine: engineOf(flags.engine) }),
  ...(flags.role !== undefined && { role: oneOf("--role", flags.role, ["lead", "coder"]) }),
  ...(flags.runner !== undefined && { runner: flags.runner }),
  ...(flags.lead !== undefined && { lead: flags.lead || null }),
  ...(flags.pin !== undefined && { pin: flags.pin || null }),
  ...(flags.repo !== undefined && { repository: flags.repo || null }),
  ...(flags.hint !== undefined && { deliveryHint: flags.hint || null }),
  ...(flags.direction !== undefined && { direction: flags.direction || null }),
  ...(flags["may-ask"] !== undefined && { mayAsk: namesIn(flags["may-ask"]) }),
  ...recoverOf(flags),
  ...budgetOf(flags),
});

export const namesAProgram = (flags: Flags, program: ReadonlyArray<string>): boolean =>
  program.length > 0 || flags.dir !== undefined || flags.pane !== undefined;

const localFlags = ["worktree", "check", "check-tries", "check-minutes", "format"] as const;

/** The first of the other flags whose setting is kept with the program. */
export const localFlagIn = (flags: Flags): string | undefined => localFlags.find((name) => flags[name] !== undefined);

/** An empty value clears, and a check that is cleared takes its tries and its time with it. */
const withCheck = (base: AgentConfig, flags: Flags): AgentConfig => {
  const { check, "check-tries": tries, "check-minutes": minutes } = flags;
  return {
    ...base,
    ...(check === "" ? { check: undefined, checkTries: undefined, checkBudgetMs: undefined } : check && { check }),
    ...(tries !== undefined && { checkTries: tries ? wholeNumber("--check-tries", tries, 0, 10) : undefined }),
    ...(minutes !== undefined && {
      checkBudgetMs: minutes ? wholeNumber("--check-minutes", minutes, 1, 24 * 60) * 60_000 : undefined,
    }),
  };
};

/** `base` with the flags applied. Refuses an agent that could never start. */
export const localConfig = async (
  base: AgentConfig,
  flags: Flags,
  program: ReadonlyArray<string>,
): Promise<AgentConfig> => {
  const { pane, format, "tmux-socket": tmuxSocket } = flags;
  const dir = resolve(flags.dir ?? base.dir);
  const config = {
    ...withCheck(base, flags),
    ...(dir !== base.dir && { dir, worktree: undefined }),
    ...(format !== undefined && { format: format ? oneOf("--format", format, ["claude", "codex"]) : undefined }),
    ...(program.length > 0 && { command: program }),
    ...(pane !== undefined && (await describePane({ pane, tmuxSocket, env: process.env }))),
  };
  if (["command", "acp", "pty"].includes(config.engine) && !config.command)
    throw misuse(`An agent with the ${config.engine} engine needs its program: end the line with -- CMD…`);
  if (config.engine === "tmux" && !config.pane) throw misuse("An agent with the tmux engine needs --pane.");
  const objection = whyNotCommand(config) ?? whyNotCheck(config);
  if (objection) throw misuse(objection);
  return config;
};
