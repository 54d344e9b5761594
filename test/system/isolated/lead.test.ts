import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { createWarden } from "@runwarden/hub";
import { addAgent, runRunner } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { expect, it, onTestFinished, vi } from "vitest";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

const until = (look) => vi.waitUntil(look, { timeout: 90_000, interval: 50 });
const lastResult = (conversation) => conversation.findLast(({ role }) => role === "tool").text;

/** Claude Code leads Codex. Nothing is set up for the tools or the hook: the runner wires both in. */
const startTeam = async () => {
  const home = mkdtempSync(join(tmpdir(), "lead-"));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const [model, github] = [await startModel(), await startGitHubStandIn()];
  onTestFinished(model.close);
  onTestFinished(github.close);
  const options = { db: join(home, "hub.db"), github: { token: "dummy", baseUrl: github.url, writeGapMs: 0 } };
  const warden = await createWarden({ ...options, listen: { port: 0 } });
  onTestFinished(warden.close);
  for (const [name, engine, settings] of [
    ["boss", "claude", { role: "lead", repository: "ada/app" }],
    ["dev", "codex", { lead: "boss" }],
  ]) {
    const { program, dir, env, remove } = realEngine(engine, model);
    onTestFinished(remove);
    await Effect.runPromise(addAgent(home, { name, engine, dir, env, command: [program] }));
    await warden.putAgent({ agent: name, engine, runner: "box", ...settings });
  }
  await warden.setConsent({ agent: "boss", connector: "github", repository: "ada/app" });
  const { token } = await warden.createToken({ kind: "runner", name: "box" });
  const runner = Effect.runFork(runRunner({ home, env: {}, name: "box", version: "1", hubs: [warden.url], token }));
  onTestFinished(() => Effect.runPromise(Fiber.interrupt(runner)));
  await until(async () => (await warden.status()).agents.every(({ connectivity }) => connectivity.canWork));
  return { model, github, warden, options };
};

const cardWhen = (warden, run, holds) =>
  until(async () => {
    const { card } = await warden.getRun({ run });
    return holds(card) && card;
  });

it("has Claude Code read status, delegate to Codex, file mid-run, be corrected and get the outcome", async () => {
  const { model, github, warden } = await startTeam();
  const [midRun, release] = [Promise.withResolvers(), Promise.withResolvers()];
  onTestFinished(() => release.resolve());
  const seen = {};
  model.on("Speed up the login", { mcp: "report_progress", input: { text: "Profiling" } }, async () => {
    midRun.resolve();
    await release.promise;
    return { say: "Login takes 80 ms now." };
  });
  model.on(
    "Look after the login",
    { mcp: "subordinate_status" },
    (conversation) => {
      seen.status = lastResult(conversation);
      return { mcp: "delegate_goal", input: { agent: "dev", goal: "Speed up the login", title: "Login", wait: true } };
    },
    async () => {
      await midRun.promise;
      return { mcp: "github_create_issue", input: { title: "Logout is slow too", body: "Seen today." } };
    },
    (conversation) => {
      seen.filed = lastResult(conversation);
      return { say: "dev is stalled." };
    },
  );
  model.on("records contradict your reply", { mcp: "check_work" }, (conversation) => {
    seen.work = lastResult(conversation);
    return { say: "dev is stalled, I insist." };
  });
  model.on("Login takes 80 ms now.", { say: "dev has finished." });

  const { run } = await warden.delegate({ agent: "boss", text: "Look after the login" });
  await cardWhen(warden, run, ({ health, status }) => status !== "queued" && health !== "working");
  const [delegated] = await warden.listRuns({ agent: "dev" });
  expect(delegated).toMatchObject({ health: "working", progress: "“Profiling”" });
  expect((await warden.getRun({ run })).facts).toMatchObject({ status: "running", waitingReason: "peer" });
  expect(JSON.parse(seen.status).agents).toMatchObject([{ name: "dev", canWork: true, hasSession: false }]);
  expect(github.issues).toMatchObject([{ repository: "ada/app", title: "Logout is slow too" }]);
  expect(seen.filed).toContain(github.issues[0].html_url);
  expect(model.timesSeen(`Run ${delegated.id} is open and working: it is not stalled.`)).toBeGreaterThan(0);
  expect(JSON.parse(seen.work)).toMatchObject({ lookedAt: 1, runs: [{ health: "working" }] });
  expect(model.timesSeen("You wrote “dev is stalled, I insist.”")).toBe(0);

  release.resolve();
  expect(await cardWhen(warden, run, ({ health }) => health === "ended")).toMatchObject({
    status: "completed",
    outcome: expect.stringContaining("dev has finished."),
  });
  expect(model.timesSeen("Login takes 80 ms now.")).toBe(1);
});

it("lets Claude Code's turn end while the hub is down, and has its tools work after the hub is back", async () => {
  const { model, warden, options } = await startTeam();
  const port = Number(new URL(warden.url).port);
  const checkRefused = Promise.withResolvers();
  const outage = createServer((request, response) => {
    response.writeHead(503).end();
    if (request.url === "/v1/claims/check") checkRefused.resolve();
  });
  model.on("First", { mcp: "list_subordinates" }, async () => {
    await warden.close();
    await once(outage.listen(port, "127.0.0.1"), "listening");
    return { say: "dev is offline." };
  });
  const { run } = await warden.delegate({ agent: "boss", text: "First" });
  await checkRefused.promise;
  outage.closeAllConnections();
  await outage[Symbol.asyncDispose]();
  const again = await createWarden({ ...options, listen: { port } });
  onTestFinished(again.close);
  expect((await cardWhen(again, run, ({ health }) => health === "ended")).status).toBe("completed");
  expect(model.timesSeen("records contradict")).toBe(0);

  model.on("Second", { mcp: "list_subordinates" }, (conversation) => ({ say: lastResult(conversation) }));
  const second = await again.delegate({ agent: "boss", text: "Second" });
  expect((await cardWhen(again, second.run, ({ health }) => health === "ended")).outcome).toContain("canWork");
});
