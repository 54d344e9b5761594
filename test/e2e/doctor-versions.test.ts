import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testedVersions } from "@runwarden/runner/cli";
import { expect, it } from "vitest";
import { machine } from "./fixture.ts";

it("compares each engine's version with the tested one, and starts no other program", async () => {
  const box = machine();
  const programs = {
    claude: "echo '2.1.99 (Claude Code)'",
    codex: `echo 'codex-cli ${testedVersions.codex}'`,
    opencode: "echo 10.0.0",
    wrapper: "echo > started",
  };
  for (const [name, script] of Object.entries(programs))
    writeFileSync(join(box.env.PATH, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const agents = [
    ...["claude", "codex"].map((engine) => ({ name: engine, engine, dir: box.dir })),
    ...["opencode", "wrapper"].map((name) => ({ name, engine: "acp", dir: box.dir, command: [name, "acp"] })),
  ];
  writeFileSync(join(box.home, "agents.json"), JSON.stringify({ agents }));
  const findings = JSON.parse((await box.cli(["doctor", "--json"])).stdout);
  expect(findings.filter(({ message }) => message.includes("tested"))).toMatchObject([
    { message: `claude is 2.1.99, older than the tested ${testedVersions.claude}.`, fix: "Update claude." },
    { message: `codex is ${testedVersions.codex}, the tested version.`, fix: null },
    { message: expect.stringContaining("10.0.0, newer"), fix: null },
  ]);
  expect(existsSync(join(box.dir, "started"))).toBe(false);
});
