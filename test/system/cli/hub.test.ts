import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { machine } from "../../e2e/fixture.ts";

/** Some other program's server, which records what it is sent. */
async function stranger(port = 0) {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.headers))));
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { requests, port: String(server.address().port) };
}

describe("up", () => {
  it("keeps its home private, says what to try, and stops cleanly on either signal", async () => {
    const box = machine();
    const hub = box.start(["up", "--port", "0"]);
    await hub.says(/runwarden delegate echo/);
    expect(box.token()).toMatch(/^rw_\w{32,}$/);
    expect(statSync(join(box.home, "owner.token")).mode & 0o777).toBe(0o600);
    const token = box.token();
    expect(await hub.stop("SIGINT")).toEqual([0, null]);
    expect(await box.cli(["status"])).toMatchObject({ code: 3, stderr: expect.stringContaining("runwarden up") });

    const again = await box.up();
    expect(box.token()).toBe(token);
    expect(await again.stop("SIGTERM")).toEqual([0, null]);
    expect(hub.output.stderr + again.output.stderr).toBe("");
  });

  it("says which runs its stop interrupts", async () => {
    const box = machine();
    const hub = await box.up();
    await box.ok("agent", "add", "slow", "--engine", "command", "--", "sleep", "600");
    const { run } = await box.client().delegate({ agent: "slow", text: "first" });
    await box.client().delegate({ agent: "slow", text: "only queued" });
    await box.until(({ runs }) => runs.some(({ health }) => health === "working"));
    await hub.stop();
    expect((await hub.ended).stderr.match(/Stopping interrupts[^"]*/g)).toEqual([
      `Stopping interrupts run ${run} of slow.`,
    ]);
  });

  it("names a port in use, a second hub on its home and a second hub on its file, and changes nothing", async () => {
    const box = machine();
    const hub = await box.up("--no-runner");
    const record = readFileSync(join(box.home, "hub.json"), "utf8");
    const [other, third] = [machine(), machine()];
    const [samePort, sameHome, sameFile] = await Promise.all([
      other.cli(["up", "--port", hub.port]),
      box.cli(["up", "--port", "0", "--db", "another.db"]),
      third.cli(["up", "--port", "0", "--db", join(box.home, "runwarden.db")]),
    ]);
    expect(samePort).toMatchObject({ code: 1, stderr: expect.stringMatching(`port ${hub.port}.*in use`) });
    expect(sameHome).toMatchObject({ code: 1, stderr: expect.stringContaining(`${hub.url} (process ${hub.pid})`) });
    expect(sameFile).toMatchObject({ code: 1, stderr: expect.stringMatching(/Another Runwarden hub/) });
    const made = [join(other.home, "runwarden.db"), join(box.dir, "another.db"), join(third.home, "hub.json")];
    expect(made.filter(existsSync)).toEqual([]);
    expect(readFileSync(join(box.home, "hub.json"), "utf8")).toBe(record);
    await box.ok("status");
  });

  it("names the cause of malformed JSON, an oversized body and a wrong token, and stores nothing", async () => {
    const box = machine();
    const hub = await box.up("--no-runner");
    const post = async (body) => {
      const headers = { authorization: `Bearer ${box.token()}`, "content-type": "application/json" };
      const response = await fetch(`${hub.url}/v1/events`, { method: "POST", headers, body });
      return `${response.status} ${(await response.json()).message}`;
    };
    expect(await post('{"events": [')).toMatch(/^400 .*JSON/);
    expect(await post(JSON.stringify({ events: [], pad: "x".repeat(5_000_000) }))).toMatch(/^413 .*bodyBytes/);
    const wrong = await box.cli(["status"], { env: { RUNWARDEN_TOKEN: "rw_wrong" } });
    expect(wrong).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/token/) });
    expect((await box.json("status")).runs).toEqual([]);
  });
});

describe("the home's token", () => {
  it("goes to no other address, nor to whoever has the port after the hub died", async () => {
    const box = machine();
    const hub = await box.up("--no-runner");
    const other = await stranger();
    const redirected = await box.cli(["status"], { env: { RUNWARDEN_URL: `http://127.0.0.1:${other.port}` } });
    expect(redirected).toMatchObject({ code: 1, stderr: expect.stringContaining("RUNWARDEN_TOKEN") });
    expect((await box.cli(["status"], { env: { RUNWARDEN_URL: `localhost:${hub.port}/` } })).code).toBe(0);

    await hub.stop("SIGKILL");
    const heir = await stranger(Number(hub.port));
    expect((await box.cli(["status"])).code).toBe(3);
    expect([...other.requests, ...heir.requests]).toEqual([]);
  });
});

describe("status", () => {
  it("prints no control character from an agent, and says so when it loses the hub", async () => {
    const box = machine();
    const hub = await box.up("--no-runner");
    const hostile = "\x1b]0;owned\x07\x1b[2Jbuild\r\u202e\x9b1m done";
    await box
      .client()
      .report({ events: [{ run: "r1", source: "s", seq: 1, title: hostile, event: { type: "started" } }] });
    await box.client().setProgress({ run: "r1", text: hostile });
    const watch = box.start(["status", "--watch"]);
    await watch.says(/working +r1 +- +build/);
    await hub.stop("SIGKILL");
    await watch.says(/Status unknown/);
    expect(watch.output.stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });
});

it("dismisses the mark of an ending that --wait has printed, and no other", async () => {
  const box = machine();
  await box.up();
  await box.ok("agent", "add", "broken", "--engine", "command", "--", "sh", "-c", "exit 3");
  const { run: unwatched } = await box.json("delegate", "broken", "first");
  const printed = { code: 5, stdout: expect.stringContaining("code 3") };
  expect(await box.cli(["delegate", "broken", "second", "--wait"])).toMatchObject(printed);
  const marked = async () => (await box.client().status({})).marks.map(({ subject }) => subject.id);
  expect(await marked()).toEqual([unwatched]);

  expect(await box.cli(["retry", unwatched, "--wait"])).toMatchObject(printed);
  // A third failure in a row marks the agent, which is no ending that was printed.
  expect((await marked()).filter((run) => run !== unwatched)).toEqual(["broken"]);
  expect((await box.client().status({})).runs).toHaveLength(3);
});

describe("backup and doctor", () => {
  it("backs up a running hub to a file that another hub can start from", async () => {
    const box = machine();
    await box.up("--no-runner", "--db", "elsewhere.db");
    await box.ok("run", "--title", "kept", "--", "sleep", "0");
    await box.ok("backup", "copy.db");
    const restored = machine();
    await restored.up("--no-runner", "--db", join(box.dir, "copy.db"));
    expect((await restored.json("status")).runs).toMatchObject([{ title: "kept" }]);
  });

  it("finds nothing in a sound home, and gives the fix for each fault in a broken one", async () => {
    const box = machine();
    const hub = await box.up();
    await box.ok("attach", "codex");
    await box.ok("doctor");
    await box.ok("agent", "add", "coder", "--engine", "codex");
    await hub.stop();
    writeFileSync(join(box.dir, ".codex", "hooks.json"), "{}");
    writeFileSync(join(box.home, "runwarden.db"), "not a database, but long enough to be read as one");
    writeFileSync(join(box.home, "runner.json"), "", { mode: 0o644 });
    writeFileSync(join(box.home, "config.json"), "{");
    const { code, stdout } = await box.cli(["doctor", "--json"]);
    expect(code).toBe(4);
    expect(Object.fromEntries(JSON.parse(stdout).map(({ area, fix }) => [area, fix]))).toEqual({
      config: expect.stringContaining("Correct"),
      hub: "runwarden up",
      tokens: `chmod go= ${box.home}/runner.json`,
      database: expect.stringContaining("--db FILE"),
      engines: expect.stringContaining("Install"),
      hooks: "runwarden attach codex",
    });
  });
});
