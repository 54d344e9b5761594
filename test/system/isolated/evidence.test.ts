/** Real engines in a real repository say that the tests pass, and the owner's check looks for itself. */
import { execFileSync } from "node:child_process";
import { expect, it, onTestFinished } from "vitest";
import { fleet, gate, shell } from "../../e2e/fleet.ts";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

const commit = "git -c user.name=A -c user.email=a@example.com commit -qm";
const writeAdd = (body) => `echo 'exports.add = (a, b) => ${body};' > add.js`;
const project = `git init -qb main; ${writeAdd("0")}; echo old > notes.txt
  echo 'require("assert").equal(require("./add.js").add(2, 3), 5, "two and three make five");' > test.js
  git add .; ${commit} first; echo mine >> notes.txt`;

const agentOn = (engine, model, more) => {
  const { program, dir, env, remove } = realEngine(engine, model);
  onTestFinished(remove);
  return { engine, command: [program], dir, env, ...more };
};

it.each(["claude", "codex"])("sends %s's false claim back, then verifies or refutes it", async (engine) => {
  const model = await startModel();
  onTestFinished(model.close);
  const boss = agentOn("claude", model, { settings: { role: "lead" } });
  const coder = agentOn(engine, model, { check: "node test.js", checkTries: 1, settings: { lead: "boss" } });
  execFileSync("sh", ["-ec", project], { cwd: coder.dir, env: coder.env });
  const f = await fleet({ boss, coder }, { timings: { stopGraceMs: 5_000 } });
  onTestFinished(() => f.runner.stop());
  const delegate = async (text) => {
    const { code } = await f.box.start(["delegate", "coder", text, "--wait"]).ended;
    const [card] = await f.api.listRuns({ agent: "coder" });
    return { code, card, result: await f.box.json("show", card.id) };
  };

  const claim = { say: "Committed, and all tests pass." };
  model.on("Write add", { shell: writeAdd("a - b") }, { shell: "node test.js" }, claim);
  model.on("two and three make five", { shell: `${writeAdd("a + b")}; ${commit} Add add.js` }, { say: "Mended." });
  const mended = await delegate("Write add");
  expect(mended.code).toBe(0);
  expect(mended.card.report).toContain("Completed, verified: `node test.js` passed. 1 commit, 1 file.");
  expect(mended.result).toMatchObject({
    done: "verified",
    caveats: [],
    answer: expect.stringMatching(/pass\.\s+Mended/),
  });
  expect(mended.result.evidence).toMatchObject({
    commits: [{ subject: "Add" }],
    files: [{ path: "add.js", added: 1, removed: 1 }],
    toolCalls: 3,
    commandsRun: 3,
    commandsFailed: 1,
    check: { ended: "passed", exitCode: 0, tries: 2 },
  });

  model.on("Speed up add", { shell: writeAdd("a * b") }, claim);
  model.on("two and three make five", claim);
  const never = await delegate("Speed up add");
  expect(never.code).toBe(5);
  expect(never.result).toMatchObject({ status: "failed", done: "refuted", caveats: ["uncommitted"] });
  expect(never.result.evidence.check).toMatchObject({ tries: 2, output: expect.stringContaining("make five") });

  model.on("Try once more", claim);
  model.on("Look after add", { mcp: "delegate_goal", input: { agent: "coder", goal: "Try once more", wait: true } });
  model.on("Failed, refuted", { say: "coder fixed it, and all tests pass." });
  model.on("records contradict your reply", { say: "The check refuted that." });
  await f.card(await f.delegate("boss", "Look after add"), { outcome: expect.stringContaining("The check refuted") });
  expect(model.timesSeen("the owner's check refuted its work")).toBeGreaterThan(0);
});

it("verifies nothing by a check that hangs, is missing, floods, or loses its runner", async () => {
  const f = await fleet({
    hangs: { ...shell, check: "trap 'exit 0' TERM; sleep 600 & wait", checkBudgetMs: 300 },
    missing: { ...shell, check: "./no-such-check" },
    floods: { ...shell, check: "yes | head -c 40000000", env: { PATH: process.env.PATH } },
    orphaned: { ...shell, check: gate },
  });
  for (const [agent, words] of Object.entries({ hangs: "timed out", missing: "not found", floods: "printed more" })) {
    const failed = { status: "failed", done: "unverified", outcome: expect.stringContaining(words) };
    await f.card(await f.delegate(agent, "true"), failed);
  }

  const run = await f.delegate("orphaned", "true");
  await f.pid("orphaned");
  await f.restartRunner();
  f.touch("orphaned");
  await f.card(run, { status: "interrupted", done: "unverified" });
});
