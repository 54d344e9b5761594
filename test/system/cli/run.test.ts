import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { eventually, machine, quick, script } from "../../e2e/fixture.ts";

/** Says that it is ready, then ends when its input does. */
const patient = ["sh", "-c", "echo ready; cat"];

const only = (health) => (status) => status.runs.find((run) => run.health === health);

describe("run, with a hub", () => {
  it("passes input, output and the exit code through, and reports each ending", async () => {
    const box = machine();
    await box.up("--no-runner");
    const secret = `ghp_${"a1B2".repeat(9)}`;
    const [failed, killed, missing] = await Promise.all([
      box.cli(["run", "--agent", "ci", "--", "sh", "-c", "cat; echo oops >&2; exit 3", secret], { input: "in\n" }),
      box.cli(["run", "--title", "killed", "--", "sh", "-c", "kill -KILL $$"]),
      box.cli(["run", "--", "no-such-program"]),
    ]);
    expect(failed).toEqual({ code: 3, signal: null, stdout: "in\n", stderr: "oops\n" });
    expect(killed).toMatchObject({ signal: "SIGKILL", stderr: "" });
    expect(missing).toMatchObject({ code: 127, stderr: "runwarden: no-such-program: command not found\n" });

    const { runs } = await box.json("status");
    expect(runs.map((run) => run.status)).toEqual(["failed", "failed", "failed"]);
    expect(runs.find((run) => run.agent === "ci").outcome).toContain("code 3");
    expect(runs.find((run) => run.title === "killed").outcome).toContain("SIGKILL");
    expect(JSON.stringify(runs)).not.toContain(secret);
  });

  it("keeps a quiet command working, while one whose run was killed stalls and is swept", async () => {
    // Stalled for long enough that a loaded machine sees it.
    const box = machine({ config: { ...quick, policy: { ...quick.policy, sweepAfterMs: 6_000 } } });
    const hub = await box.up("--no-runner");
    // From another home, which has no copy of the hub's thresholds.
    const elsewhere = machine({ env: { RUNWARDEN_URL: hub.url, RUNWARDEN_TOKEN: box.token() } });
    const quiet = elsewhere.start(["run", "--title", "quiet", "--", ...patient]);
    const doomed = box.start(["run", "--title", "doomed", "--", ...patient]);
    await box.until(({ runs }) => runs.length === 2);
    await doomed.stop("SIGKILL");

    const seen = { quiet: new Set(), doomed: new Set() };
    await box.until(({ runs }) => {
      for (const run of runs) seen[run.title].add(run.health === "ended" ? run.status : run.health);
      return seen.doomed.has("interrupted");
    });
    expect([...seen.quiet]).toEqual(["working"]);
    expect([...seen.doomed].slice(-2)).toEqual(["stalled", "interrupted"]);

    const { marks } = await box.until((status) => status.marks.some((mark) => mark.action === "dismiss") && status);
    expect(await box.cli(["status", "--check"])).toMatchObject({
      code: 4,
      stdout: expect.stringMatching(/^Needs you/),
    });
    for (const mark of marks) await box.ok("dismiss", mark.key);
    await box.ok("status", "--check");
    quiet.stdin.end();
    expect(await quiet.ended).toMatchObject({ code: 0, stderr: "" });
  });

  it("loses nothing and orphans nothing when the hub is killed and comes back on another port", async () => {
    const box = machine({ config: quick });
    const first = await box.up("--no-runner");
    const [lasting, brief] = ["lasting", "brief"].map((title) =>
      box.start(["run", "--title", title, "--", ...patient]),
    );
    await box.until(({ runs }) => runs.length === 2);
    await box.ok("run", "--title", "acknowledged", "--", "sleep", "0");
    await first.stop("SIGKILL");
    brief.stdin.end();
    expect((await brief.ended).code).toBe(0);
    await box.ok("run", "--title", "unseen", "--", "sleep", "0");

    await box.up("--no-runner");
    const { runs } = await box.until((status) => only("working")(status) && status);
    expect(Object.fromEntries(runs.map((run) => [run.title, run.status]))).toEqual({
      lasting: "running",
      brief: "completed",
      acknowledged: "completed",
      unseen: "completed",
    });
    lasting.stdin.end();
    const { code, stderr } = await lasting.ended;
    expect(code).toBe(0);
    expect(stderr.split("\n").length).toBeLessThanOrEqual(2);
    await box.until((status) => status.runs.every((run) => run.status === "completed"));
  });

  it("runs to its end under a frozen hub, which gets the ending once it thaws", async () => {
    const box = machine();
    const hub = await box.up("--no-runner");
    hub.signal("SIGSTOP");
    const { code, stdout, stderr } = await box.cli(["run", "--", ...patient]);
    expect({ code, stdout }).toEqual({ code: 0, stdout: "ready\n" });
    expect(stderr).toMatch(/^runwarden: the ending is kept[^\n]*\n$/);
    hub.signal("SIGCONT");
    await box.until(({ runs }) => runs[0]?.status === "completed");
    await eventually(() => readdirSync(join(box.home, "undelivered", "own")).length === 0);
  });

  it("stops the command on a cancel, and tells a closed terminal from a failure", async () => {
    const box = machine();
    await box.up("--no-runner");
    const hungUp = box.start(["run", "--", ...patient]);
    await hungUp.says(/ready/);
    process.kill(-hungUp.pid, "SIGHUP");
    expect((await hungUp.ended).signal).toBe("SIGHUP");

    const run = box.start(["run", "--", "sleep", "600"]);
    await box.ok("cancel", (await box.until(only("working"))).id);
    expect((await run.ended).signal).toBe("SIGTERM");
    expect((await box.json("status")).runs.map(({ status }) => status)).toEqual(["cancelled", "interrupted"]);
  });
});

it("ends a cancelled command's daemon too", async () => {
  const box = machine();
  await box.up("--no-runner");
  const daemon = `child_process.spawn("sleep", ["600"], { detached: true, stdio: "inherit" }); console.log("ready")`;
  const run = box.start(["run", "--", ...script(daemon)]);
  await run.says(/ready/);
  await box.ok("cancel", (await box.until(only("working"))).id);
  // The daemon shares the command's output, which closes only once both are gone.
  expect((await run.ended).signal).toBe("SIGTERM");
});

describe("run, with no hub", () => {
  const counter = script(`
    for (const signal of ["SIGINT", "SIGHUP"]) process.on(signal, () => console.log(signal));
    process.on("SIGTERM", () => process.exit(7));
    console.log("ready");
    setInterval(() => {}, 1000);`);

  it("gives the command each signal once, whether it was sent to the group or to run alone", async () => {
    const run = machine().start(["run", "--", ...counter]);
    await run.says(/ready/);
    process.kill(-run.pid, "SIGINT");
    await run.says(/SIGINT/);
    run.signal("SIGHUP");
    await run.says(/SIGHUP/);
    run.signal("SIGTERM");
    const { code, stdout, stderr } = await run.ended;
    expect({ code, stdout }).toEqual({ code: 7, stdout: "ready\nSIGINT\nSIGHUP\n" });
    expect(stderr).toMatch(/^runwarden: [^\n]*No hub is running[^\n]*\n$/);
  });

  it("points to a shell when it is given a whole command line as one word", async () => {
    const { code, stderr } = await machine().cli(["run", "--", "echo hi | cat"]);
    expect([code, stderr]).toEqual([127, expect.stringContaining("-- sh -c 'LINE'")]);
  });

  it("starts nothing when the agent's name could never be reported", async () => {
    const { code, stdout, stderr } = await machine().cli(["run", "--agent", "a b", "--", ...patient]);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain('--agent "a b"');
  });
});
