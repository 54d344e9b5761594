/**
 * The owner's own arguments to Codex and Claude Code. Each either takes effect or is refused by name: an engine that
 * accepts a flag and ignores it would run looser than its owner asked, or send the prompt to another provider.
 */
import type { Fields } from "./stream/json.ts";

interface Argument {
  /** A flag without its value, or a bare word. */
  readonly name: string;
  readonly value?: string | undefined;
}

/** The flags that `codex app-server` ignores and a thread has a setting for. */
const threadSettings = new Map([
  ["--sandbox", "sandbox"],
  ["-s", "sandbox"],
  ["--ask-for-approval", "approvalPolicy"],
  ["-a", "approvalPolicy"],
  ["--model", "model"],
  ["-m", "model"],
]);

const codexValueFlags = [...threadSettings.keys(), "--config", "-c", "--enable", "--disable", "--listen"];
/** The last two ask for what is so anyway. */
const codexSwitches = ["app-server", "--strict-config", "--stdio", "--no-alt-screen", "--no-daemon"];

const inConfig = "Leave it out, or set it in Codex's config.toml.";
const chooseProvider = "Choose the provider with -c model_provider=NAME, such as ollama or lmstudio.";
const codexAdvice = new Map([
  ["--oss", chooseProvider],
  ["--local-provider", chooseProvider],
  ["--profile", "Give the profile's settings with -c KEY=VALUE."],
  ["--cd", "Give the folder to Runwarden, with --dir."],
  ["--worktree", "Make the worktree, and give it to Runwarden with --dir."],
  ["--dangerously-bypass-approvals-and-sandbox", "Use --sandbox danger-full-access --ask-for-approval never."],
  ["--yolo", "Use --sandbox danger-full-access --ask-for-approval never."],
  ["--full-auto", "Use --sandbox workspace-write."],
  ["--search", "Use -c web_search=live."],
  ["--add-dir", inConfig],
  ["--approve-for-me", inConfig],
  ["--cloud", inConfig],
  ["--remote", inConfig],
]);

/** The values that Runwarden gives these flags. Its own come last, and so would win. */
const claudeProtocol = new Map([
  ["--input-format", "stream-json"],
  ["--output-format", "stream-json"],
  ["--permission-prompt-tool", "stdio"],
]);

/** These open a session somewhere else than on the standard streams, or need a person at a terminal. */
const claudeElsewhere = [
  "--bg",
  "--background",
  "--cloud",
  "--desktop",
  "--environment",
  "--from-pr",
  "--remote-control",
  "--teleport",
  "--tmux",
];

/**
 * The words after the engine's own name, so not those of `sudo` or `docker`. Where no word names it, the program is a
 * wrapper, and which of the words are the engine's is not `certain`.
 */
const wordsFor = (engine: string, argv: ReadonlyArray<string>): { words: ReadonlyArray<string>; certain: boolean } => {
  const program = new RegExp(`(^|/)${engine}(@[^/]*|\\.js)?$`);
  const at = argv.findIndex((word) => program.test(word));
  return { words: argv.slice(Math.max(at, 0) + 1), certain: at !== -1 };
};

/** Reads `--flag value`, `--flag=value`, `-f value` and `-fvalue`. */
const parse = (words: ReadonlyArray<string>, valueFlags: ReadonlyArray<string>): ReadonlyArray<Argument> => {
  const rest = [...words];
  const parsed: Array<Argument> = [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name = word, joined] = /^(--[^=]+|-[^-])=?(.+)?$/s.exec(word) ?? [];
    parsed.push({ name, value: joined ?? (valueFlags.includes(name) ? rest.shift() : undefined) });
  }
  return parsed;
};

const whyNotCodexArgument = ({ name, value }: Argument, certain: boolean): string | undefined => {
  if (name === "--listen" && value !== "stdio://")
    return "--listen would take Codex off its standard streams. Leave it out.";
  if (codexValueFlags.includes(name)) return certain && value === undefined ? `${name} needs a value.` : undefined;
  if (codexSwitches.includes(name) || (!certain && !codexAdvice.has(name))) return undefined;
  return `${name} would have no effect on codex app-server, which Runwarden runs. ${codexAdvice.get(name) ?? inConfig}`;
};

const whyNotClaudeArgument = ({ name, value }: Argument): string | undefined => {
  const ours = claudeProtocol.get(name);
  if (ours !== undefined && value !== ours)
    return `${name} would have no effect: Runwarden sets it to ${ours}. Leave it out.`;
  if (name === "--session-id") return "--session-id would keep Claude Code from starting a second time. Use --resume.";
  if (!claudeElsewhere.includes(name)) return undefined;
  return `${name} does not work with claude --print, which Runwarden runs. Leave it out, or use runwarden attach.`;
};

/** Why the first argument that would not take effect is refused, and what to do instead. */
export const whyNotFlags = (engine: "codex" | "claude", argv: ReadonlyArray<string>): string | undefined => {
  const { words, certain } = wordsFor(engine, argv);
  const reasons =
    engine === "codex"
      ? parse(words, codexValueFlags).map((argument) => whyNotCodexArgument(argument, certain))
      : parse(words, [...claudeProtocol.keys()]).map(whyNotClaudeArgument);
  return reasons.find((why) => why !== undefined);
};

/** The flags that have to be passed again, as the settings of Codex's thread. */
export const codexSettings = (argv: ReadonlyArray<string>): Fields => {
  const settings: Record<string, unknown> = {};
  for (const { name, value } of parse(wordsFor("codex", argv).words, codexValueFlags)) {
    const setting = threadSettings.get(name);
    if (setting !== undefined) settings[setting] = value;
  }
  return settings;
};
