/** Pinned copies of the real engines, in a per-user cache: they are too large to be dependencies. */
import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { testedVersions } from "../../../apps/runner/src/tested-versions.ts";

const platform = `linux-${process.arch}`;

/** Each `program` is the native binary or a bundled script, so no install script has to run. */
const enginePins = {
  codex: {
    name: "@openai/codex",
    version: testedVersions.codex,
    program: `@openai/codex-${platform}/vendor/*/bin/codex`,
  },
  claude: {
    name: "@anthropic-ai/claude-code",
    version: testedVersions.claude,
    program: `@anthropic-ai/claude-code-${platform}/claude`,
  },
  opencode: { name: "opencode-ai", version: testedVersions.opencode, program: `opencode-${platform}/bin/opencode` },
  "codex-acp": {
    name: "@agentclientprotocol/codex-acp",
    version: testedVersions["codex-acp"],
    program: "@agentclientprotocol/codex-acp/dist/index.js",
  },
  gemini: {
    name: "@google/gemini-cli",
    version: testedVersions.gemini,
    program: "@google/gemini-cli/bundle/gemini.js",
  },
};

/** The SDKs of examples/sdks. Those that start a program are pointed at the pinned one. */
const sdkPins = {
  "claude-sdk": {
    name: "@anthropic-ai/claude-agent-sdk",
    version: "0.3.358",
    program: "@anthropic-ai/claude-agent-sdk",
  },
  "codex-sdk": { name: "@openai/codex-sdk", version: "0.169.0", program: "@openai/codex-sdk" },
  "openai-agents": { name: "@openai/agents", version: "0.20.0", program: "@openai/agents" },
};

const pins = { ...enginePins, ...sdkPins };

type Pinned = keyof typeof pins;
export const sdkNames: ReadonlyArray<keyof typeof sdkPins> = ["claude-sdk", "codex-sdk", "openai-agents"];

export type EngineName = keyof typeof enginePins;
/** The engines that take every scenario. */
export const engineNames: ReadonlyArray<EngineName> = ["codex", "claude", "opencode"];
export const installedNames: ReadonlyArray<EngineName> = [...engineNames, "codex-acp", "gemini"];

export const engineCache =
  process.env.RUNWARDEN_TEST_ENGINES ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "runwarden-test-engines");

const folderOf = (engine: Pinned): string => join(engineCache, `${engine}-${pins[engine].version}`);

/** An install appears by one rename, so concurrent callers see a whole one or none. */
export const install = (engine: Pinned): void => {
  if (existsSync(folderOf(engine))) return;
  mkdirSync(engineCache, { recursive: true });
  const staging = mkdtempSync(join(engineCache, "staging-"));
  const { name, version } = pins[engine];
  try {
    writeFileSync(join(staging, "package.json"), JSON.stringify({ private: true, dependencies: { [name]: version } }));
    // These are pointed at a pinned engine, and need no second copy of it.
    const omitted = ["codex-acp", "claude-sdk", "codex-sdk"].includes(engine) ? ["--omit=optional"] : [];
    execFileSync("npm", ["install", "--prefix", staging, "--ignore-scripts", "--no-audit", "--no-fund", ...omitted], {
      cwd: staging,
      stdio: "inherit",
    });
    programIn(staging, engine);
    renameSync(staging, folderOf(engine));
  } catch (error) {
    if (!existsSync(folderOf(engine))) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
};

const programIn = (folder: string, engine: Pinned): string => {
  const [program] = globSync(join("node_modules", pins[engine].program), { cwd: folder });
  if (program === undefined) throw new Error(`${folder} holds no ${engine} for ${platform}.`);
  return join(folder, program);
};

export const installedProgram = (engine: Pinned): string => programIn(folderOf(engine), engine);

/** Where an SDK is installed, by the name that imports it. */
export const installedSdks = (): Record<string, string> =>
  Object.fromEntries(sdkNames.map((sdk) => [pins[sdk].name, installedProgram(sdk)]));
