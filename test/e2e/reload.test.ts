import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { machine } from "./fixture.ts";

it("takes new settings under an open run, names those that wait, and changes nothing for a bad file", async () => {
  const box = machine();
  await box.up();
  const api = box.client();
  const configure = (config) => writeFileSync(join(box.home, "config.json"), JSON.stringify(config, null, 2));
  await box.ok("agent", "add", "shell", "--engine", "command", "--", "sh");
  const waiting = box.start(["delegate", "shell", "until [ -e go ]; do sleep 0.1; done; echo whole", "--wait"]);
  await waiting.says(/^working/m, "stderr");
  await api.report({ events: [{ run: "quiet", source: "ci", seq: 1, ageMs: 120_000, event: { type: "started" } }] });
  const healths = async () => (await api.listRuns({})).map(({ health }) => health);
  expect(await healths()).toEqual(["working", "working"]);

  configure({
    policy: { stalledAfterMs: 90_000 },
    agents: { shell: { policy: { stalledAfterMs: 1 } } },
    timings: { pingEveryMs: 1, stopGraceMs: 500 },
    notify: { command: ["cat"] },
  });
  expect(await box.ok("reload")).toContain(
    "need a restart: timings.pingEveryMs, agents.shell.policy.stalledAfterMs, notify.",
  );
  expect(await healths()).toEqual(["working", "stalled"]);

  configure({ policy: { staledAfterMs: 1 } });
  expect(await box.cli(["reload"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/config\.json:3:5: policy\.staledAfterMs: unknown key.*\nNothing was changed/),
  });
  configure({});
  const { token } = await api.createToken({ kind: "agent", name: "shell" });
  const asAgent = await box.cli(["reload"], { env: { RUNWARDEN_TOKEN: token } });
  expect(asAgent).toMatchObject({ code: 1, stderr: expect.stringContaining("Only the owner") });
  expect(await healths()).toEqual(["working", "stalled"]);

  expect(await box.json("reload")).toEqual({ needRestart: [] });
  expect(await healths()).toEqual(["working", "working"]);
  writeFileSync(join(box.dir, "go"), "");
  expect(await waiting.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("whole") });
});
