import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { eventually, machine, script } from "../../e2e/fixture.ts";

const refusal = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });
const localAgents = (box) => JSON.parse(readFileSync(join(box.home, "agents.json"), "utf8")).agents;

describe("a damaged home", () => {
  it("names a token file that was cut short or replaced, and adopts no guessable token", async () => {
    const box = machine();
    const file = join(box.home, "owner.token");
    writeFileSync(file, "rw_1");
    expect(await box.cli(["up", "--port", "0"])).toMatchObject(refusal(/owner\.token is damaged.*Delete it/));
    rmSync(file);
    await box.up("--no-runner");
    writeFileSync(file, `\uFEFF${box.token()}\r\n\r\n`);
    await box.ok("status");
    writeFileSync(file, `rw_${"0".repeat(48)}`);
    expect(await box.cli(["status"])).toMatchObject(refusal(/owner\.token\. Delete that file/));
  });

  it("names a home that cannot be written", async () => {
    const box = machine();
    writeFileSync(join(box.dir, "file"), "");
    const env = { RUNWARDEN_HOME: join(box.dir, "file", "home") };
    const runner = await box.cli(["runner", "--hub", "127.0.0.1:1"], { env });
    expect(runner).toMatchObject(refusal(/Cannot write .*file\/home: .*set RUNWARDEN_HOME/));
  });

  it("says that the database lacks the agents in agents.json, and names a damaged agents.json or spool", async () => {
    const box = machine();
    const file = join(box.home, "agents.json");
    writeFileSync(join(box.home, "runner-name"), "box");
    writeFileSync(file, JSON.stringify({ agents: [{ name: "dev", engine: "command", dir: ".", command: ["cat"] }] }));
    const warning = async () => {
      const hub = await box.up();
      await hub.stop();
      return (await hub.ended).stderr;
    };
    expect(await warning()).toMatch(/agents\.json lists agents that \S+runwarden\.db does not have: dev\..*--db FILE/);
    writeFileSync(file, '{"agents": [');
    expect(await warning()).toMatch(/agents\.json: .*Correct that file/);
    rmSync(file);
    writeFileSync(join(box.home, "spools", "box", "1.sqlite"), "notes ".repeat(100));
    expect(await warning()).toMatch(/1\.sqlite: .*Move it/);
  });
});

it.each([
  ["send dev -", "messageCharacters"],
  ["delegate dev -", "messageCharacters"],
  ["check -", "rowCharacters"],
  ["hook stop", "inputBytes"],
  ["check - --config /dev/zero", "inputBytes"],
  ["runner --hub 127.0.0.1:1 --token-file /dev/zero", "inputBytes"],
])("refuses `%s` on input with no end, by the name %s, on a small heap", async (line, limit) => {
  const { stdin, ended } = machine().start(line.split(" "), { env: { NODE_OPTIONS: "--max-old-space-size=48" } });
  const pour = (error) => error || stdin.write("x".repeat(65_536), pour);
  pour();
  expect(await ended).toMatchObject(refusal(`limit ${limit}`));
});

it("takes the database from RUNWARDEN_DB, and passes that to no child", async () => {
  const told = (file) => script(`fs.writeFileSync("${file}", JSON.stringify(process.env))`);
  const box = machine({ config: { notify: { command: told("notify.json") } }, env: { RUNWARDEN_DB: "hunter2.db" } });
  await box.up();
  await box.ok("agent", "add", "dev", "--engine", "command", "--", ...told("engine.json"));
  await box.ok("delegate", "dev", "go", "--wait");
  await box.ok("run", "--", ...told("run.json"));
  await box
    .client()
    .report({ events: [{ run: "r", source: "s", seq: 1, event: { type: "parked", reason: "human" } }] });
  for (const name of ["engine.json", "run.json", "notify.json"]) {
    const file = join(box.dir, name);
    const env = await eventually(() => existsSync(file) && readFileSync(file, "utf8"));
    expect([name, env.includes("PATH"), env.includes("hunter2")]).toEqual([name, true, false]);
  }
  expect(await box.json("backup", "copy.db")).toMatchObject({ from: join(box.dir, "hunter2.db") });
});

it("sends a webhook through the proxy, and nothing for its own hub, even where Node is told to use one", async () => {
  const seen = [];
  const proxy = createServer((request, response) => response.end(String(seen.push(request.url))));
  proxy.on("connect", (request, socket) => socket.end(String(seen.push(request.url))));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close());
  const address = `http://127.0.0.1:${proxy.address().port}`;
  const box = machine({
    config: { notify: { webhook: "http://far.test/hook" } },
    env: { NODE_USE_ENV_PROXY: "1", HTTP_PROXY: address, HTTPS_PROXY: address },
  });
  await box.up();
  await box.ok("agent", "add", "echo", "--engine", "command", "--", "cat");
  await box.ok("delegate", "echo", "hello", "--wait");
  await box
    .client()
    .report({ events: [{ run: "r", source: "s", seq: 1, event: { type: "parked", reason: "human" } }] });
  await eventually(() => seen.length > 0);
  expect(seen).toEqual(["http://far.test/hook"]);
});

it("changes the same agent in agents.json as in the hub: by id or whole name, and never by a prefix", async () => {
  const box = machine();
  await box.up();
  await box.ok("agent", "add", "dev-prod", "--engine", "command", "--", "cat");
  const [agent] = await box.json("agent", "list");
  for (const line of ["agent set dev --engine none", "agent remove dev"]) {
    expect(await box.cli(line.split(" "))).toMatchObject(refusal("Give the whole name: dev-prod"));
  }
  const ignoredFlag = await box.cli(["agent", "add", "oss", "--engine", "codex", "--", "codex", "--oss"]);
  expect(ignoredFlag).toMatchObject({ code: 2, stderr: expect.stringContaining("--oss") });
  mkdirSync(join(box.dir, "other"));
  await box.ok("agent", "add", "DEV-prod", "--engine", "command", "--", "sh");
  await box.ok("agent", "set", agent.id, "--dir", "other");
  expect(localAgents(box)).toEqual([
    { name: "dev-prod", engine: "command", dir: join(box.dir, "other"), command: ["sh"] },
  ]);
  await box.ok("agent", "remove", "Dev-Prod");
  expect([localAgents(box), await box.json("agent", "list")]).toEqual([[], []]);
});
