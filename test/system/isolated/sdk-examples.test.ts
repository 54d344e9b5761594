// examples/sdks against the real SDKs: real binaries on the scripted model, or the SDK's own mock model.
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { createWarden } from "@runwarden/hub";
import { acp, claude, codex } from "@runwarden/runner/engines";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { root } from "../../../scripts/workspace.js";
import { installedSdks } from "../engines/install.ts";
import { tokensPerReply } from "../engines/model-apis.ts";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

const quietAfterMs = 1_500;
const soon = { timeout: 60_000 };

const project = mkdtempSync(join(tmpdir(), "sdks-"));
afterAll(() => rmSync(project, { recursive: true }));
cpSync(join(root, "examples/sdks"), project, { recursive: true });
const own = (name) => realpathSync(join(root, "node_modules", name));
for (const [name, path] of Object.entries({ ...installedSdks(), ai: own("ai"), "@types/node": own("@types/node") })) {
  mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
  symlinkSync(path, join(project, "node_modules", name));
}
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
writeFileSync(
  join(project, "sdks.js"),
  `export { Codex } from "@openai/codex-sdk";
   export * as agents from "@openai/agents";
   export * as agentsTesting from "@openai/agents/testing";
   export * as ai from "ai";
   export { MockLanguageModelV4 } from "ai/test";`,
);
const { Codex, agents, agentsTesting, ai, MockLanguageModelV4 } = await import(join(project, "sdks.js"));
agents.setTracingDisabled(true);

const untilAborted = (signal) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/** What the in-process SDKs are given. `did` is what really happened. */
const inProcess = () => {
  const [did, release] = [new Set(), Promise.withResolvers()];
  const tools = { build: () => release.promise, deploy: () => did.add("deploy") && "deployed" };
  const hang = (signal) => untilAborted(signal).finally(() => did.add("stop"));
  const facts = { deployed: () => did.has("deploy"), stopped: () => did.has("stop") };
  return { tools, hang, release: () => release.resolve("built"), ...facts };
};

const withRealBinary = async (name, first) => {
  const model = await startModel();
  const engine = realEngine(name, model, { asks: first === "deploy" });
  onTestFinished(async () => {
    await model.close();
    engine.remove();
  });
  const steps = {
    hang: { hang: true },
    limit: { limitUntil: Date.now() + 3_600_000 },
    build: { shell: "until [ -e go ]; do sleep 0.1; done" },
    deploy: { shell: "touch deployed" },
    ship: { shell: "touch shipped" },
  };
  model.on("Please", steps[first], { say: "All done." });
  return {
    engine,
    hung: () => model.hanging() > 0,
    release: () => writeFileSync(join(engine.dir, "go"), ""),
    deployed: () => existsSync(join(engine.dir, "deployed")),
    stopped: () => model.hanging() === 0,
  };
};

const noArguments = { type: "object", properties: {}, required: [], additionalProperties: false };

/** Each gives the last arguments of its example's `chat`, for a model whose first step is `first`. */
const sdks = {
  "claude-agent-sdk": async (first) => {
    const { engine, ...rest } = await withRealBinary("claude", first);
    return { ...rest, given: [{ pathToClaudeCodeExecutable: engine.program, cwd: engine.dir, env: engine.env }] };
  },

  "codex-sdk": async (first) => {
    const { engine, ...rest } = await withRealBinary("codex", first);
    const sdk = new Codex({ codexPathOverride: engine.program, env: engine.env });
    return { ...rest, given: [sdk.startThread({ workingDirectory: engine.dir, skipGitRepoCheck: true })] };
  },

  "ai-sdk": async (first) => {
    const { tools, hang, ...rest } = inProcess();
    const usage = { inputTokens: { total: 110 }, outputTokens: { total: 5 } };
    const reply = (unified, ...parts) => ({
      stream: ReadableStream.from([...parts, { type: "finish", finishReason: { unified }, usage }]),
    });
    const doStream = async ({ abortSignal, prompt }) => {
      if (first === "hang") return { stream: new ReadableStream({ pull: () => hang(abortSignal) }) };
      if (first === "limit") throw new ai.APICallError({ message: "Slow down", statusCode: 429, isRetryable: false });
      if (prompt.length === 1)
        return reply("tool-calls", { type: "tool-call", toolCallId: "c", toolName: first, input: "{}" });
      const text = ["text-start", "text-delta", "text-end"].map((type) => ({ type, id: "t", delta: "All done." }));
      return reply("stop", ...text);
    };
    const asTool = ([name, execute]) => [name, ai.tool({ inputSchema: ai.jsonSchema(noArguments), execute })];
    const given = [new MockLanguageModelV4({ doStream }), Object.fromEntries(Object.entries(tools).map(asTool))];
    return { ...rest, given };
  },

  "openai-agents": async (first) => {
    const { tools, hang, ...rest } = inProcess();
    const { ScriptedModel, assistantMessage, functionCall, modelError, modelResponder } = agentsTesting;
    const reply = (item) => ({ output: [item], usage: new agents.Usage({ inputTokens: 110, outputTokens: 5 }) });
    const refusals = {
      hang: modelResponder(({ request }) => hang(request.signal)),
      limit: modelError(Object.assign(new Error("Slow down"), { status: 429, headers: new Headers() })),
    };
    const model = new ScriptedModel([
      refusals[first] ?? reply(functionCall(first, {}, { callId: "c" })),
      reply(assistantMessage("All done.")),
    ]);
    const asTool = ([name, execute]) =>
      agents.tool({ name, description: name, parameters: noArguments, execute, needsApproval: name === "deploy" });
    return { ...rest, given: [new agents.Agent({ name: "chat", model, tools: Object.entries(tools).map(asTool) })] };
  },
};

const open = async (options) => {
  const warden = await createWarden({ db: ":memory:", ...options });
  onTestFinished(warden.close);
  return warden;
};

it("type-checks each example against its SDK", () => {
  const paths = { runwarden: [join(root, "apps/hub/src/index.ts")] };
  const compilerOptions = {
    noEmit: true,
    customConditions: ["@runwarden/source"],
    skipLibCheck: true,
    allowJs: true,
    paths,
  };
  const settings = { extends: join(root, "tsconfig.base.json"), compilerOptions, include: ["*.ts"] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify(settings));
  const { stdout, status } = spawnSync(join(root, "node_modules/.bin/tsc"), ["-p", project], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

describe.each(Object.keys(sdks))("%s", (name) => {
  const begin = async (first) => {
    const sdk = await sdks[name](first);
    const warden = await open({ policy: { quietAfterMs } });
    const { chat } = await import(join(project, `${name}.ts`));
    const settled = chat(warden, "Please do it.", ...sdk.given).catch(() => {});
    await expect.poll(() => warden.listRuns({ state: "all" })).toHaveLength(1);
    const [{ id: run }] = await warden.listRuns({ state: "all" });
    return { ...sdk, warden, run, settled, look: () => warden.getRun({ run }) };
  };

  it("has at most ten lines of Runwarden", () => {
    const lines = readFileSync(join(project, `${name}.ts`), "utf8").match(/^.*(warden|\brun\.).*$/gim);
    expect(lines.length).toBeLessThanOrEqual(10);
  });

  it("calls a hang a stall, and a cancel stops it", async () => {
    const { warden, run, look, settled, stopped, hung = () => true } = await begin("hang");
    await expect.poll(hung, soon).toBe(true);
    await expect.poll(async () => (await look()).card.health, soon).toBe("stalled");
    expect(stopped()).toBe(false);
    await warden.cancel({ run });
    await settled;
    expect(await warden.untilEnded(run)).toMatchObject({ status: "cancelled" });
    await expect.poll(stopped, soon).toBe(true);
  });

  it("calls a long tool working, and keeps the answer and the usage", async () => {
    const { warden, run, look, release } = await begin("build");
    await expect.poll(async () => (await look()).facts.operations, soon).toHaveLength(1);
    await delay(quietAfterMs + 500);
    expect((await look()).card).toMatchObject({ health: "working" });
    release();
    expect(await warden.untilEnded(run)).toMatchObject({ status: "completed" });
    const result = await warden.getResult({ run });
    expect(result).toMatchObject({ answer: "All done.", usage: { tokens: 2 * tokensPerReply } });
  });

  it("knows a usage limit from a failure", async () => {
    const { warden, run } = await begin("limit");
    const outcome = expect.stringContaining("It met a usage limit");
    expect(await warden.untilEnded(run)).toMatchObject({ status: "interrupted", outcome });
  });

  const decisions = name === "codex-sdk" ? [] : ["allow", "deny"];
  for (const decision of decisions) {
    it(`asks once for an approval, and obeys ${decision}`, async () => {
      const { warden, run, look, deployed } = await begin("deploy");
      const question = { answerable: true, text: expect.stringContaining("deploy") };
      await expect.poll(async () => (await look()).questions, soon).toMatchObject([question]);
      expect([(await look()).card.health, deployed()]).toEqual(["waiting", false]);
      await warden.answer({ run, decision });
      expect(await warden.untilEnded(run)).toMatchObject({ status: "completed" });
      expect(deployed()).toBe(decision === "allow");
    });
  }
});

it.each([
  ["codex", codex, []],
  ["claude", claude, []],
  ["opencode", acp, ["acp"]],
])("drives %s from runwarden/engines, and checks its work", async (name, make, words) => {
  const { engine } = await withRealBinary(name, "ship");
  const coder = make({
    command: [engine.program, ...words],
    dir: engine.dir,
    env: engine.env,
    check: "test -e shipped",
  });
  const warden = await open({ engines: { coder } });
  const { run } = await warden.delegate({ agent: "coder", text: "Please do it." });
  expect(await warden.untilEnded(run)).toMatchObject({ status: "completed", done: "verified" });
  expect(await warden.getResult({ run })).toMatchObject({ answer: "All done." });
});
