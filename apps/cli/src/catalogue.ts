/** Every command, with its line in the help. */
import type { Command } from "./command-line/command.ts";

interface Entry {
  readonly summary: string;
  /** Imported on use, so that a command pays only for its own start. */
  readonly load: () => Promise<Command>;
}

const entry = (name: string, summary: string, load: Entry["load"]): [string, Entry] => [name, { summary, load }];

/** By the headings of the help. A name is one word or two. */
const groups = {
  Watch: [
    entry(
      "up",
      "Start the hub, a local runner and the status page.",
      async () => (await import("./commands/up.ts")).upCommand,
    ),
    entry(
      "demo",
      "Provoke six failures of real agent hosts, and show the answers.",
      async () => (await import("./commands/demo.ts")).demoCommand,
    ),
    entry(
      "run",
      "Supervise any command. Its output and exit code pass through.",
      async () => (await import("./commands/run.ts")).runCommand,
    ),
    entry(
      "status",
      "Show what needs you, the agents and the runs.",
      async () => (await import("./commands/status.ts")).statusCommand,
    ),
    entry("runs", "List past and open runs.", async () => (await import("./commands/history.ts")).runsCommand),
    entry(
      "show",
      "Show a run's objective, whole answer, evidence, cost and tree.",
      async () => (await import("./commands/history.ts")).showCommand,
    ),
    entry(
      "logs",
      "Show what a run said and did, in order.",
      async () => (await import("./commands/history.ts")).logsCommand,
    ),
    entry(
      "page",
      "Print a link that signs you in to the status page.",
      async () => (await import("./commands/status.ts")).pageCommand,
    ),
    entry(
      "dismiss",
      "Dismiss a mark for its episode.",
      async () => (await import("./commands/status.ts")).dismissCommand,
    ),
    entry(
      "check",
      "Judge run facts exported from any host. Needs no hub.",
      async () => (await import("./commands/check.ts")).checkCommand,
    ),
    entry(
      "replay",
      "Judge recorded sessions of Claude Code and Codex. Needs no hub.",
      async () => (await import("./commands/replay.ts")).replayCommand,
    ),
  ],
  Agents: [
    entry("agent add", "Add an agent.", async () => (await import("./commands/agents.ts")).agentAddCommand),
    entry("agent set", "Change an agent.", async () => (await import("./commands/agents.ts")).agentSetCommand),
    entry("agent list", "List the agents.", async () => (await import("./commands/status.ts")).agentListCommand),
    entry("agent remove", "Remove an agent.", async () => (await import("./commands/agents.ts")).agentRemoveCommand),
    entry(
      "runner",
      "Run this machine's agents for a hub.",
      async () => (await import("./commands/runner.ts")).runnerCommand,
    ),
    entry(
      "wrap",
      "Run an agent's program in this terminal, where messages can reach it.",
      async () => (await import("./commands/terminals.ts")).wrapCommand,
    ),
    entry(
      "attach",
      "Watch Claude Code or Codex sessions that you start yourself.",
      async () => (await import("./commands/terminals.ts")).attachCommand,
    ),
    entry("detach", "Undo attach.", async () => (await import("./commands/terminals.ts")).detachCommand),
  ],
  Work: [
    entry("delegate", "Give an agent an objective.", async () => (await import("./commands/work.ts")).delegateCommand),
    entry(
      "retry",
      "Give an ended run's objective anew, or start a held run.",
      async () => (await import("./commands/work.ts")).retryCommand,
    ),
    entry("cancel", "Ask a run to stop.", async () => (await import("./commands/work.ts")).cancelCommand),
    entry(
      "answer",
      "Allow or deny what a run asks to do, or answer it in words.",
      async () => (await import("./commands/work.ts")).answerCommand,
    ),
    entry(
      "unstick",
      "Release an agent's dead claim, and retry what is held.",
      async () => (await import("./commands/work.ts")).unstickCommand,
    ),
    entry("send", "Send an agent a message.", async () => (await import("./commands/messages.ts")).sendCommand),
    entry(
      "messages",
      "List messages that have not been consumed.",
      async () => (await import("./commands/messages.ts")).messagesCommand,
    ),
    entry(
      "messages show",
      "Show a message and each attempt to deliver it.",
      async () => (await import("./commands/messages.ts")).messagesShowCommand,
    ),
    entry(
      "messages retry",
      "Send a message again.",
      async () => (await import("./commands/messages.ts")).messagesRetryCommand,
    ),
    entry(
      "messages drop",
      "Give a message up.",
      async () => (await import("./commands/messages.ts")).messagesDropCommand,
    ),
  ],
  "Tools and GitHub": [
    entry(
      "tools",
      "Show what an agent may do, and how to change it.",
      async () => (await import("./commands/tools.ts")).toolsCommand,
    ),
    entry("grant", "Give an agent one tool.", async () => (await import("./commands/tools.ts")).grantCommand),
    entry("revoke", "Take one tool from an agent.", async () => (await import("./commands/tools.ts")).revokeCommand),
    entry(
      "consent",
      "Let an agent write to one repository.",
      async () => (await import("./commands/tools.ts")).consentCommand,
    ),
    entry("mcp", "Serve an agent's tools over stdio.", async () => (await import("./commands/mcp.ts")).mcpCommand),
    entry(
      "filings",
      "List issues that agents asked for and that are not filed.",
      async () => (await import("./commands/filings.ts")).filingsCommand,
    ),
    entry(
      "filings show",
      "Show a filing, with the text that it would publish.",
      async () => (await import("./commands/filings.ts")).filingsShowCommand,
    ),
    entry(
      "filings retry",
      "Try a filing again now.",
      async () => (await import("./commands/filings.ts")).filingsRetryCommand,
    ),
    entry("filings drop", "Give a filing up.", async () => (await import("./commands/filings.ts")).filingsDropCommand),
    entry(
      "feedback",
      "List what leads recorded of your feedback, and its issues.",
      async () => (await import("./commands/filings.ts")).feedbackCommand,
    ),
  ],
  Upkeep: [
    entry(
      "doctor",
      "Check engines, tokens, hooks and the database, and give each fix.",
      async () => (await import("./commands/doctor.ts")).doctorCommand,
    ),
    entry(
      "reload",
      "Read the config file again, and stop nothing.",
      async () => (await import("./commands/reload.ts")).reloadCommand,
    ),
    entry(
      "token create",
      "Create a token. It is shown once.",
      async () => (await import("./commands/tokens.ts")).tokenCreateCommand,
    ),
    entry("token list", "List tokens.", async () => (await import("./commands/tokens.ts")).tokenListCommand),
    entry("token revoke", "Revoke a token.", async () => (await import("./commands/tokens.ts")).tokenRevokeCommand),
    entry(
      "backup",
      "Copy the SQLite database to a new file, even while the hub runs.",
      async () => (await import("./commands/database.ts")).backupCommand,
    ),
    entry(
      "copy-db",
      "Copy the SQLite database into PostgreSQL.",
      async () => (await import("./commands/database.ts")).copyDbCommand,
    ),
  ],
  Hooks: [
    entry(
      "hook",
      "Pass an engine's hook to the runner. Engines call this.",
      async () => (await import("./commands/hooks.ts")).hookCommand,
    ),
    entry(
      "hook stop",
      "Send a lead's false claim back once. Claude Code calls this.",
      async () => (await import("./commands/hooks.ts")).hookStopCommand,
    ),
  ],
};

export const commands: ReadonlyMap<string, Entry> = new Map(Object.values(groups).flat());

export const overview = (command: string, names: ReadonlyArray<string> = [...commands.keys()]): string => {
  const width = Math.max(...names.map((name) => name.length));
  const sections = Object.entries(groups).flatMap(([heading, entries]) => {
    const shown = entries.filter(([name]) => names.includes(name));
    const lines = shown.map(([name, { summary }]) => `  ${name.padEnd(width)}  ${summary}`);
    return lines.length > 0 ? [[heading, ...lines].join("\n")] : [];
  });
  return [`Usage: ${command} COMMAND [flags]`, ...sections, "Each command takes --help."].join("\n\n");
};
