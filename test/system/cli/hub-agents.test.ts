import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { machine, quick } from "../../e2e/fixture.ts";

describe("agents from the command line", () => {
  it("delegates straight after an add, and exits by the outcome", async () => {
    const box = machine({ config: quick });
    await box.up();
    const added = await box.ok("agent", "add", "shell", "--engine", "command", "--token-ceiling", "500", "--", "sh");
    expect(added).toContain("ready");
    const done = await box.cli(["delegate", "shell", "-", "--wait"], { input: "echo from stdin" });
    expect(done).toMatchObject({ code: 0, stdout: expect.stringContaining("from stdin") });
    expect((await box.cli(["delegate", "shell", "exit 9", "--wait"])).code).toBe(5);

    const waiting = box.start(["delegate", "shell", "sleep 600", "--wait"]);
    const run = await box.until(({ runs }) => runs.find(({ health }) => health === "working"));
    await box.ok("cancel", run.id);
    expect((await waiting.ended).code).toBe(6);

    await box.ok("agent", "set", "shell", "--direction", "Keep it short.");
    expect(await box.json("agent", "list")).toMatchObject([{ direction: expect.stringContaining("Keep it short.") }]);
    await box.ok("agent", "remove", "shell");
    expect(await box.json("agent", "list")).toEqual([]);
  });

  it("writes nothing on this machine when the hub refuses the agent", async () => {
    const box = machine();
    await box.up("--no-runner");
    const refused = await box.cli(["agent", "add", "a", "--engine", "command", "--lead", "nobody", "--", "cat"]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("nobody") });
    expect(existsSync(join(box.home, "agents.json"))).toBe(false);
  });

  it("runs an agent on another machine with its runner's token, and waits through a hub restart", async () => {
    const box = machine({ config: quick });
    const hub = await box.up("--no-runner");
    const token = (await box.ok("token", "create", "runner", "far")).trim();
    const far = machine();
    const misnamed = await far.cli(["runner", "--hub", hub.url, "--name", "near"], { env: { RUNWARDEN_TOKEN: token } });
    expect(misnamed).toMatchObject({ code: 1, stderr: expect.stringContaining("far") });
    const runner = await far.runner(hub, { name: "far", token });
    await far.ok("agent", "add", "shell", "--engine", "command", "--", "sh");

    const waiting = box.start(["delegate", "shell", "until [ -e go ]; do sleep 0.1; done; echo finished", "--wait"]);
    await waiting.says(/^working/m, "stderr");
    await hub.stop("SIGKILL");
    writeFileSync(join(far.dir, "go"), "");
    await waiting.says(/Still waiting/, "stderr");
    await box.up("--no-runner", "--port", hub.port);
    expect(await waiting.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("finished") });

    await runner.stop();
    await box.until(({ agents }) => !agents[0].connectivity.canWork);
    const remedy = `runwarden runner --hub ${hub.url}`;
    expect(await box.ok("status")).toContain(remedy);
    expect(await box.cli(["delegate", "shell", "true"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(remedy),
    });
    await far.start(remedy.split(" ").slice(1)).says(/Runner far is connected/);
  });

  it("lets a runner on the hub's machine run agents that were added before it had a name", async () => {
    const box = machine();
    const hub = await box.up("--no-runner");
    expect(await box.ok("agent", "add", "echo", "--engine", "command", "--", "cat")).toContain("offline");
    await box.runner(hub, { name: "late" });
    await box.until(({ agents }) => agents[0].connectivity.canWork);
    expect(await box.ok("delegate", "echo", "hello", "--wait")).toContain("hello");

    const failed = await box.cli(["send", "echo", "hi", "--via", "supervisor", "--wait", "--json"]);
    expect(failed.code).toBe(5);
    const { id } = JSON.parse(failed.stdout);
    expect(await box.ok("messages")).toContain(id);
    expect(await box.json("messages", "drop", id)).toMatchObject({ dropped: true });
  });
});
