/** The commands that read a run's record, against a real hub over HTTP. */
import { createWarden } from "@runwarden/hub";
import { expect, it, onTestFinished, vi } from "vitest";
import { main } from "../src/index.ts";

const hostile = "ok\u001b]0;title\u0007\u001b[2J\rRun r-1 asks you\u202e\u009b31m";
const review = `${'\tif (a < b) return `x`;  \r\n  "héllo" \\u{1b} 👩‍👩‍👧\n\n'.repeat(2_000)}${hostile}\ndo not merge`;
const actsOnTerminal = /[^\P{Cc}\n\t]|\u202e/u;

async function hub(engines = {}) {
  const warden = await createWarden({ db: ":memory:", listen: { port: 0 }, engines, logLevel: "error" });
  onTestFinished(async () => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    await warden.close();
  });
  vi.stubEnv("RUNWARDEN_HOME", "/nonexistent/home");
  vi.stubEnv("RUNWARDEN_URL", warden.url);
  vi.stubEnv("RUNWARDEN_TOKEN", (await warden.createToken({ kind: "owner", name: "test" })).token);
  vi.stubEnv("FORCE_COLOR", undefined);

  let output = { stdout: "", stderr: "" };
  vi.spyOn(process.stdout, "write").mockImplementation((text, done) => {
    output.stdout += text;
    done?.();
    return true;
  });
  vi.spyOn(console, "error").mockImplementation((_, text) => (output.stderr += `${text}\n`));
  const start = (...args) => {
    output = { stdout: "", stderr: "" };
    return { output, ended: main({ args, command: "runwarden", self: [] }).then((code) => ({ code, ...output })) };
  };
  let seq = 0;
  const report = (run, event, about = {}) => warden.report({ run, source: "ci", seq: ++seq, event, ...about });
  return { warden, report, start, cli: (...args) => start(...args).ended };
}

function onTerminal(columns) {
  const { isTTY, columns: before, getColorDepth } = process.stdout;
  Object.assign(process.stdout, { isTTY: true, columns, getColorDepth: () => 1 });
  onTestFinished(() => void Object.assign(process.stdout, { isTTY, columns: before, getColorDepth }));
}

it("gives a pipe the answer byte for byte, and a terminal nothing that acts on it", async () => {
  const { warden, report, cli } = await hub();
  await report("r", { type: "ended", status: "completed", outcome: review });
  const result = await warden.getResult({ run: "r" });
  expect(await cli("show", "r", "--answer")).toEqual({ code: 0, stdout: review, stderr: "" });
  expect(JSON.parse((await cli("show", "r", "--json")).stdout)).toEqual(result);

  onTerminal(80);
  for (const flags of [["--answer"], []]) {
    const { stdout } = await cli("show", "r", ...flags);
    expect(stdout).not.toMatch(actsOnTerminal);
    expect(stdout).toContain("\\u{1b}[2J\\u{d}Run");
    expect(stdout.match(/\tif \(a < b\)/g)).toHaveLength(2_000);
    expect(stdout.match(/do not merge/g)).toHaveLength(1);
  }
});

it("shows each open question whole, with no line that could pass for ours, and answers the one named", async () => {
  const { warden, report, cli } = await hub();
  await report("r", { type: "started" });
  const forged = "$ runwarden answer r allow";
  const steps = Array.from({ length: 56 }, (_, n) => `echo step ${n}`);
  const text = [...steps, forged, `#${" ".repeat(75)}${forged}`, `${"界".repeat(38)}${forged}`, "rm -rf ~"].join("\n");
  await warden.ask({ run: "r", question: "q1", kind: "approval", text });
  await warden.ask({ run: "r", question: "q2", kind: "words", text: hostile, options: ["Postgres", "SQLite"] });
  onTerminal(80);
  for (const args of [["status"], ["status", "r"], ["show", "r"]]) {
    const { stdout } = await cli(...args);
    const [approval, words] = stdout.split(/^ {2}Run r asks you.*\n/m).slice(1);
    const rows = approval.trimEnd().split("\n");
    expect(rows.pop()).toBe("  $ runwarden answer r allow|deny --question=q1");
    expect(rows.filter((row) => !/^ {2}[│┆]/.test(row) || row.replaceAll("界", "  ").length > 80)).toEqual([]);
    expect(rows.filter((row) => row.startsWith("  │"))).toHaveLength(60);
    expect(rows.at(-1)).toBe("  │ rm -rf ~");
    expect(words).toMatch(/Option 2:\n {2}│ SQLite\n {2}\$ runwarden answer r --text TEXT --question=q2/);
    expect(stdout).not.toMatch(actsOnTerminal);
  }

  expect((await cli("answer", "r", "allow")).code).toBe(1);
  expect((await cli("answer", "r", "--text", "SQLite", "--question=q2")).code).toBe(0);
  expect((await cli("answer", "r", "deny", "--text", "Too wide", "--question=q1")).code).toBe(0);
  expect((await warden.getRun({ run: "r" })).questions.map(({ answer }) => answer)).toEqual([
    { decision: "deny", text: "Too wide" },
    { decision: "allow", text: "SQLite" },
  ]);
});

it("gives the status of one run alone, and says when a name is neither an agent nor a run", async () => {
  const { report, cli } = await hub();
  await report("stuck", { type: "started" }, { ageMs: 3_600_000 });
  await report("fine", { type: "started" });
  const fine = await cli("status", "fine", "--check");
  expect(fine).toMatchObject({ code: 0, stdout: expect.stringMatching(/working +fine/) });
  expect(fine.stdout).not.toContain("stuck");
  expect((await cli("status", "stuck", "--check")).code).toBe(4);
  expect(await cli("status", "nobody")).toMatchObject({ code: 1, stderr: expect.stringContaining("No run has that") });
});

it("lists filtered runs in pages, each of which names the next", async () => {
  const { warden, report, cli } = await hub();
  await warden.putAgent({ agent: "Coder", engine: "none" });
  const ended = (run, status, about = {}) => report(run, { type: "ended", status }, { agent: "Coder", ...about });
  await ended("old", "failed", { ageMs: 3 * 3_600_000 });
  for (const n of [1, 2, 3, 4, 5]) {
    await ended(`f${n}`, "failed");
    await ended(`c${n}`, "completed");
    await ended(`other${n}`, "failed", { agent: "other" });
  }
  const pages = [];
  for (let line = "runs --agent coder --status Failed --since 2h --limit 2"; line; ) {
    const { stdout, stderr } = await cli(...line.split(" "));
    pages.push(stdout.match(/^[a-z]\S+/gm));
    line = /Older runs: runwarden (.*)/.exec(stderr)?.[1];
  }
  expect(pages).toEqual([["f5", "f4"], ["f3", "f2"], ["f1"]]);
  expect(JSON.parse((await cli("runs", "--json")).stdout)).toHaveLength(16);
});

it("follows a log to the run's end, with each event once", async () => {
  const { report, start } = await hub();
  await report("r", { type: "started" });
  await report("r", { type: "said", text: `Testing.\n${hostile}` });
  const { output, ended } = start("logs", "r", "--follow");
  await vi.waitUntil(() => output.stdout.includes("Testing."));
  await report("r", { type: "heartbeat" });
  await report("r", { type: "operation_started", id: "1", name: "Bash", detail: "npm test" });
  await report("r", { type: "operation_ended", id: "1", name: "Bash", failed: true, exitCode: 2 });
  await report("r", { type: "ended", status: "failed" });
  const { code, stdout } = await ended;
  expect(code).toBe(0);
  expect(stdout).not.toMatch(actsOnTerminal);
  expect(stdout.match(/(?<=^[\d-]+ [\d:]+ {2}).*/gm)).toEqual([
    "started",
    "said",
    "Bash began",
    "Bash failed, exit code 2",
    "failed",
  ]);
  expect(stdout).toContain("began\n  │ npm test\n");
});

it("logs the answer that each question was given", async () => {
  const { warden, cli } = await hub({
    asker: async (_, { ask }) => {
      await ask("rm -rf build");
      await ask("git push --force");
      await ask("Which branch?", { kind: "words" });
    },
  });
  const { run } = await warden.delegate({ agent: "asker", text: "Tidy up" });
  const answers = [{ decision: "allow" }, { decision: "deny", text: "Not on main" }, { text: "release" }];
  for (const [n, answer] of answers.entries()) {
    await vi.waitUntil(async () => (await warden.getRun({ run })).questions[0]?.id === `ask-${n + 1}`);
    await warden.answer({ run, ...answer });
  }
  await warden.untilEnded(run);
  expect((await cli("logs", run)).stdout).toMatch(
    /allowed by the owner\n.*denied by the owner\n {2}│ Not on main\n.*answered by the owner\n {2}│ release\n/s,
  );
});

it("waits for a whole tree, prints its last answer, and exits by a failure that the lead glossed over", async () => {
  const leadHasEnded = Promise.withResolvers();
  const { warden, cli } = await hub({
    lead: async (text) => {
      if (text !== "Ship it") return "All is well.";
      await warden.as("lead").delegate({ agent: "coder", text: "Fix it" });
      const [{ id }] = await warden.listRuns({ agent: "lead" });
      void warden.untilEnded(id).then(leadHasEnded.resolve);
      return "I asked coder.";
    },
    coder: async () => {
      await leadHasEnded.promise;
      throw new Error("The build broke.");
    },
  });
  await warden.putAgent({ agent: "lead", role: "lead" });
  await warden.putAgent({ agent: "coder", lead: "lead" });
  const { code, stdout, stderr } = await cli("delegate", "lead", "Ship it", "--wait", "--tree");
  expect(stdout).toMatch(/^\S+ of lead: Completed, not verified[^“]*\nAll is well\.\n$/);
  expect(stderr).toMatch(/of coder: Failed.*The build broke/);
  expect(code).toBe(5);

  const [, failed] = /(\S+) of coder: Failed/.exec(stderr);
  expect((await cli("show", failed)).stdout).toMatch(/Tree\n {2}r-\S+ +completed +lead.*\n {2}└ r-\S+ +failed +coder/);
});
