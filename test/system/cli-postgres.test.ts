import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { machine } from "../e2e/fixture.ts";
import { password, startPostgres } from "./postgres-server.ts";

it("moves a hub from SQLite to PostgreSQL with its runs and agents, and stores no password", async () => {
  const server = await startPostgres();
  onTestFinished(server.remove);
  const url = await server.createDatabase();
  const box = machine();
  const before = await box.up();
  await box.ok("agent", "add", "echo", "--engine", "command", "--", "cat");
  await box.ok("delegate", "echo", "on sqlite", "--wait");
  expect(await box.cli(["copy-db", url])).toMatchObject({ code: 1, stderr: expect.stringContaining("hub") });
  await before.stop();
  expect((await box.json("copy-db", url)).records).toBeGreaterThan(0);

  const after = await box.up("--db", url);
  await box.ok("delegate", "echo", "on postgres", "--wait");
  expect((await box.json("status")).runs.map(({ title }) => title)).toEqual(["on postgres", "on sqlite"]);
  expect(await box.cli(["backup", "stale.db"])).toMatchObject({ code: 2, stderr: expect.stringContaining("pg_dump") });
  expect(readFileSync(join(box.home, "hub.json"), "utf8") + JSON.stringify(after.output)).not.toContain(password);
});
