/**
 * Writes a hub's database and a runner's spool, as this version stores them, into a new folder:
 *   node --conditions=@runwarden/source test/e2e/upgrade/generate.ts test/e2e/upgrade/format-N
 * Run it once for each format. What a released version wrote is never written again.
 */
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as delay } from "node:timers/promises";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { createWarden } from "../../../apps/hub/src/index.ts";
import { runRunner } from "../../../apps/runner/src/index.ts";

const out = process.argv[2];
mkdirSync(out);
const home = mkdtempSync(join(tmpdir(), "runwarden-upgrade-"));
const century = 100 * 365 * 86_400_000;

// In the past of every machine that will open it.
const realNow = Date.now;
const behind = realNow() - Date.UTC(2025, 0, 1);
Date.now = () => realNow() - behind;

const until = async (holds) => {
  for (let tries = 0; !(await holds()); tries++) {
    if (tries === 600) throw new Error(`It never came to ${holds}`);
    await delay(100);
  }
};

/** With its log, as a crash would leave it. */
const copyDatabase = (from, to) => {
  for (const end of ["", "-wal"]) if (existsSync(from + end)) copyFileSync(from + end, to + end);
};

const keep = (path, name) => {
  const copy = join(home, name);
  copyDatabase(path, copy);
  const db = new DatabaseSync(copy);
  db.exec("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512");
  db.prepare("VACUUM INTO ?").run(join(out, name));
  db.close();
};

const sh = (script) => ({ engine: "command", command: ["sh", "-c", script] });
const programs = {
  talker: {
    engine: "claude",
    command: [process.execPath, join(import.meta.dirname, "../../system/faults/agent-program.js"), "taken"],
  },
  late: sh("until [ -e go ]; do sleep 0.1; done; echo finished unheard"),
  sleeper: sh("sleep 300"),
  orphan: sh("sleep 300"),
};
const agents = Object.entries(programs).map(([name, program]) => ({ name, dir: home, ...program }));
writeFileSync(join(home, "agents.json"), JSON.stringify({ agents }));

const warden = await createWarden({ db: join(home, "hub.db"), listen: { port: 0 }, timings: { sweepEveryMs: 1_000 } });
const tokens = { owner: "the-owners-token-in-a-fixture", runner: "the-runners-token-in-a-fixture" };
await warden.adoptToken(tokens.owner, "owner", "home");
await warden.adoptToken(tokens.runner, "runner", "box");
await warden.putAgent({ agent: "lead", engine: "none", role: "lead", repository: "acme/app" });
for (const { name, engine } of [...agents, { name: "absent", engine: "command" }]) {
  await warden.putAgent({ agent: name, engine, runner: "box", lead: "lead" });
}
const options = { home, env: { PATH: process.env.PATH }, name: "box", version: "0", token: tokens.runner };
const spool = join(home, "spools/box/1.sqlite");
const startRunner = () =>
  new Promise((resolve) => {
    const fiber = Effect.runFork(runRunner({ ...options, hubs: [warden.url], onConnected: () => resolve(fiber) }));
  });
const first = await startRunner();

const reaches = (run, status) => until(async () => (await warden.getRun({ run })).card.status === status);
const start = async (agent) => {
  await until(async () => (await warden.status({ agent })).agents[0].connectivity.canWork);
  const { run } = await warden.delegate({ agent, text: "work" });
  await reaches(run, "running");
  return run;
};
await start("orphan");
copyDatabase(spool, join(home, "crashed"));
await Effect.runPromise(Fiber.interrupt(first));
copyDatabase(join(home, "crashed"), spool);
const runner = await startRunner();

const consumed = (await warden.send({ to: "talker", text: "message-1", key: "first" })).id;
await until(async () => (await warden.getMessage({ message: consumed })).state === "consumed");
const cancelled = await start("sleeper");
await warden.cancel({ run: cancelled });
await reaches(cancelled, "cancelled");
const [unfinished, unheard] = [await start("sleeper"), await start("late")];
const waiting = (await warden.send({ to: "absent", text: "déjà vu ✓", expiresInMs: century })).id;
await warden.report([{ run: "deploy", source: "ci", seq: 1, event: { type: "ended", status: "completed" } }]);
await warden.reportUsage({ agent: "talker", tokens: 10 });
const use = (tool, input) => warden.callTool({ agent: "lead", tool, input });
const feedback = (await use("record_feedback", { text: "Too slow." })).id;
const filing = (await use("github_create_issue", { title: "Too slow", feedback })).id;
const stored = new DatabaseSync(join(home, "hub.db"), { readOnly: true });
await until(() => stored.prepare("SELECT key FROM marks").get());
stored.close();
await warden.close();
keep(join(home, "hub.db"), "hub.sqlite");

writeFileSync(join(home, "go"), "");
await delay(3_000);
keep(spool, "spool.sqlite");
await Effect.runPromise(Fiber.interrupt(runner));

const names = { tokens, consumed, waiting, cancelled, unfinished, unheard, feedback, filing };
writeFileSync(join(out, "names.json"), `${JSON.stringify(names, null, 2)}\n`);
rmSync(home, { recursive: true });
