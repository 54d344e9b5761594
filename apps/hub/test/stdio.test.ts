import { spawnSync } from "node:child_process";
import { limits } from "@runwarden/protocol";
import { expect, it } from "vitest";

const script = `
  import { serveStdio } from ${JSON.stringify(new URL("../src/mcp/stdio.ts", import.meta.url))};
  await serveStdio({ hub: () => ({ listTools: async () => [] }) });`;

const serve = (input) =>
  spawnSync(process.execPath, ["--conditions=@runwarden/source", "--input-type=module", "-e", script], {
    input,
    encoding: "utf8",
    timeout: 50_000,
  });

it("refuses a line past the limit by name, and takes more than that in shorter lines", () => {
  const endless = serve("x".repeat(limits.bodyBytes + 1));
  expect([endless.status, endless.stderr]).toEqual([1, expect.stringContaining("(limit bodyBytes)")]);
  const ping = { jsonrpc: "2.0", id: 1, method: "ping", params: { _meta: { pad: "x".repeat(limits.bodyBytes / 2) } } };
  expect(serve(`${JSON.stringify(ping)}\n`.repeat(3)).status).toBe(0);
});
