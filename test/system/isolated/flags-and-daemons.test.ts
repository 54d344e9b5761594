import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { whyNotCommand } from "@runwarden/runner/cli";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { alive } from "../../../apps/runner/test/scratch.ts";
import { engineUnderTest } from "../engines/engine-session.ts";
import { startModel } from "../engines/scripted-model.ts";

const flagsInHelp = async (name) => {
  const { program, env, dir } = await engineUnderTest(name);
  const help = execFileSync(program, ["--help"], { env, cwd: dir, encoding: "utf8", stdio: "pipe" });
  const flags = [...help.matchAll(/^ {2}(?:-\w, | {4})?(--[\w-]+)(?:, --[\w-]+)?( <)?/gm)];
  const refuses = ([, flag, value]) => whyNotCommand({ engine: name, command: [name, flag, ...(value ? ["x"] : [])] });
  const names = (found) => found.map(([, flag]) => flag).join(" ");
  return { refused: names(flags.filter(refuses)), taken: names(flags.filter((flag) => !refuses(flag))) };
};

describe("the flags in an engine's own help", () => {
  it("are refused for Codex, but for these", async () => {
    expect((await flagsInHelp("codex")).taken).toBe(
      "--config --enable --disable --strict-config --model --sandbox --ask-for-approval --no-alt-screen --no-daemon",
    );
  });

  it("are passed to Claude Code, but for these", async () => {
    expect((await flagsInHelp("claude")).refused).toBe(
      "--bg --cloud --desktop --environment --from-pr --input-format --output-format --remote-control --session-id --teleport --tmux",
    );
  });
});

describe("a flag that Codex is given", () => {
  it("sends the prompt to the provider that -c names, and to no other", async () => {
    const local = await startModel();
    onTestFinished(local.close);
    const provider = `model_providers.local={name="local",base_url="${local.url}/v1",wire_api="responses"}`;
    const { model, open } = await engineUnderTest("codex", { args: ["-c", provider, "-c", "model_provider=local"] });
    await (await open()).turn("Private");
    expect([local.timesSeen("Private"), model.timesSeen("Private")]).toEqual([1, 0]);
  });

  it.each([
    [["--enable", "no_such_feature"]],
    [["--disable", "no_such_feature"]],
    [["--strict-config", "-c", "no_such_key=1"]],
  ])("is read by its app-server, which complains of %j", async (args) => {
    const { open } = await engineUnderTest("codex", { args });
    await expect(open()).rejects.toThrow("no_such_");
  });
});

it.each(["codex", "claude", "opencode"])(
  "ends the daemon of %s's cancelled run, and no earlier run's",
  async (name) => {
    const { model, dir, open } = await engineUnderTest(name);
    const daemon = (file) =>
      `(setsid sh -c 'echo $$ > ${file}.new; mv ${file}.new ${file}; exec sleep 600' >/dev/null 2>&1 &); until [ -e ${file} ]; do sleep 0.05; done`;
    const pidIn = async (file) => {
      await vi.waitUntil(() => existsSync(join(dir, file)), { timeout: 60_000 });
      return Number(readFileSync(join(dir, file), "utf8"));
    };
    model.on("Start the server", { shell: daemon("earlier") });
    model.on("Do the long job", { shell: `${daemon("later")}; sleep 600` });
    const session = await open();
    await session.beginRun();
    await session.turn("Start the server");
    await session.beginRun();
    await session.send("work", "Do the long job");
    const [earlier, later] = [await pidIn("earlier"), await pidIn("later")];
    await session.interrupt();
    await session.next("turn_ended");

    expect(await session.stopDetached(5_000)).toEqual({ stillRunning: [] });
    expect(await alive(earlier, later)).toEqual([earlier]);
    expect((await session.turn("Hello")).ending.status).toBe("completed");
    await session.close(5_000);
    expect(await alive(earlier)).toEqual([]);
  },
);
