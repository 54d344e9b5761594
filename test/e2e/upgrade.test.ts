import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { layer } from "@runwarden/store/sqlite";
import { describe, expect, it } from "vitest";
import { migrations } from "../../apps/store/src/sql/migrations.ts";
import { withStore } from "../../apps/store/test/fixture.ts";
import { eventually, machine } from "./fixture.ts";

const root = join(import.meta.dirname, "upgrade");
const formats = readdirSync(root)
  .filter((name) => name.startsWith("format-"))
  .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));

const query = (path, sql) => {
  const db = new DatabaseSync(path, { readOnly: true });
  const rows = db.prepare(sql).all();
  db.close();
  return rows;
};

const schema = "SELECT sql FROM sqlite_schema ORDER BY name";
const tablesOf = (path) =>
  query(path, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'runwarden_store'");

it("keeps a fixture of every earlier format, with a record in every collection", () => {
  const earlier = migrations.slice(1).map((_, at) => `format-${at + 1}`);
  expect(formats, "upgrade/generate.ts makes one, before a format is released").toEqual(
    expect.arrayContaining(earlier),
  );
  const kept = join(root, formats.at(-1), "hub.sqlite");
  expect(tablesOf(kept).filter(({ name }) => query(kept, `SELECT key FROM ${name}`).length === 0)).toEqual([]);
  const spooled = query(
    join(root, formats.at(-1), "spool.sqlite"),
    "SELECT DISTINCT collection FROM records ORDER BY 1",
  );
  expect(spooled.map(({ collection }) => collection).join(" ")).toBe(
    "cursor final-runs identity journal open-runs orphaned-runs reports resume-tokens",
  );
});

describe.each(formats)("what was stored in %s", (format) => {
  const fixture = (name) => join(root, format, name);

  it("migrates to the tables and indexes of a new database", async () => {
    const { dir } = machine();
    const [migrated, fresh] = [join(dir, "hub.db"), join(dir, "fresh.db")];
    copyFileSync(fixture("hub.sqlite"), migrated);
    for (const path of [migrated, fresh]) await withStore(layer({ path }));
    expect(query(migrated, schema), "A released migration was edited: add another").toEqual(query(fresh, schema));
  });

  it("has every record after opening", async () => {
    const path = join(machine().dir, "hub.db");
    copyFileSync(fixture("hub.sqlite"), path);
    const records = tablesOf(path).flatMap(({ name }) =>
      query(path, `SELECT key, document FROM ${name}`).map((row) => ({ name, ...row })),
    );
    await withStore(layer({ path }), function* (store) {
      for (const { name, key, document } of records) {
        expect((yield* store.get(name, key))?.document, `${name} ${key}`).toMatchObject(JSON.parse(document));
      }
    });
  });

  it("is carried on by today's hub and runner", async () => {
    const names = JSON.parse(readFileSync(fixture("names.json"), "utf8"));
    const box = machine({ config: { timings: { keepEventsMs: Number.MAX_SAFE_INTEGER } } });
    mkdirSync(join(box.home, "spools/box"), { recursive: true });
    copyFileSync(fixture("spool.sqlite"), join(box.home, "spools/box/1.sqlite"));
    copyFileSync(fixture("hub.sqlite"), join(box.dir, "hub.db"));
    writeFileSync(join(box.home, "owner.token"), names.tokens.owner, { mode: 0o600 });
    const agents = [{ name: "absent", engine: "command", dir: box.dir, command: ["sh", "-c", "cat >> taken"] }];
    writeFileSync(join(box.home, "agents.json"), JSON.stringify({ agents }));
    await box.runner(await box.up("--no-runner", "--db", "hub.db"), { token: names.tokens.runner });
    const hub = box.client();
    const card = async (run) => (await hub.getRun({ run })).card;

    await eventually(async () => (await hub.getMessage({ message: names.waiting })).state === "consumed");
    await box.until(({ runs }) => runs.every(({ health }) => health === "ended"));
    expect(readFileSync(join(box.dir, "taken"), "utf8")).toBe("déjà vu ✓\n");
    expect(await card(names.unheard)).toMatchObject({ status: "completed", outcome: expect.stringMatching("unheard") });
    expect(await card(names.unfinished)).toMatchObject({ status: "interrupted" });
    expect(await card(names.cancelled)).toMatchObject({ status: "cancelled" });

    const repeat = await hub.send({ to: "talker", text: "message-1", key: "first" });
    expect(repeat).toMatchObject({ id: names.consumed, state: "consumed" });
    const ended = { run: "deploy", source: "ci", seq: 1, event: { type: "ended", status: "completed" } };
    expect(await hub.report([ended])).toMatchObject({ stored: 0, repeated: 1 });
    const again = await hub.callTool({ agent: "lead", tool: "github_create_issue", input: { title: "Too slow" } });
    expect(again).toMatchObject({ id: names.filing, state: "needs-consent" });
    expect(await hub.listFeedback()).toMatchObject([{ id: names.feedback, filing: names.filing }]);
  });
});
