import { spawn } from "node:child_process";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { root } from "../../scripts/workspace.js";

function* rows(count) {
  const row = (id) => `${JSON.stringify({ id, status: "running", started_at: 1_790_000_000 })}\n`;
  for (let first = 0; first < count; first += 1_000)
    yield Array.from({ length: 1_000 }, (_, i) => row(first + i)).join("");
}

it("checks a million lines in under 300 MB", async () => {
  const tellPeak = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
  const child = spawn(
    process.execPath,
    ["--import", tellPeak, join(root, "bin/runwarden.js"), "check", "-", "--json"],
    {
      env: { RUNWARDEN_HOME: join(import.meta.dirname, "no-home") },
    },
  );
  onTestFinished(() => void child.kill());
  Readable.from(rows(1_000_000)).pipe(child.stdin);
  const stderr = text(child.stderr);
  let verdicts = 0;
  for await (const chunk of child.stdout.setEncoding("utf8")) verdicts += chunk.split("\n").length - 1;
  expect([verdicts, await stderr]).toEqual([1_000_000, expect.stringMatching(/^\d+\n$/)]);
  expect(Number(await stderr) * 1_024).toBeLessThan(300e6);
}, 600_000);
