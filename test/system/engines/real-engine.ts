/** A real engine with a fresh HOME, a work folder, dummy keys and settings that point it at a scripted model. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type EngineName, installedProgram } from "./install.ts";
import { linkSystemPrograms, requireLoopbackOnly } from "./isolation.ts";

export interface EngineOptions {
  /** Whether a shell command that writes needs approval. Without it, commands just run. */
  asks?: boolean;
  /** Claude Code reports a limit's reset time only when it is signed in to a subscription. */
  subscription?: boolean;
  /** Codex's model. Its own take other paths than the mock, which gets fallback tools. */
  model?: string;
}

type Seed = (at: { url: string; dir: string } & EngineOptions) => {
  env: Record<string, string>;
  files: Record<string, string>;
};

const seeds: Record<EngineName, Seed> = {
  codex: ({ url, dir, asks, model = "mock-model" }) => ({
    env: { MOCK_KEY: "dummy" },
    files: {
      ".codex/config.toml": `model = "${model}"
model_provider = "mock"
approval_policy = "${asks ? "on-request" : "never"}"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false, default_mode_request_user_input = true }

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
request_max_retries = 0
stream_max_retries = 0

[projects.${JSON.stringify(dir)}]
trust_level = "trusted"
`,
      ".codex/rules/default.rules": asks
        ? 'prefix_rule(pattern = [["touch", "mkdir", "rm", "cp", "mv", "tee"]], decision = "prompt")\n'
        : "",
    },
  }),

  "codex-acp": (at) => {
    const { env, files } = seeds.codex(at);
    return {
      env: {
        ...env,
        CODEX_PATH: installedProgram("codex"),
        INITIAL_AGENT_MODE: at.asks ? "read-only" : "agent-full-access",
      },
      files,
    };
  },

  gemini: ({ url }) => ({
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy", GEMINI_CLI_NO_RELAUNCH: "true" },
    files: {
      ".gemini/settings.json": JSON.stringify({
        model: { name: "gemini-2.5-flash" },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    },
  }),

  claude: ({ url, dir, asks, subscription }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      [subscription ? "CLAUDE_CODE_OAUTH_TOKEN" : "ANTHROPIC_API_KEY"]: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MAX_RETRIES: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    },
    files: {
      ".claude.json": JSON.stringify({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: ["dummy"], rejected: [] },
        projects: { [dir]: { hasTrustDialogAccepted: true } },
      }),
      ".claude/settings.json": JSON.stringify({
        permissions: { defaultMode: "default", allow: asks ? [] : ["Bash", "Edit", "Write"] },
      }),
    },
  }),

  opencode: ({ url, asks }) => ({
    env: {
      OPENCODE_PURE: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: "mock/m",
        enabled_providers: ["mock"],
        permission: { bash: asks ? "ask" : "allow" },
        provider: {
          mock: {
            npm: "@ai-sdk/anthropic",
            options: { baseURL: `${url}/v1`, apiKey: "dummy" },
            models: { m: { limit: { context: 200_000, output: 8000 } } },
          },
        },
      }),
    },
    files: {},
  }),
};

/** Start `program` in `dir` with `env` as its whole environment. Refuses outside a loopback-only network. */
export const realEngine = (name: EngineName, model: { url: string }, options: EngineOptions = {}) => {
  requireLoopbackOnly();
  const program = installedProgram(name);
  const root = realpathSync(mkdtempSync(join(tmpdir(), "e-")));
  const [home, dir, bin] = [join(root, "h"), join(root, "work"), join(root, "bin")];
  mkdirSync(dir);
  linkSystemPrograms(bin);
  symlinkSync(program, join(bin, name));

  const { env, files } = seeds[name]({ url: model.url, dir, ...options });
  // Engines run commands in a login shell, whose system profile would put the machine's PATH back.
  for (const [path, text] of Object.entries({ ...files, ".profile": `PATH='${bin}'\n` })) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  return {
    program,
    dir,
    home,
    env: { HOME: home, PATH: bin, SHELL: "/bin/bash", LANG: "C.UTF-8", TERM: "xterm-256color", ...env },
    remove: (): void => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
};
