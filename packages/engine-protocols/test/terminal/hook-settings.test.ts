import { hookCommand, hookEvents, withHooks, withoutHooks } from "@runwarden/engine-protocols/terminal";
import { expect, it } from "vitest";

const command = hookCommand("codex", "/home/o'neil/a b", ["node", "/opt/run-warden.js"]);
const ours = { type: "command", command, timeout: 3 };
const theirs = { type: "command", command: "lint" };

it("quotes the hook's words for a shell, and silences it", () => {
  expect(command).toBe(
    "RUNWARDEN_ENGINE_PID=$PPID RUNWARDEN_HOME='/home/o'\\''neil/a b' node /opt/run-warden.js hook codex >/dev/null 2>&1 || true",
  );
});

it.each([{}, { model: "x" }, { hooks: { Stop: [{ hooks: [theirs] }, "odd"], Other: [] } }])(
  "adds and removes its own hooks alone in %j",
  (before) => {
    const after = withHooks(before, "codex", command);
    for (const event of hookEvents.codex) expect(after.hooks[event].at(-1)).toEqual({ hooks: [ours] });
    expect([withoutHooks(after), withoutHooks(before)]).toEqual([before, before]);
  },
);

it("leaves a hook that is right in its place, and replaces one that is stale or doubled", () => {
  const stop = (...hooks) => withHooks({ hooks: { Stop: [{ hooks }] } }, "codex", command).hooks.Stop;
  const replaced = [{ hooks: [theirs] }, { hooks: [ours] }];
  expect(stop(ours, theirs)).toEqual([{ hooks: [ours, theirs] }]);
  expect([stop({ command: hookCommand("codex", "/old", []) }, theirs), stop(ours, ours, theirs)]).toEqual([
    replaced,
    replaced,
  ]);
});

it.each([
  [{ hooks: "none" }, '"hooks" is not an object'],
  [{ hooks: { Stop: {} } }, '"hooks.Stop" is not a list'],
])("refuses %j", (settings, why) => expect(() => withoutHooks(settings)).toThrow(why));
