import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { leadInstructions } from "@runwarden/supervisor";
import { expect, it, onTestFinished } from "vitest";
import { bin, eventually, machine } from "../../e2e/fixture.ts";

const team = async () => {
  const box = machine();
  const hub = await box.up();
  const owner = box.client();
  await owner.putAgent({ agent: "boss", engine: "none", role: "lead", repository: "ada/app" });
  await owner.putAgent({ agent: "dev", engine: "none", lead: "boss" });
  await owner.putAgent({ agent: "stranger", engine: "none" });

  const mcp = async (args, env = {}) => {
    const client = new Client({ name: "test", version: "1" });
    const notices = [];
    client.fallbackNotificationHandler = async (notice) => void notices.push(notice);
    const launch = { command: process.execPath, args: [bin, "mcp", ...args], env: { ...box.env, ...env } };
    await client.connect(new StdioClientTransport(launch));
    onTestFinished(() => client.close());
    const names = async () => (await client.listTools()).tools.map(({ name }) => name);
    const call = (name, input = {}) => client.callTool({ name, arguments: input });
    return { client, notices, names, call };
  };
  return { box, hub, owner, mcp };
};

it("serves an agent only its own tools and subordinates over stdio, and a grant without a restart", async () => {
  const { box, owner, mcp } = await team();
  const { token } = await owner.createToken({ kind: "agent", name: "dev" });
  const [boss, dev] = await Promise.all([mcp(["--as", "boss"]), mcp([], { RUNWARDEN_TOKEN: token })]);
  expect(boss.client.getInstructions()).toBe(leadInstructions);
  expect(boss.client.getServerCapabilities().experimental).toBeUndefined();
  expect(await boss.names()).toContain("delegate_goal");
  expect((await boss.call("subordinate_status")).structuredContent.agents).toMatchObject([{ name: "dev" }]);
  const { run } = await owner.delegate({ agent: "stranger", text: "Work" });
  for (const [tool, input] of [
    ["delegate_goal", { agent: "stranger", goal: "x" }],
    ["check_delegation", { run }],
    ["cancel_run", { run }],
  ])
    expect((await boss.call(tool, input)).isError, tool).toBe(true);

  const { id } = await owner.send({ to: "dev", text: "Hello" });
  expect(await dev.names()).not.toContain("check_work");
  dev.notices.length = 0;
  await box.ok("grant", "dev", "check_work");
  await eventually(() => dev.notices.some(({ method }) => method === "notifications/tools/list_changed"));
  expect(await dev.names()).toContain("check_work");
  await box.ok("revoke", "dev", "check_work");
  expect((await dev.call("check_work")).content[0].text).toContain("switched off by the owner");
  expect((await owner.getMessage({ message: id })).state).toBe("queued");

  const impostor = await box.cli(["mcp", "--as", "boss"], { env: { RUNWARDEN_TOKEN: token } });
  expect(impostor).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("acts for no other agent") });
  expect(await box.cli(["mcp", "--as", "boss"])).toMatchObject({ code: 0, stdout: "" });
});

it("counts a message pushed on a channel as consumed only once it is acknowledged", async () => {
  const { owner, mcp } = await team();
  const dev = await mcp(["--as", "dev", "--channels"]);
  expect(dev.client.getServerCapabilities().experimental).toEqual({ "claude/channel": {} });
  await dev.names();
  const pushed = () => dev.notices.filter(({ method }) => method === "notifications/claude/channel");
  const ids = [];
  for (const text of ["Größe?", "Second"]) {
    ids.push((await owner.send({ to: "dev", text })).id);
    await eventually(() => pushed().length >= ids.length);
  }
  expect(pushed().map(({ params }) => params)).toEqual([
    { content: "Größe?", meta: { message_id: ids[0] } },
    { content: "Second", meta: { message_id: ids[1] } },
  ]);
  await dev.call("acknowledge_message", { message_id: ids[0] });
  const states = await Promise.all(ids.map(async (message) => (await owner.getMessage({ message })).state));
  expect(states).toEqual(["consumed", "sent"]);
  expect((await dev.call("read_messages")).structuredContent.messages).toMatchObject([{ id: ids[1] }]);
});

it("shows each verdict with its command, and what waits for consent", async () => {
  const { box, owner } = await team();
  const input = { title: "Login is slow", body: "It takes a minute." };
  await owner.callTool({ agent: "boss", tool: "github_create_issue", input });
  const shown = await box.ok("tools", "boss");
  expect(shown).toMatch(/github_create_issue +needs consent +.*consent boss github ada\/app\n/);
  expect(shown).toMatch(/github_update_issue +not granted +.*grant boss github_update_issue\n/);
  expect(shown).toMatch(/Waiting for consent\n.*ada\/app +“Login is slow”/);
  expect(await box.ok("consent", "boss", "github", "ada/app")).toMatch(/Now queued for filing\n.*“Login is slow”/);
  await box.ok("consent", "boss", "github", "Ada/App", "--withdraw");
  expect((await box.json("tools", "boss")).consents).toEqual([]);
  expect(await box.ok("agent", "add", "new", "--engine", "none", "--lead", "stranger")).toContain(
    "set stranger --role lead",
  );
});

it("sends a false claim back once, and never blocks when it cannot check", async () => {
  const { box, hub } = await team();
  const stop = (payload, ...args) =>
    box.cli(["hook", "stop", "--as", "boss", ...args], { input: JSON.stringify(payload) });
  const claim = { hook_event_name: "Stop", stop_hook_active: false, last_assistant_message: "dev is offline." };
  const [blocked, again, truthful, misused] = await Promise.all([
    stop(claim),
    stop({ ...claim, stop_hook_active: true }),
    stop({ ...claim, last_assistant_message: "dev is idle." }),
    stop(claim, "--typo"),
  ]);
  expect(JSON.parse(blocked.stdout)).toEqual({
    decision: "block",
    reason: expect.stringContaining("dev can take work"),
  });
  expect([again, truthful]).toMatchObject(Array(2).fill({ code: 0, stdout: "" }));
  expect(misused).toMatchObject({ code: 1, stdout: "" });
  await hub.stop();
  expect(await stop(claim)).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("not checked") });
});
