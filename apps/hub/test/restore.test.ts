import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { addAgent, runRunner } from "@runwarden/runner";
import { backup } from "@runwarden/store/sqlite";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { expect, it, onTestFinished } from "vitest";
import { cardWhen, open, scratch, token, until } from "./fixture.ts";

const repository = "acme/app";

/** Notes each objective that it is given, and finishes once the file `go` is there. */
const script = 'echo "$(cat)" >> given; until [ -e go ]; do sleep 0.02; done; echo finished';

/**
 * Backs up a hub on which one run works, two are queued, a message waits and a filing lacks consent. All of that then
 * happens, and the backup is put in the database's place.
 */
const restoreAfterWork = async ({ spoolToo }) => {
  const home = scratch();
  const at = (name) => join(home, name);
  const github = await startGitHubStandIn();
  onTestFinished(github.close);
  const options = {
    listen: { port: 0 },
    logLevel: "error",
    github: { token: "t", baseUrl: github.url, writeGapMs: 0 },
  };
  const connect = async (warden) => {
    const runner = { home, token, name: "box", version: "1", hubs: [warden.url], env: { PATH: process.env.PATH } };
    const fiber = Effect.runFork(runRunner(runner));
    const stop = () => Effect.runPromise(Fiber.interrupt(fiber));
    onTestFinished(stop);
    await until(warden, async () => (await warden.status({ agent: "api" })).agents[0].connectivity.canWork);
    return stop;
  };
  await Effect.runPromise(addAgent(home, { name: "api", engine: "command", dir: home, command: ["sh", "-c", script] }));

  const first = await open({ ...options, db: at("hub.db") });
  await first.adoptToken(token, "runner", "box");
  await first.putAgent({ agent: "api", engine: "command", runner: "box" });
  await first.putAgent({ agent: "lead", engine: "none", role: "lead", repository });
  const stop = await connect(first);
  const runs = [];
  for (const text of ["one", "two", "three"]) runs.push((await first.delegate({ agent: "api", text })).run);
  await cardWhen(first, runs[0], ({ health }) => health === "working");
  const message = (await first.send({ to: "api", text: "note" })).id;
  const input = { title: "Slow", body: "Very." };
  const filing = (await first.as("lead").callTool({ tool: "github_create_issue", input })).id;
  await Effect.runPromise(backup(at("hub.db"), at("backup.db")));
  cpSync(at("spools"), at("spools-backup"), { recursive: true });

  const file = async (warden) => {
    await warden.setConsent({ agent: "lead", connector: "github", repository });
    return until(warden, async () => (await warden.getFiling({ filing })).number);
  };
  const issue = await file(first);
  await first.cancel({ run: runs[2] });
  writeFileSync(at("go"), "");
  await until(first, async () => (await first.listRuns({ state: "ended" })).length === 4);
  await stop();
  await first.close();
  if (spoolToo) {
    rmSync(at("spools"), { recursive: true });
    renameSync(at("spools-backup"), at("spools"));
  }

  const warden = await open({ ...options, db: at("backup.db") });
  await connect(warden);
  return {
    warden,
    runs,
    message,
    filesAgain: async () => (await file(warden)) !== issue,
    given: () => readFileSync(at("given"), "utf8").trim().split("\n"),
    marked: async () => (await warden.status()).marks.map(({ cause, subject }) => `${cause} ${subject.id}`).sort(),
    status: async (run) => (await warden.untilEnded(run)).status,
    work: async (text) => (await warden.untilEnded((await warden.delegate({ agent: "api", text })).run)).status,
  };
};

it("learns from a newer spool how work ended, repeats nothing, and holds the rest for a retry", async () => {
  const { warden, runs, message, given, marked, status, work, filesAgain } = await restoreAfterWork({
    spoolToo: false,
  });
  const [one, two, three] = runs;
  for (const run of [one, two]) await cardWhen(warden, run, (card) => card.status === "completed");
  await until(warden, async () => (await warden.getMessage({ message })).state !== "queued");
  expect(await filesAgain()).toBe(false);
  expect(await work("new")).toBe("completed");
  expect(await marked()).toEqual([`restored ${three}`]);
  await warden.retry({ run: three });
  expect(await status(three)).toBe("completed");
  expect(await marked()).toEqual([]);
  expect(given()).toEqual(["one", "two", "note", "new", "three"]);
});

it("holds all waiting work under marks when the spool is restored too, until it is retried or cancelled", async () => {
  const { warden, runs, message, given, marked, status, work, filesAgain } = await restoreAfterWork({ spoolToo: true });
  const [one, two, three] = runs;
  expect(await filesAgain()).toBe(false);
  expect(await work("new")).toBe("completed");
  await until(warden, async () => (await warden.getMessage({ message })).state !== "queued");
  const held = [`message_overdue ${message}`, `restored ${two}`, `restored ${three}`];
  expect(await marked()).toEqual([`interrupted ${one}`, ...held].sort());
  await warden.cancel({ run: two });
  await warden.retry({ run: three });
  await warden.dropMessage({ message });
  expect([await status(two), await status(three)]).toEqual(["cancelled", "completed"]);
  expect(await marked()).toEqual([`interrupted ${one}`]);
  expect(given()).toEqual(["one", "two", "note", "new", "three"]);
});
