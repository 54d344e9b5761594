import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { machine } from "./fixture.ts";

it("judges a run by its agent's policy, in check and in the hub alike", async () => {
  const box = machine({
    config: { policy: { stalledAfterMs: 60_000 }, agents: { slow: { policy: { stalledAfterMs: 600_000 } } } },
  });
  const agents = ["slow", "usual"];
  const rows = agents.map((agent) => ({ id: agent, agent, status: "running", startedAt: Date.now() - 120_000 }));
  const { stdout } = await box.cli(["check", "-", "--json"], { input: JSON.stringify(rows) });
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).health),
  ).toEqual(["working", "stalled"]);

  await box.up("--no-runner");
  const report = (agent) =>
    box
      .client()
      .report({ events: [{ run: agent, agent, source: "s", seq: 1, ageMs: 120_000, event: { type: "started" } }] });
  for (const agent of agents) await report(agent);
  const { runs } = await box.json("status");
  expect(Object.fromEntries(runs.map((run) => [run.id, run.health]))).toEqual({ slow: "working", usual: "stalled" });
});

it("starts no hub on a config file with a misspelt key", async () => {
  const box = machine();
  writeFileSync(join(box.dir, "mine.json"), '{\n  "polcy": {}\n}');
  expect(await box.cli(["up", "--port", "0", "--config", "mine.json"])).toMatchObject({
    code: 1,
    stderr:
      "mine.json:2:3: polcy: unknown key. The keys here are policy, agents, delivery, timings, maxQueuedRuns, timeZone, github, notify.\n",
  });
  expect(existsSync(join(box.home, "runwarden.db"))).toBe(false);
});
