import { acp, codex, command } from "@runwarden/runner/engines";
import { expect, it } from "vitest";
import { ended, open, scratch } from "./fixture.ts";

it("runs a program of runwarden/engines in its folder, and checks its work", async () => {
  const program = ["sh", "-c", 'echo "$WORD" | tee made'];
  const builder = command({ command: program, dir: scratch(), env: { WORD: "built" }, check: "grep built made" });
  const warden = await open({ engines: { builder } });
  const { run } = await warden.delegate({ agent: "builder", text: "go" });
  expect(await ended(warden, run)).toMatchObject({ status: "completed", done: "verified" });
  expect((await warden.getResult({ run })).answer.trim()).toBe("built");
});

it("lets a function replace such an engine's check", async () => {
  const check = () => ({ passed: false, output: "nothing was built" });
  const warden = await open({ engines: { builder: { ...command({ command: ["true"], dir: scratch() }), check } } });
  const { run } = await warden.delegate({ agent: "builder", text: "go" });
  expect(await ended(warden, run)).toMatchObject({ status: "failed", done: "refuted" });
});

it.each([
  [() => codex({ cwd: "." }), /codex\(\).*cwd/s],
  [() => codex({ check: " " }), /blank check/],
  [() => codex({ format: "codex" }), /only for command/],
  [() => acp({}), /needs command/],
])("refuses %s", (make, cause) => {
  expect(make).toThrow(cause);
});
