import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { addAgent, readAgents, removeAgent } from "../src/agent-config.ts";
import { scratchFolder } from "./scratch.ts";

const run = Effect.runSync;
const dev = { name: "dev", engine: "codex", dir: "/work/größe" };

it("adds, replaces and removes agents, in a file that only its owner can read", () => {
  const home = join(scratchFolder(), "new");
  expect(run(readAgents(home))).toEqual([]);
  for (const agent of [dev, { ...dev, name: "ops" }, { ...dev, engine: "claude" }]) run(addAgent(home, agent));
  expect([run(removeAgent(home, "ops")), run(removeAgent(home, "ops"))]).toEqual([true, false]);
  expect(run(readAgents(home))).toEqual([{ ...dev, engine: "claude" }]);
  expect(statSync(join(home, "agents.json")).mode & 0o777).toBe(0o600);
});

it("takes an option that was not given as absent", () => {
  const home = scratchFolder();
  run(addAgent(home, { ...dev, pane: undefined }));
  expect(run(readAgents(home))).toStrictEqual([dev]);
});

it("reads a file saved with a BOM and CRLF", () => {
  const home = scratchFolder();
  writeFileSync(
    join(home, "agents.json"),
    `\ufeff${JSON.stringify({ agents: [dev] }, null, 2).replaceAll("\n", "\r\n")}`,
  );
  expect(run(readAgents(home))).toEqual([dev]);
});

it.each([
  ['{"agents": [', /JSON/],
  [JSON.stringify({ agents: [{ ...dev, engine: "vim" }] }), /engine/],
  [JSON.stringify({ agents: [{ ...dev, comand: [] }] }), /comand/],
  [JSON.stringify({ agents: [dev, dev] }), /dev is listed twice/],
])("names the file and the fault in %s, and does not overwrite it", (text, cause) => {
  const home = scratchFolder();
  const path = join(home, "agents.json");
  writeFileSync(path, text);
  const { message } = run(Effect.flip(addAgent(home, dev)));
  expect(message).toContain(path);
  expect(message).toMatch(cause);
  expect(readFileSync(path, "utf8")).toBe(text);
});
