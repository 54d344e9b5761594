import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isAttached, planAttach } from "@runwarden/runner/cli";
import { expect, it, onTestFinished } from "vitest";

const setUp = (text?) => {
  const userHome = fs.mkdtempSync(join(tmpdir(), "attach-"));
  onTestFinished(() => fs.rmSync(userHome, { recursive: true }));
  const [home, file] = [join(userHome, "it's $home"), join(userHome, ".claude", "settings.json")];
  fs.mkdirSync(join(userHome, ".claude"));
  if (text !== undefined) fs.writeFileSync(file, text);
  const plan = (rest = {}) => planAttach({ engine: "claude", home, userHome, self: ["runwarden"], ...rest });
  return { userHome, home, file, plan, read: () => fs.readFileSync(file, "utf8") };
};

const mine = { model: "opus", hooks: { Stop: [{ matcher: "", hooks: [{ type: "command", command: "say done" }] }] } };

it("changes nothing until applied, applies once, and detaches back to the same bytes", () => {
  const original = `${JSON.stringify(mine, null, "\t")}\n`.replaceAll("\n", "\r\n");
  const { home, plan, read } = setUp(original);
  expect([plan().attached, read(), isAttached(home, "claude")]).toEqual([false, original, false]);
  expect([plan().apply(), plan().apply(), plan().attached]).toEqual([true, false, true]);
  const { model, hooks } = JSON.parse(read());
  expect([model, hooks.Stop.map((group) => group.hooks[0].command)]).toEqual(["opus", ["say done", plan().command]]);
  expect(Object.keys(hooks).sort()).toEqual([...plan().events].sort());
  expect([plan().detach(), plan().detach(), read(), isAttached(home, "claude")]).toEqual([
    true,
    false,
    original,
    false,
  ]);
});

it("replaces its hooks when the CLI has moved, and keeps an edit made after the plan", () => {
  const { file, plan, read } = setUp("\ufeff{}");
  plan({ self: ["/old/runwarden"] }).apply();
  const later = plan();
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(read()), theme: "dark" }));
  later.apply();
  expect(read()).not.toContain("/old/");
  later.detach();
  expect(JSON.parse(read())).toEqual({ theme: "dark" });
});

it("writes through a link, even a dangling one, and keeps the file's mode", () => {
  const { userHome, file, plan } = setUp();
  const target = join(userHome, "dotfiles.json");
  fs.symlinkSync("../dotfiles.json", file);
  plan().apply();
  fs.chmodSync(target, 0o664);
  plan().detach();
  expect([fs.lstatSync(file).isSymbolicLink(), fs.statSync(target).mode & 0o777]).toEqual([true, 0o664]);
});

it.each(['{"a":1,}', "[]", '{"hooks":[]}', '{"hooks":{"Stop":{}}}'])("refuses %s and leaves it untouched", (text) => {
  const { home, file, plan, read } = setUp();
  const early = plan();
  fs.writeFileSync(file, text);
  for (const act of [plan, early.apply, early.detach]) expect(act).toThrow(`${file} was left as it is`);
  expect([read(), isAttached(home, "claude")]).toEqual([text, false]);
});

it("puts Codex's hooks where CODEX_HOME says", () => {
  const { userHome, plan } = setUp();
  plan({ engine: "codex", env: { CODEX_HOME: join(userHome, "elsewhere") } }).apply();
  expect(JSON.parse(fs.readFileSync(join(userHome, "elsewhere", "hooks.json"), "utf8")).hooks.Interrupt).toHaveLength(
    1,
  );
});

it("gives a command that survives any path, and is silent and successful when the CLI is gone", () => {
  const { userHome, home, plan } = setUp();
  const out = join(userHome, "out");
  const script = 'printf "%s|" "$RUNWARDEN_HOME" "$RUNWARDEN_ENGINE_PID" "$@" > "$0"';
  spawnSync("sh", ["-c", plan({ self: ["sh", "-c", script, out] }).command]);
  expect(fs.readFileSync(out, "utf8")).toBe(`${home}|${process.pid}|hook|claude|`);
  const gone = spawnSync("sh", ["-c", plan({ self: [join(userHome, "gone")] }).command], { encoding: "utf8" });
  expect(gone).toMatchObject({ status: 0, stdout: "", stderr: "" });
});
