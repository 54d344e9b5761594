/** Real engines under a real hub: what they say and ask arrives whole, their endings are true, and they recover. */
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { machine } from "../../e2e/fixture.ts";
import { configure, fleet, soon } from "../../e2e/fleet.ts";
import { ownHooks } from "../engines/own-hooks.ts";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

const modelUnderTest = async () => {
  const model = await startModel();
  onTestFinished(model.close);
  return model;
};

const agentOn = (engine, model, options = {}) => {
  const { program, dir, env, remove } = realEngine(engine, model, options);
  onTestFinished(remove);
  return { engine, command: [program], dir, env };
};

const fleetOf = async (agents) => {
  const f = await fleet(agents, { timings: { stopGraceMs: 5_000 } });
  onTestFinished(() => f.runner.stop());
  const questionOf = (run) =>
    soon(async () => {
      const { questions } = await f.api.getRun({ run });
      expect(questions).toHaveLength(1);
      return questions[0];
    });
  return { ...f, questionOf };
};

const finding = (n) =>
  `## Finding ${n}\n\n\`\`\`ts\nif (a < b && list[${n}] !== "x") {\n\treturn <T,>(token: T) => token;\n}\n\`\`\`\n\n`;
const review = `${Array.from({ length: 1_050 }, (_, n) => finding(n)).join("")}Do not merge.`;

const choices = [
  { label: "SQLite", description: "One file" },
  { label: "PostgreSQL", description: "A server" },
];

/** How each engine's model asks "Which store?". */
const asksInWords = {
  codex: {
    tool: "request_user_input",
    input: { questions: [{ id: "store", question: "Which store?", header: "Store", options: choices }] },
  },
  claude: {
    tool: "AskUserQuestion",
    input: { questions: [{ question: "Which store?", header: "Store", multiSelect: false, options: choices }] },
  },
};

describe.each(["claude", "codex"])("%s", (engine) => {
  it("hands on a review, a question and an approval whole", async () => {
    const model = await modelUnderTest();
    const coder = { ...agentOn(engine, model, { asks: true }), settings: { mayAsk: ["reviewer"] } };
    // Codex matches a script that it cannot split by its shell.
    const asksForScripts = 'prefix_rule(pattern = ["/bin/bash"], decision = "prompt")';
    if (engine === "codex") writeFileSync(join(coder.env.HOME, ".codex/rules/scripts.rules"), asksForScripts);
    const f = await fleetOf({ reviewer: agentOn(engine, model), coder });

    const pages = [];
    const readOn = async (conversation) => {
      const last = conversation.findLast(({ role }) => role === "tool").text;
      const page = last.includes('"characters"')
        ? JSON.parse(last.slice(last.indexOf("{"), last.lastIndexOf("}") + 1))
        : null;
      if (page) pages.push(page.answer.split("\n").slice(1, -1).join("\n"));
      if (page?.next === null) return { say: "Read it all." };
      const [{ id }] = await f.api.listRuns({ agent: "reviewer" });
      return { mcp: "read_result", input: { run: id, offset: page?.next ?? 0 } };
    };
    model.on("Review the branch", { say: review });
    model.on("Get a review", {
      mcp: "delegate_goal",
      input: { agent: "reviewer", goal: "Review the branch", wait: true },
    });
    model.on("Do not merge.", ...Array(12).fill(readOn));
    await f.card(await f.delegate("coder", "Get a review"), { outcome: expect.stringContaining("Read it all.") });
    const [{ id: reviewed }] = await f.api.listRuns({ agent: "reviewer" });
    expect(review.length).toBeGreaterThan(100_000);
    expect(await f.api.getResult({ run: reviewed })).toMatchObject({ answer: review, session: expect.any(String) });
    expect(pages.join("")).toBe(review);
    const message = model.requests
      .at(-1)
      .find(({ role, text }) => role === "user" && text.includes("Do not merge.")).text;
    for (const part of [finding(0), finding(1_049), "read_result"]) expect(message).toContain(part);

    model.on("Pick a store", asksInWords[engine]);
    const picking = await f.delegate("coder", "Pick a store");
    const question = await f.questionOf(picking);
    expect(question).toMatchObject({
      kind: "words",
      text: expect.stringContaining("Which store?"),
      options: ["SQLite", "PostgreSQL"],
    });
    const before = model.requests.length;
    await f.box.ok("answer", picking, "--text", "Neither: plain files");
    await f.card(picking, { status: "completed" });
    expect(JSON.stringify(model.requests[before])).toContain("Neither: plain files");

    const lines = Array.from({ length: 57 }, (_, n) => `  line ${n} <b> "$x"`);
    const command = ["tee notes.txt <<'END'", ...lines, "END", "touch last-line"].join("\n");
    model.on("Write the notes", { shell: command });
    const writing = await f.delegate("coder", "Write the notes");
    const approval = await f.questionOf(writing);
    expect(approval).toMatchObject({ kind: "approval", whole: true, text: expect.stringContaining(command) });
    const shown = await f.box.ok("show", writing);
    for (const line of command.split("\n")) expect(shown).toContain(line);
    expect(existsSync(f.path("coder", "notes.txt"))).toBe(false);
    await f.api.answer({ run: writing, question: approval.id, decision: "allow" });
    await f.card(writing, { status: "completed" });
    expect([f.lines("coder", "notes.txt"), existsSync(f.path("coder", "last-line"))]).toEqual([lines, true]);
  });

  it("completes a run whose stream hangs, and one whose `up` is killed in mid-turn, with no person", async () => {
    const model = await modelUnderTest();
    const policy = { quietAfterMs: 8_000, probeGraceMs: 500 };
    const box = machine({
      config: { policy, timings: { sweepEveryMs: 200, heartbeatEveryMs: 300, stopGraceMs: 5_000 } },
    });
    const dev = agentOn(engine, model);
    execFileSync("git", ["init", "-q", dev.dir]);
    let up = await box.up();
    onTestFinished(() => up.stop());
    await box.ok("agent", "add", "dev", "--engine", engine, "--recover");
    configure(box, { dev });
    await box.until(({ agents }) => agents[0].connectivity.canWork);
    const recovered = async (run, step, answer) => {
      await soon(async () =>
        expect(await box.client().getResult({ run })).toMatchObject({ status: "completed", answer }),
      );
      expect(JSON.stringify(await box.client().getRunLog({ run }))).toContain(`"step":"${step}"`);
    };

    model.on("First task", { hang: true });
    model.on("It interrupted your turn", { say: "First done." });
    await recovered(
      (await box.client().delegate({ agent: "dev", text: "First task" })).run,
      "interrupt",
      "First done.",
    );

    model.on("Second task", { hang: true });
    model.on("Your turn was cut off", { say: "Second done." });
    const { run } = await box.client().delegate({ agent: "dev", text: "Second task" });
    await soon(() => expect(model.timesSeen("Second task")).toBe(1));
    writeFileSync(join(dev.dir, "before-the-crash"), "one\ntwo\n");
    await up.stop("SIGKILL");
    up = await box.up();
    await recovered(run, "resume", "Second done.");
    const { evidence } = await box.client().getResult({ run });
    expect(evidence).toMatchObject({ folderRead: true, files: [{ path: "before-the-crash", added: 2, removed: 0 }] });
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/First done.*Second task.*Your turn was cut off/);
  });
});

const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
const refuses = (status, message) => ({
  refuse: { status, body: { type: "error", error: { type: "error", message } } },
});

it("follows Claude Code's work past its turn, and ends each run as it truly ended", async () => {
  const model = await modelUnderTest();
  const dev = agentOn("claude", model);
  const permissions = { defaultMode: "default", allow: ["Bash", "mcp__forms"] };
  writeFileSync(join(dev.env.HOME, ".claude/settings.json"), JSON.stringify({ permissions, hooks: ownHooks }));
  const forms = { command: process.execPath, args: [join(import.meta.dirname, "../engines/eliciting-server.ts")] };
  dev.command.push("--mcp-config", JSON.stringify({ mcpServers: { forms } }));
  const f = await fleetOf({ dev });
  const start = (cue, ...steps) => {
    model.on(cue, ...steps);
    return f.delegate("dev", cue);
  };
  const ends = async (run, status, words) => f.card(await run, { status, outcome: expect.stringContaining(words) });
  const waitFor = (file) => `echo $$ > ${file}.pid; until [ -e ${file} ] || [ ! -d "$PWD" ]; do sleep 0.1; done`;
  const pidAt = (file) => soon(() => /^\d+$/.exec(f.lines("dev", `${file}.pid`)[0])[0]);
  const subAgent = (prompt) => ({ tool: "Agent", input: { description: "Audit", prompt } });
  const replied = (run, answer) => soon(async () => expect(await f.api.getResult({ run })).toMatchObject({ answer }));

  model.on("Sub-task one", { shell: waitFor("audited") }, { say: "All sound." });
  model.on("<task-notification>", { say: "The real answer." });
  const auditing = await start("Audit it", subAgent("Sub-task one"), { say: "Started." });
  await replied(auditing, "Started.");
  await f.agent("dev", { busy: true });
  f.touch("dev", "audited");
  await ends(auditing, "completed", "Started. The real answer.");
  expect((await f.api.getResult({ run: auditing })).usage.cost).toBeGreaterThan(0);

  const serving = start("Serve it", { tool: "Bash", input: { command: waitFor("served"), run_in_background: true } });
  await ends(serving, "completed", "Left running");
  expect(isAlive(await pidAt("served"))).toBe(true);
  f.touch("dev", "served");
  const [followUp] = await soon(async () => [(await f.api.getResult({ run: await serving })).children[0].toString()]);
  await ends(followUp, "completed", "The real answer.");

  model.on("Sub-task two", { shell: waitFor("never") });
  const cancelled = await start("Audit again", subAgent("Sub-task two"), { say: "Started." });
  await replied(cancelled, "Started.");
  const worker = await pidAt("never");
  await f.api.cancel({ run: cancelled });
  await f.card(cancelled, { status: "cancelled" });
  expect(isAlive(worker)).toBe(false);

  const requestedSchema = { type: "object", properties: { copies: { type: "integer" } }, required: ["copies"] };
  const asking = await start("Deploy it", {
    tool: "mcp__forms__ask",
    input: { message: "How many?", requestedSchema },
  });
  expect(await f.questionOf(asking)).toMatchObject({ kind: "words", text: "forms asks: How many?\ncopies" });
  await f.api.answer({ run: asking, text: "3" });
  await ends(asking, "completed", "done");
  expect(model.timesSeen('{"copies":3}')).toBe(1);

  const writing = await start("Write it", { tool: "Write", input: { file_path: f.path("dev", "a"), content: "1\n2" } });
  expect((await f.questionOf(writing)).text).toBe(`Write ${f.path("dev", "a")}:\n1\n2`);
  await f.api.answer({ run: writing, decision: "deny", text: "Not that file" });
  await ends(writing, "failed", "Every tool call was denied");
  expect(model.timesSeen("Not that file")).toBe(1);

  const blocked = await f.send("dev", "A FORBIDDEN message");
  await f.message(blocked, { state: "failed", sentence: expect.stringContaining("No secrets in prompts") });
  await ends(start("A FORBIDDEN task"), "failed", "No secrets in prompts");
  expect(model.timesSeen("FORBIDDEN")).toBe(0);
  await ends(start("Release it", { shell: "echo HALT" }), "failed", "A hook stopped the turn");
  await ends(start("Judge it", { say: "The verdict. SEND-BACK" }, { say: "Noted." }), "completed", "SEND-BACK Noted.");

  await ends(start("Read everything", refuses(400, "prompt is too long: 9 tokens > 8 maximum")), "failed", "too long");
  await ends(start("Start again"), "completed", "new conversation");
  expect(JSON.stringify(model.requests.at(-1))).not.toContain("Read everything");

  const refusal = Promise.withResolvers();
  const spending = await start("Spend", () => refusal.promise);
  const overloaded = await start("Try at peak time", refuses(529, "Overloaded"));
  refusal.resolve(refuses(400, "Your credit balance is too low"));
  await ends(spending, "failed", "cannot pay");
  await f.agent("dev", { connectivity: { canWork: false } });
  expect(model.timesSeen("Try at peak time")).toBe(0);
  await f.api.unstick({ agent: "dev" });
  await f.card(overloaded, { health: "waiting", report: expect.stringContaining("529") });
  model.on("Try at peak time", { say: "Got through." });
  await ends(overloaded, "completed", "Got through.");
});
