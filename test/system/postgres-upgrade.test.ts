/** What release 0.1.0 left in PostgreSQL, opened by today's code. */
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { copy, layer } from "@runwarden/store/postgres";
import * as Sqlite from "@runwarden/store/sqlite";
import { Store } from "@runwarden/supervisor";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as ManagedRuntime from "effect/ManagedRuntime";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { put, scratch, withStore } from "../../apps/store/test/fixture.ts";
import { startWorld } from "../../packages/supervisor/test/fixture.ts";
import { startPostgres } from "./postgres-server.ts";

const fixture = (name) => join(import.meta.dirname, "../e2e/upgrade/format-1", name);
const { tokens, runs, messages, filings, marks } = JSON.parse(readFileSync(fixture("postgres.json"), "utf8"));
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

let server: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server.remove());

const released = async () => {
  const url = await server.createDatabase();
  server.load(url, fixture("postgres.sql"));
  return url;
};

const rows = async (url, query) => JSON.parse(await server.sql(url, `SELECT json_agg(found) FROM (${query}) AS found`));

describe("the store", () => {
  const newPath = scratch();

  it("copies a SQLite file of the release that no newer hub has opened", async () => {
    const [path, url] = [newPath(), await server.createDatabase()];
    mkdirSync(dirname(path));
    copyFileSync(fixture("hub.sqlite"), path);
    await Effect.runPromise(copy(path, url));
    const ended = function* (store) {
      return yield* store.scan("runs", "ended");
    };
    const copied = await withStore(layer({ url }), ended);
    expect(copied.length).toBeGreaterThan(0);
    expect(copied).toEqual(await withStore(Sqlite.layer({ path }), ended));
  });

  it("migrates to the tables and indexes of a new database, though several hubs start together", async () => {
    const [migrated, fresh] = [await released(), await server.createDatabase()];
    await Promise.all([migrated, migrated, migrated, fresh].map((url) => withStore(layer({ url }))));
    for (const query of [
      "SELECT format FROM runwarden.runwarden_store",
      "SELECT indexdef FROM pg_indexes WHERE schemaname = 'runwarden' ORDER BY 1",
      `SELECT table_name, column_name, data_type, is_nullable FROM information_schema.columns
        WHERE table_schema = 'runwarden' ORDER BY 1, 2`,
    ]) {
      expect(await rows(migrated, query)).toEqual(await rows(fresh, query));
    }
  });

  it("has every record, finds the old ones by the new indexes, and counts on from them", async () => {
    const url = await released();
    const tables = await rows(
      url,
      "SELECT tablename FROM pg_tables WHERE schemaname = 'runwarden' AND tablename != 'runwarden_store'",
    );
    expect(tables).toHaveLength(16);
    const selects = tables.map(
      ({ tablename }) =>
        `SELECT '${tablename}' AS collection, key, version, position, document FROM runwarden.${tablename}`,
    );
    const records = await rows(url, selects.join(" UNION ALL "));
    await withStore(layer({ url }), function* (store) {
      for (const { collection, document, ...head } of records) {
        expect(yield* store.get(collection, head.key)).toMatchObject({ ...head, document: JSON.parse(document) });
      }
      expect(yield* store.scan("runs", "endedByAgent", { match: "done" })).toMatchObject([
        { key: runs.completed.id },
        { key: runs.failed.id },
      ]);
      expect(yield* store.scan("messages", "byRecipient", { match: "away" })).toMatchObject([
        { key: messages.queued.id },
        { key: messages.dropped.id },
      ]);
      yield* store.commit([put("new")]);
      expect((yield* store.get("feedback", "new")).version).toBeGreaterThan(
        Math.max(...records.map(({ version }) => version)),
      );
    });
  });
});

describe("the supervisor", () => {
  /** Its virtual clock starts ten seconds after the release's stopped. */
  const carryOn = async () => {
    const runtime = ManagedRuntime.make(layer({ url: await released() }));
    onTestFinished(() => runtime.dispose());
    const store = await runtime.runPromise(Store);
    return startWorld({}, () => ({ ...store, now: Clock.currentTimeMillis }));
  };

  /** The same runner process dials again, with the runs that it still has. */
  const reconnect = async (world) => {
    const agents = [...new Set(Object.values(runs).flatMap(({ agent }) => agent ?? []))];
    const open = "driven awaited asking limited stopping replacing swept outlived starting".split(" ");
    const runner = await world.connect("box", agents, { resumed: true, runs: open.map((name) => runs[name].id) });
    await eventually(() => expect(runner.frames[0]).toMatchObject({ type: "welcome" }));
    return runner;
  };

  it("says of each run, message and filing what the release said", async () => {
    const world = await carryOn();
    for (const [name, run] of Object.entries(runs)) {
      // The runner has yet to dial this hub, so nothing vouches for a run that was working.
      const health = run.health === "working" ? "unknown" : run.health;
      expect(await world.card(run.id), name).toMatchObject({ ...run, health });
    }
    for (const [name, message] of Object.entries(messages)) {
      expect(await world.call("getMessage", { message: message.id }), name).toMatchObject(message);
    }
    for (const [name, filing] of Object.entries(filings)) {
      expect(await world.call("getFiling", { filing: filing.id }), name).toMatchObject(filing);
    }
    expect((await world.marks()).map(({ cause }) => cause)).toEqual(expect.arrayContaining(marks));
    expect((await world.card(runs.completed.id)).outcome).toContain("Déjà vu ✓");
    expect(await world.authenticate(tokens.agent)).toMatchObject({ kind: "agent", name: "boss" });
    expect(await world.call("delegate", { agent: "done", text: "Completes", key: "once" })).toMatchObject({
      run: runs.completed.id,
    });
    expect(await world.call("send", { to: "done", text: "Taken", key: "first" })).toMatchObject(messages.consumed);
  });

  it("starts the queued run, wakes the resting one, and takes back the swept one but not the retired", async () => {
    const world = await carryOn();
    const runner = await reconnect(world);
    for (const { id } of [runs.retired, runs.swept]) await runner.event(id, { type: "heartbeat" });
    for (const { id } of [runs.driven, runs.awaited]) await runner.event(id, { type: "ended", status: "completed" });
    const isSent = (command) =>
      eventually(() => expect(runner.commands).toContainEqual(expect.objectContaining(command)));
    await isSent({ type: "start", run: runs.queued.id, text: "Waits its turn" });
    await isSent({ type: "deliver", run: runs.resting.id, opensAfter: expect.any(Number) });
    expect((await world.card(runs.swept.id)).status).toBe("running");
    expect((await world.card(runs.retired.id)).status).toBe("interrupted");
  });

  it("delivers what waited, and asks after what went unanswered instead of sending it again", async () => {
    const world = await carryOn();
    const [runner, laptop] = [await reconnect(world), await world.connect("laptop", ["away"])];
    const commandsFor = ({ id }) => runner.commands.filter((command) => command.id === id).map(({ type }) => type);
    await eventually(async () => {
      await world.pass(1_000);
      expect([runs.starting, messages.doubted].map(commandsFor)).toEqual([["lookup"], ["lookup"]]);
      expect(runner.commands).toContainEqual(expect.objectContaining({ type: "cancel", run: runs.stopping.id }));
      expect(laptop.commands).toMatchObject([{ type: "deliver", id: messages.queued.id }]);
    });
  });
});
