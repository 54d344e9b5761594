import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { loadConfig } from "../src/home/config.ts";

const home = mkdtempSync(join(tmpdir(), "runwarden-config-"));
afterAll(() => rmSync(home, { recursive: true }));

const load = (text) => {
  writeFileSync(join(home, "config.json"), text);
  return loadConfig(home, undefined);
};

it.each([
  '{"policy": {"stalledAfterMs": 5}}',
  '\ufeff{\r\n\t"policy": {\r\n\t\t"stalledAfterMs": 5\r\n\t}\r\n}\r\n',
  '// ours\n{"policy": {/* short */ "stalledAfterMs": 5,},}',
])("reads %j as it was meant", async (text) => {
  expect(await load(text)).toEqual({ policy: { stalledAfterMs: 5 } });
});

it.each(["", "\ufeff \r\n", "// nothing yet"])("takes %j for the defaults", async (text) => {
  expect(await load(text)).toEqual({});
});

it.each([
  ['{\r\n  "policy": {\r\n    "staledAfterMs": 5\r\n  }\r\n}', /config\.json:3:5: policy\.staledAfterMs: unknown key/],
  ['{"agents": {"a": {"policy": {"stalledAfterMs": "5m"}}}}', /:1:30: agents\.a\.policy\.stalledAfterMs: Expected/],
  ['{"timings": {"sweepEveryMs": 0}}', /timings\.sweepEveryMs: .*greater than 0/],
  ['{"timeZone": "Mars/Olympus"}', /timeZone: .*IANA/],
  ['{"policy": {},\n"policy": {}}', /:2:1: "policy" is given twice/],
  ['{"policy": {}\n "timings": {}}', /:2:2: not valid JSON: comma expected/],
  ['{"__proto__": {"policy": {}}}', /__proto__: unknown key/],
  ['{"github": {"tokenfile": "x"}}', /github\.tokenfile: unknown key\. The keys here are tokenFile, app, baseUrl/],
  ['{"agents": {"a": {"policy": {"stalled": 1}}}}', /The keys here are .*stalledAfterMs/],
  ["[]", /the file: Expected/],
])("refuses %j, with the place", async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

it("takes a policy for an agent of another host, whatever its name", async () => {
  const config = { agents: { "José (CI)": { policy: { stalledAfterMs: 5 } } } };
  expect(await load(JSON.stringify(config))).toEqual(config);
});

it("refuses a missing file only when it was asked for", async () => {
  expect(await loadConfig(join(home, "new"), undefined)).toEqual({});
  await expect(loadConfig(home, join(home, "absent.json"))).rejects.toThrow(/absent\.json/);
});
