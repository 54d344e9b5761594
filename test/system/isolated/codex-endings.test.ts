/** How the runs of real Codex, codex-acp and gemini-cli truly end. */
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { fleet, soon } from "../../e2e/fleet.ts";
import { realEngine } from "../engines/real-engine.ts";
import { refuse, startModel } from "../engines/scripted-model.ts";

const usersModel = "gpt-6.3-astra";

/** `agents` is given a function that installs one engine, and makes an agent's configuration of it. */
const setUp = async (agents, settings = {}) => {
  const model = await startModel();
  onTestFinished(model.close);
  const on = (name, { engine = name, args = [], ...options } = {}) => {
    const { program, dir, env, remove } = realEngine(name, model, options);
    onTestFinished(remove);
    return { engine, command: [program, ...args], dir, env };
  };
  const configs = agents(on);
  const f = await fleet(configs, { timings: { stopGraceMs: 10_000 }, ...settings });
  onTestFinished(() => f.runner.stop());
  const start = (agent, cue, ...steps) => {
    model.on(cue, ...steps);
    return f.delegate(agent, cue);
  };
  const ended = async (run, status, words = "") => {
    await f.card(await run, { status, outcome: expect.stringContaining(words) });
    return f.api.getResult({ run: await run });
  };
  const question = async (run) =>
    soon(async () => {
      const { questions } = await f.api.getRun({ run });
      expect(questions).toHaveLength(1);
      return questions[0];
    });
  return { ...f, configs, model, start, ended, question };
};

const goal = (tool, input) => ({ tool, namespace: "goals", input });
const spawn = (message) => ({
  tool: "spawn_agent",
  namespace: "collaboration",
  input: { task_name: message.split(" ")[0].toLowerCase(), message, fork_turns: "none" },
});

it("follows Codex's goals and sub-agents to their end, and a cancel stops them", async () => {
  const { api, model, start, ended, card, configs } = await setUp((on) => ({
    mock: on("codex"),
    real: on("codex", { model: usersModel }),
  }));

  const goesOn = "Continue working toward the active thread goal";
  model.on(goesOn, goal("update_goal", { status: "complete" }), { say: "Ported." });
  const ported = start("mock", "Set a goal", goal("create_goal", { objective: "Port the parser" }), {
    say: "Goal set.",
  });
  expect((await ended(ported, "completed")).answer).toBe("Goal set.\n\nPorted.");

  model.on(goesOn, { hang: true });
  const endless = await start("mock", "Set another", goal("create_goal", { objective: "Never finish" }), {
    say: "Set.",
  });
  await soon(() =>
    expect(model.requests.at(-1).at(-1)).toMatchObject({ role: "user", text: expect.stringContaining(goesOn) }),
  );
  await api.cancel({ run: endless });
  await ended(endless, "cancelled");
  expect((await ended(start("mock", "Say hello", { say: "Hello." }), "completed")).answer).toBe("Hello.");

  const parentDone = Promise.withResolvers();
  model.on("Review the change", { shell: "exit 3" }, () => parentDone.promise);
  const review = await start("real", "Get a review", spawn("Review the change"), { say: "I started a reviewer." });
  await soon(async () => expect((await api.getResult({ run: review })).answer).toContain("I started a reviewer."));
  await card(review, { status: "running" });
  parentDone.resolve({ say: "Do not merge." });
  expect(await ended(review, "completed")).toMatchObject({
    answer: "I started a reviewer.\n\nFrom the sub-agent /root/review:\nDo not merge.",
    evidence: { commandsRun: 1, commandsFailed: 1 },
  });

  const pidFile = join(configs.real.dir, "pid");
  model.on("Build for ever", { shell: "echo $$ > new; mv new pid; exec sleep 600" }, { hang: true });
  const build = await start("real", "Get a build", spawn("Build for ever"), { say: "I started a builder." });
  await soon(() => expect(existsSync(pidFile)).toBe(true));
  await api.cancel({ run: build });
  await ended(build, "cancelled");
  expect(() => process.kill(Number(readFileSync(pidFile, "utf8")), 0)).toThrow("ESRCH");
});

it("takes words for Codex's questions, whether or not it waits for them", async () => {
  const server = JSON.stringify([join(import.meta.dirname, "../engines/eliciting-server.ts")]);
  const forms = `mcp_servers.forms={command="node",args=${server},default_tools_approval_mode="approve",required=true}`;
  const { api, model, start, ended, question } = await setUp((on) => ({
    mock: on("codex", { asks: true, args: ["-c", forms] }),
    real: on("codex", { model: usersModel }),
  }));
  const options = ["SQLite", "PostgreSQL"];
  const waiting = {
    id: "db",
    header: "Database",
    question: "Which?",
    options: options.map((label) => ({ label, description: label })),
  };
  const asks = {
    mock: { tool: "request_user_input", input: { questions: [waiting] } },
    real: { tool: "request_user_input_async", input: { questions: [{ title: "Which?", options }] } },
  };
  for (const [agent, ask] of Object.entries(asks)) {
    const run = await start(agent, `Choose, ${agent}`, ask, { say: "Noted." });
    const asked = await question(run);
    expect(asked).toMatchObject({ kind: "words", options });
    await api.answer({ run, question: asked.id, text: `Neither, ${agent}` });
    await ended(run, "completed");
    expect(model.timesSeen(`Neither, ${agent}`)).toBe(1);
  }

  const requestedSchema = { type: "object", properties: { copies: { type: "integer" } }, required: ["copies"] };
  const run = await start("mock", "Deploy", {
    tool: "ask",
    namespace: "mcp__forms",
    input: { message: "How many?", requestedSchema },
  });
  expect(await question(run)).toMatchObject({ kind: "words", text: "forms asks: How many?\ncopies" });
  await api.answer({ run, text: "3" });
  await ended(run, "completed");
  expect(model.requests.at(-1).at(-1).text).toMatch(/copies\W+3/);
});

/** Codex runs no hook until its owner has trusted it by its hash, which only Codex can tell. */
const withPromptHook = (config, command) => {
  const home = join(config.env.HOME, ".codex");
  writeFileSync(
    join(home, "hooks.json"),
    JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command }] }] } }),
  );
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { id: 2, method: "hooks/list", params: { cwds: [config.dir] } },
  ];
  const ask = `{ cat; until grep -qs currentHash ~/hooks; do sleep 0.1; done; } | codex app-server > ~/hooks; grep currentHash ~/hooks`;
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  const [{ key, currentHash }] = JSON.parse(
    execFileSync("sh", ["-c", ask], { env: config.env, input, stdio: "pipe", timeout: 30_000 }),
  ).result.data[0].hooks;
  appendFileSync(join(home, "config.toml"), `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
  return config;
};

it("tells a blocked prompt, an overload, a full context and an empty account apart, on Codex and codex-acp", async () => {
  const { api, model, start, ended, facts, agent, send, message } = await setUp((on) => ({
    codex: withPromptHook(
      on("codex", { model: usersModel }),
      "if grep -q Forbidden; then echo not here >&2; exit 2; fi",
    ),
    acp: on("codex-acp", { engine: "acp" }),
  }));
  await ended(start("codex", "Forbidden words"), "failed", "not here");
  const release = Promise.withResolvers();
  const held = await start("codex", "Hold on", () => release.promise);
  await soon(() => expect(model.timesSeen("Hold on")).toBe(1));
  const aside = await send("codex", "Forbidden aside");
  await message(aside, { state: "accepted" });
  release.resolve({ say: "Held." });
  await message(aside, { state: "failed" });
  await ended(held, "failed", "not here");
  expect(model.timesSeen("Forbidden")).toBe(0);

  for (const name of ["codex", "acp"]) {
    for (const [step, reason] of [
      [refuse(500, "server_error"), "platform_interrupt"],
      [{ limitUntil: Date.now() + 3_600_000 }, "engine_limit"],
    ]) {
      const run = await start(name, `Wait for ${reason}`, step);
      await facts(run, { waitingReason: reason });
      await api.cancel({ run });
      await ended(run, "cancelled");
    }
    await ended(start(name, "Read it all", refuse(400, "context_length_exceeded")), "failed", "too long");
    await ended(start(name, "Start afresh"), "completed", "new conversation");
    expect(JSON.stringify(model.requests.at(-1))).not.toContain("Read it all");
    await ended(start(name, "Spend more", refuse(429, "insufficient_quota")), "failed", "cannot pay");
    await agent(name, { connectivity: { canWork: false } });
  }
});

it("waits for gemini-cli's sign-in, and fails its empty reply", async () => {
  const { start, ended, facts, agent } = await setUp((on) => {
    const [gemini, keyless] = [1, 2].map(() => on("gemini", { engine: "acp", args: ["--acp"] }));
    const { GEMINI_API_KEY: _key, GOOGLE_GEMINI_BASE_URL: _url, ...env } = keyless.env;
    return { gemini, keyless: { ...keyless, env } };
  });
  await facts(await start("keyless", "Anything"), { waitingReason: "engine_auth" });
  await agent("keyless", { connectivity: { canWork: false } });
  await ended(start("gemini", "Say the unsayable", { say: "" }), "failed", "without a word");
  await ended(start("gemini", "Say hello", { say: "Hello." }), "completed", "Hello.");
});

it("reads a headless Codex, and calls it stalled when it hangs or stays after its result", async () => {
  const exec = "codex exec --json --skip-git-repo-check";
  const headless = (on, script) => ({
    ...on("codex", { engine: "command" }),
    command: ["sh", "-c", script],
    format: "codex",
  });
  const { start, ended, card } = await setUp(
    (on) => ({ once: headless(on, exec), stays: headless(on, `${exec}; sleep 600`) }),
    { policy: { quietAfterMs: 4_000 } },
  );
  expect(await ended(start("once", "Look", { shell: "exit 3" }, { say: "Looked." }), "completed")).toMatchObject({
    answer: "Looked.",
    evidence: { commandsFailed: 1 },
  });
  for (const run of [await start("once", "Hang", { hang: true }), await start("stays", "Finish")])
    await card(run, { health: "stalled" });
});
