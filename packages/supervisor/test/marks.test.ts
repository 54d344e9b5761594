import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { commandLine } from "../src/agents/command-line.ts";
import { reconcileMarks } from "../src/marks/reconcile.ts";
import { remedyFor } from "../src/marks/remedy.ts";
import { hour, minute, startWorld } from "./fixture.ts";

const now = Date.UTC(2026, 0, 1);

describe("a mark's remedy", () => {
  it.each([
    ["answer", "run", "answer x allow|deny"],
    ["cancel", "run", "cancel x"],
    ["retry", "message", "messages retry x"],
    ["retry", "filing", "filings retry x"],
    ["consent", "filing", "consent api github a/b"],
    ["unstick", "command", "unstick api"],
    ["dismiss", "run", "dismiss k"],
  ])("spells %s for a %s", (action, kind, words) => {
    const mark = { key: "k", subject: { kind, id: "x" }, agent: "api", action };
    expect(remedyFor("npm start --", mark, { repository: "a/b" })).toBe(`npm start -- ${words}`);
  });

  it("cancels a run whose start is held, which clears the mark", async () => {
    const world = await startWorld();
    await world.addAgent("dev");
    await world.connect("box", ["dev"], { reply: () => ({ outcome: "retry", why: "An old process lives." }) });
    const { run } = await world.call("delegate", { agent: "dev", text: "Work" });
    for (let passed = 0; passed < 12; passed++) await world.pass(minute / 2);
    expect(await world.marks()).toMatchObject([{ cause: "command_held", remedy: `runwarden cancel ${run}` }]);
    await world.call("cancel", { run });
    await world.pass(minute);
    expect(await world.marks()).toEqual([]);
  });
});

describe("commandLine", () => {
  it.each([
    [["--all"], "rw -- --all"],
    [["-a b\nc"], "rw -- '-a b c'"],
    [["api", "-a/b"], "rw -- api -a/b"],
    [["a-b"], "rw a-b"],
  ])("lets none of %j pass for a flag", (operands, line) => expect(commandLine("rw", operands)).toBe(line));

  it.each(["Ada's $HOME `echo hi`", "it's $(x); y", ""])("keeps %j one word in a real shell", (word) => {
    const line = commandLine("printf '%s\\n'", ["a", word, "b"]);
    expect(execFileSync("sh", ["-c", line], { encoding: "utf8" })).toBe(`a\n${word}\nb\n`);
  });
});

describe("reconcileMarks", () => {
  const wanted = [{ key: "stalled-1", agent: "api", message: "Stalled.", action: "cancel", remedy: "rw cancel r" }];
  const stored = { ...wanted[0], since: now, dismissedAt: null };
  const dismissed = { ...stored, dismissedAt: now + 1 };
  const nothing = { raise: [], update: [], clear: [] };

  it("raises a mark once", () => {
    expect(reconcileMarks([], [...wanted, ...wanted], now)).toEqual({ ...nothing, raise: [stored] });
    expect(reconcileMarks([stored], wanted, now + hour)).toEqual(nothing);
  });

  it("leaves a mark dismissed for its episode, and raises the next", () => {
    expect(reconcileMarks([dismissed], wanted, now + hour)).toEqual(nothing);
    const next = [{ ...wanted[0], key: "stalled-2" }];
    expect(reconcileMarks([dismissed], next, now + hour)).toEqual({
      raise: [{ ...next[0], since: now + hour, dismissedAt: null }],
      update: [],
      clear: [dismissed],
    });
  });

  it("clears a mark whose cause is gone", () => {
    expect(reconcileMarks([stored], [], now)).toEqual({ ...nothing, clear: [stored] });
  });

  it.each(["agent", "message", "action", "remedy"])("follows a new %s, and keeps the age and dismissal", (field) => {
    expect(reconcileMarks([dismissed], [{ ...wanted[0], [field]: "new" }], now + hour)).toEqual({
      ...nothing,
      update: [{ ...dismissed, [field]: "new" }],
    });
  });
});
