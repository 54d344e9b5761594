import type { Command } from "./command.ts";

interface Entry {
  readonly summary: string;
  /** Imported on use, so that a command pays only for its own start. */
  readonly load: () => Promise<{ readonly command: Command }>;
}

const entry = (name: string, summary: string, load: Entry["load"]): [string, Entry] => [name, { summary, load }];

/** By the headings of the help. A name is one word or two. */
const groups = {
  Watch: [
    entry("up", "Start the hub, a local runner and the status page.", () => import("./commands/up.ts")),
    entry("demo", "Provoke five failures of real agent hosts, and show the answers.", () => import("./demo/demo.ts")),
    entry("run", "Supervise any command. Its output and exit code pass through.", () => import("./commands/run.ts")),
    entry("status", "Show what needs you, the agents and the runs.", () => import("./commands/status.ts")),
    entry("page", "Print a link that signs you in to the status page.", () => import("./commands/page.ts")),
    entry("dismiss", "Dismiss a mark for its episode.", () => import("./commands/dismiss.ts")),
    entry("check", "Judge run facts exported from any host. Needs no hub.", () => import("./commands/check.ts")),
  ],
  Agents: [
    entry("agent add", "Add an agent.", () => import("./commands/agent-add.ts")),
    entry("agent set", "Change an agent.", () => import("./commands/agent-set.ts")),
    entry("agent list", "List the agents.", () => import("./commands/agent-list.ts")),
    entry("agent remove", "Remove an agent.", () => import("./commands/agent-remove.ts")),
    entry("runner", "Run this machine's agents for a hub.", () => import("./commands/runner.ts")),
    entry(
      "wrap",
      "Run an agent's program in this terminal, where messages can reach it.",
      () => import("./commands/wrap.ts"),
    ),
    entry(
      "attach",
      "Watch Claude Code or Codex sessions that you start yourself.",
      () => import("./commands/attach.ts"),
    ),
    entry("detach", "Undo attach.", () => import("./commands/detach.ts")),
  ],
  Work: [
    entry("delegate", "Give an agent an objective.", () => import("./commands/delegate.ts")),
    entry("cancel", "Ask a run to stop.", () => import("./commands/cancel.ts")),
    entry("answer", "Answer an engine's approval question.", () => import("./commands/answer.ts")),
    entry(
      "unstick",
      "Clear an agent's marks, release a dead claim, retry what is held.",
      () => import("./commands/unstick.ts"),
    ),
    entry("send", "Send an agent a message.", () => import("./commands/send.ts")),
    entry("messages", "List messages that have not been consumed.", () => import("./commands/messages.ts")),
    entry(
      "messages show",
      "Show a message and each attempt to deliver it.",
      () => import("./commands/messages-show.ts"),
    ),
    entry("messages retry", "Send a message again.", () => import("./commands/messages-retry.ts")),
    entry("messages drop", "Give a message up.", () => import("./commands/messages-drop.ts")),
  ],
  "Tools and GitHub": [
    entry("tools", "Show what an agent may do, and how to change it.", () => import("./commands/tools.ts")),
    entry("grant", "Give an agent one tool.", () => import("./commands/grant.ts")),
    entry("revoke", "Take one tool from an agent.", () => import("./commands/revoke.ts")),
    entry("consent", "Let an agent write to one repository.", () => import("./commands/consent.ts")),
    entry("mcp", "Serve an agent's tools over stdio.", () => import("./commands/mcp.ts")),
    entry(
      "filings",
      "List issues that agents asked for and that are not filed.",
      () => import("./commands/filings.ts"),
    ),
    entry(
      "filings show",
      "Show a filing, with the text that it would publish.",
      () => import("./commands/filings-show.ts"),
    ),
    entry("filings retry", "Try a filing again now.", () => import("./commands/filings-retry.ts")),
    entry("filings drop", "Give a filing up.", () => import("./commands/filings-drop.ts")),
    entry(
      "feedback",
      "List what leads recorded of your feedback, and its issues.",
      () => import("./commands/feedback.ts"),
    ),
  ],
  Upkeep: [
    entry(
      "doctor",
      "Check engines, tokens, hooks and the database, and give each fix.",
      () => import("./commands/doctor.ts"),
    ),
    entry("token create", "Create a token. It is shown once.", () => import("./commands/token-create.ts")),
    entry("token list", "List tokens.", () => import("./commands/token-list.ts")),
    entry("token revoke", "Revoke a token.", () => import("./commands/token-revoke.ts")),
    entry(
      "backup",
      "Copy the SQLite database to a new file, even while the hub runs.",
      () => import("./commands/backup.ts"),
    ),
    entry("copy-db", "Copy the SQLite database into PostgreSQL.", () => import("./commands/copy-db.ts")),
  ],
  Hooks: [
    entry("hook", "Pass an engine's hook to the runner. Engines call this.", () => import("./commands/hook.ts")),
    entry(
      "hook stop",
      "Send a lead's false claim back once. Claude Code calls this.",
      () => import("./commands/hook-stop.ts"),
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
