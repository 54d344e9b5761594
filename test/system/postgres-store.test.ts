import { randomBytes } from "node:crypto";
import { inspect } from "node:util";
import { copy, layer } from "@runwarden/store/postgres";
import * as Sqlite from "@runwarden/store/sqlite";
import { collections, Store } from "@runwarden/supervisor";
import { register, storeContract } from "@runwarden/testkit";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as ManagedRuntime from "effect/ManagedRuntime";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { keys, put, scratch, startWriter, withStore } from "../../apps/store/test/fixture.ts";
import { startProxy } from "./postgres-proxy.ts";
import { password, startPostgres } from "./postgres-server.ts";

let server: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server.remove());

const run = Effect.runPromise;
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** One hub's store, open until the test ends, and all that it has been told. */
const openHub = async (url, provided = Layer.empty) => {
  const heard = [];
  const watching = Layer.effectDiscard(Store.use((store) => store.watch((changed) => heard.push(...changed))));
  const runtime = ManagedRuntime.make(watching.pipe(Layer.provideMerge(layer({ url })), Layer.provide(provided)));
  onTestFinished(() => runtime.dispose());
  return { ...(await runtime.runPromise(Store)), heard };
};

describe("the contract", () => {
  const fresh = Effect.map(
    Effect.promise(() => server.createDatabase()),
    (url) => layer({ url }),
  );
  register(it, storeContract(Layer.unwrap(fresh)));
});

it("gives each of many gets at once its own record, and a damaged one only to whoever asked for it", async () => {
  const url = await server.createDatabase();
  const hub = await openHub(url);
  const stored = Array.from({ length: 100 }, (_, n) => `key "${n}"\n`);
  await run(hub.commit([...stored, "damaged"].map((key) => put(key))));
  await server.sql(url, "UPDATE runwarden.feedback SET document = '{' WHERE key = 'damaged'");
  const get = (key) => run(hub.get("feedback", key)).then((record) => record?.document.text, String);
  expect(await Promise.all([...stored, "missing", "damaged", stored[0]].map(get))).toEqual([
    ...stored,
    undefined,
    expect.stringContaining("has a damaged record"),
    stored[0],
  ]);
});

describe("opening", () => {
  it("migrates once when several hubs start together, beside the host's own tables", async () => {
    const url = await server.createDatabase();
    await server.sql(url, "CREATE TABLE runs (mine text)");
    const hubs = await Promise.all([1, 2, 3, 4, 5].map(() => openHub(url)));
    await Promise.all(hubs.map((hub, at) => run(hub.commit([put(`k${at}`)]))));
    expect(hubs[0].exclusive).toBe(false);
    expect(await server.sql(url, "SELECT format, counter FROM runwarden.runwarden_store")).toBe("2|5");
    expect(await server.sql(url, "SELECT document::json->>'text' FROM runwarden.feedback WHERE key = 'k3'")).toBe("k3");
  });

  it("marks a restored dump as a backup, once, and no database that was only vacuumed or restarted", async () => {
    const [url, restored] = [await server.createDatabase(), await server.createDatabase()];
    const isMarked = async (where) => (await run((await openHub(where)).get("hubs", "backup"))) !== undefined;
    await run((await openHub(url)).commit([put("a")]));
    for (const upkeep of ["VACUUM FREEZE", "VACUUM FULL"]) await server.sql(url, upkeep);
    await server.restart();
    await server.restoreDump(url, restored);
    expect([await isMarked(url), await isMarked(restored)]).toEqual([false, true]);

    await server.sql(restored, "DELETE FROM runwarden.hubs");
    expect(await isMarked(restored)).toBe(false);
    // What the manual asks for after a restore of the server's files.
    await server.sql(restored, "UPDATE runwarden.runwarden_origin SET written_by = 0");
    expect(await isMarked(restored)).toBe(true);
  });

  it("refuses a newer format, and a schema that is not its own", async () => {
    const url = await server.createDatabase();
    await withStore(layer({ url }));
    await server.sql(url, "UPDATE runwarden.runwarden_store SET format = 99");
    await expect(openHub(url)).rejects.toThrow(/newer Runwarden: it has format 99/);
    await server.sql(url, "DROP SCHEMA runwarden CASCADE; CREATE SCHEMA runwarden; CREATE TABLE runwarden.pets ()");
    await expect(openHub(url)).rejects.toThrow(/not a Runwarden database.*pets/);
    expect(await server.sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'runwarden'")).toBe("pets");
  });

  it("works for a user who has been given only the schema", async () => {
    const url = await server.createDatabase();
    await server.sql(url, `CREATE USER plain PASSWORD '${password}'; CREATE SCHEMA runwarden AUTHORIZATION plain`);
    const hub = await openHub(url.replace("warden:", "plain:"));
    await run(hub.commit([put("a")]));
    expect(await run(keys(hub))).toEqual(["a"]);
  });

  it.each([
    ["a wrong password", (url) => url.replace(password, `${password}x`), /password authentication failed/],
    ["a missing database", (url) => `${url}x`, /database "hub\d+x" does not exist/],
    ["a bad option", (url) => `${url}?sslmode=perhaps`, /sslmode/],
    ["another scheme", (url) => url.replace("postgres:", "mysql:"), /must read postgres:/],
    ["a slash in the password", (url) => url.replace(password, `a/${password}`), /percent-encoded/],
    ["digits and a slash in it", (url) => url.replace(password, `1/${password}`), /percent-encoded/],
    ["digits and a question mark in it", (url) => url.replace(password, `1?${password}`), /percent-encoded/],
    ["a stray percent sign in it", (url) => url.replace(password, `${password}%`), /percent-encoding/],
  ])("names %s without showing the password", async (_, spoil, message) => {
    const url = spoil(await server.createDatabase());
    const error = await run(Effect.flip(Effect.scoped(Layer.build(layer({ url })))));
    expect(error).toMatchObject({ _tag: "StoreError", message: expect.stringMatching(message) });
    expect(inspect(error, { depth: null })).not.toContain(password);
  });
});

describe("several hubs", () => {
  it("lose no update to one record", async () => {
    const url = await server.createDatabase();
    const hubs = [await openHub(url), await openHub(url), await openHub(url)];
    const increment = (hub) =>
      Effect.flatMap(hub.get("feedback", "n"), (stored) =>
        hub.commit([put("n", stored?.version, String(Number(stored?.document.text ?? 0) + 1))]),
      ).pipe(Effect.retry({ while: (error) => error._tag === "Conflict" }));
    await Promise.all(hubs.map((hub) => run(Effect.replicateEffect(increment(hub), 30, { concurrency: 3 }))));
    expect((await run(hubs[0].get("feedback", "n"))).document.text).toBe("90");
  });

  it("let one writer fill a scan that each found empty", async () => {
    const url = await server.createDatabase();
    const hubs = [await openHub(url), await openHub(url), await openHub(url)];
    for (let round = 0; round < 20; round++) {
      const seen = await run(keys(hubs[0]));
      const add = (hub) =>
        hub.commit([put(crypto.randomUUID())], [{ collection: "feedback", index: "all", keys: seen }]);
      const stored = await Promise.all([...hubs, ...hubs].map((hub) => run(Effect.isSuccess(add(hub)))));
      expect(stored.filter(Boolean)).toHaveLength(1);
    }
  });

  it("hear each other's keys, and only the collection when a notice would be too long", async () => {
    const url = await server.createDatabase();
    const [one, other] = [await openHub(url), await openHub(url)];
    await run(one.commit([put("a\0\ud800")]));
    await eventually(() => expect(other.heard).toEqual([{ collection: "feedback", key: "a\0\ud800" }]));
    const mark = { op: "put", collection: "marks", key: "m", version: 0, document: { key: "m", since: 1 } };
    await run(one.commit([mark, ...Array.from({ length: 500 }, (_, at) => put(`é${at}`))]));
    await eventually(() =>
      expect(other.heard.slice(1)).toEqual([{ collection: "feedback" }, { collection: "marks", key: "m" }]),
    );
    expect(one.heard.filter(({ collection }) => collection === "marks")).toEqual([{ collection: "marks", key: "m" }]);
  });

  it("learn by polling of a notice that never came, and then listen afresh", async () => {
    const url = await server.createDatabase();
    const proxy = await startProxy(url);
    const [one, other] = [await openHub(url), await openHub(proxy.url)];
    proxy.links.find((link) => link.listens).mute = true;
    await run(one.commit([put("missed")]));
    await eventually(() => expect(other.heard).toEqual(Object.keys(collections).map((collection) => ({ collection }))));
    await eventually(async () => {
      await run(one.commit([put(crypto.randomUUID())]));
      expect(other.heard.some(({ key }) => key !== undefined)).toBe(true);
    });
  });

  it("keep the database's time, whatever their own clocks say", async () => {
    const url = await server.createDatabase();
    const real = Effect.runSync(Clock.Clock);
    const wrong = Object.create(real, { currentTimeMillisUnsafe: { value: () => Date.now() + 3_600_000 } });
    const hub = await openHub(url, Layer.succeed(Clock.Clock, wrong));
    const before = Date.now();
    const first = await run(hub.now);
    const roundTrip = Date.now() - before + 2;
    expect(Math.abs(first - before)).toBeLessThanOrEqual(roundTrip);
    await eventually(async () => expect(await run(hub.now)).toBeGreaterThan(first + 50));
  });
});

describe("faults", () => {
  const outcome = (effect) =>
    run(Effect.match(effect, { onSuccess: () => "stored", onFailure: (error) => error._tag }));

  it("stores the neighbours of a key that is too long for an index", async () => {
    const hub = await openHub(await server.createDatabase());
    const sets = [[put("a")], [put("b"), put(randomBytes(9000).toString("hex"))], [put("c")]];
    expect(await Promise.all(sets.map((set) => outcome(hub.commit(set))))).toEqual(["stored", "StoreError", "stored"]);
    expect(await run(keys(hub))).toEqual(["a", "c"]);
  });

  it("refuses while the server is down, and goes on after its crash with nothing acknowledged lost", async () => {
    // A server of its own, because recovery syncs the files of every database.
    const server = await startPostgres();
    onTestFinished(server.remove);
    const url = await server.createDatabase();
    const hub = await openHub(url);
    const writer = startWriter(url);
    await writer.more(50);
    await server.stop("crash");
    const refused = await outcome(hub.commit([put("while down")]));
    await expect(openHub(url)).rejects.toThrow(/Could not open PostgreSQL at .*ECONNREFUSED/);
    await server.start();
    expect(refused).toBe("StoreError");
    await writer.more(50);
    await writer.kill();
    await run(hub.commit([put("after")]));
    const stored = new Set(await run(keys(hub)));
    expect(writer.acknowledged.filter((key) => !stored.has(key) || !stored.has(`${key}+`))).toEqual([]);
    const other = await openHub(url);
    await eventually(async () => {
      await run(other.commit([put(`later ${crypto.randomUUID()}`)]));
      expect(hub.heard.some(({ key }) => key?.startsWith("later"))).toBe(true);
    });
  });

  it("calls a lost reply an error, never a conflict, and still tells of the write", async () => {
    const proxy = await startProxy(await server.createDatabase());
    const hub = await openHub(proxy.url);
    proxy.faults.down = (chunk, link) => {
      if (chunk.includes("COMMIT")) link.cut();
      return chunk;
    };
    const outcomes = await Promise.all(["a", "b"].map((key) => outcome(hub.commit([put(key)]))));
    expect(outcomes).toEqual(["StoreError", "StoreError"]);
    expect(await run(keys(hub))).toEqual(["a", "b"]);
    await eventually(() => expect(hub.heard).toContainEqual({ collection: "feedback", key: "a" }));
  });

  it.each([
    ["between its round trips", (chunk) => chunk.subarray(0, 0)],
    ["halfway through sending", (chunk) => chunk.subarray(0, chunk.indexOf("COMMIT"))],
  ])("is not blocked by a hub that froze %s, whose write never lands", async (_, sent) => {
    const url = await server.createDatabase();
    const proxy = await startProxy(url);
    const [frozen, other] = [await openHub(proxy.url), await openHub(url)];
    const froze = Promise.withResolvers();
    proxy.faults.up = (chunk, link) => {
      if (!chunk.includes("COMMIT")) return chunk;
      link.mute = true;
      froze.resolve(link);
      return sent(chunk);
    };
    const stuck = outcome(frozen.commit([put("a", 0, "stale")]));
    const link = await froze.promise;
    await run(other.commit([put("a", 0, "fresh")]));
    link.cut();
    expect(await stuck).toBe("StoreError");
    expect((await run(frozen.get("feedback", "a"))).document.text).toBe("fresh");
  });

  it("gives up on connections that have gone silent, and makes new ones", async () => {
    const proxy = await startProxy(await server.createDatabase());
    const hub = await openHub(proxy.url);
    await run(hub.commit([put("a")]));
    for (const link of proxy.links) link.mute = true;
    const errors = await Promise.all([hub.commit([put("b")]), keys(hub)].map((call) => run(Effect.flip(call))));
    for (const error of errors) expect(error.message).toMatch(/no answer within 10 s|closed/);
    await run(hub.commit([put("c")]));
    await eventually(async () => expect(await run(keys(hub))).toEqual(["a", "c"]));
  });
});

describe("copying from SQLite", () => {
  const newPath = scratch();
  const everything = (store) =>
    Effect.all([store.scan("feedback", "all"), store.scan("events", "byRun", { match: "r\0" })]);

  it("keeps versions and positions, and goes on counting after them", async () => {
    const [path, url] = [newPath(), await server.createDatabase()];
    const document = { run: "r\0", event: { type: "heartbeat", at: 1.5 } };
    const [before, gone] = await withStore(Sqlite.layer({ path }), function* (store) {
      yield* store.commit(Array.from({ length: 1200 }, (_, at) => put(`\ud800${at}`)));
      yield* store.commit([put("\ud8000", 1, "again"), { op: "append", collection: "events", key: "e", document }]);
      yield* store.commit([put("gone")]);
      const { version } = yield* store.get("feedback", "gone");
      yield* store.commit([{ op: "delete", collection: "feedback", key: "gone", version }]);
      return [yield* everything(store), version];
    });
    expect(await run(copy(path, url))).toBe(1201);
    const hub = await openHub(url);
    expect(await run(everything(hub))).toEqual(before);
    await run(hub.commit([put("gone")]));
    expect((await run(hub.get("feedback", "gone"))).version).toBeGreaterThan(gone);
    await expect(run(copy(path, url))).rejects.toThrow(/already holds Runwarden's data/);
  });

  it("refuses a file that is missing or in use, and copies nothing if one record cannot go", async () => {
    const [path, url] = [newPath(), await server.createDatabase()];
    await expect(run(copy(path, url))).rejects.toThrow(/no Runwarden database at/);
    await withStore(Sqlite.layer({ path }), function* (store) {
      yield* store.commit([put("a"), put(randomBytes(9000).toString("hex"))]);
      expect((yield* Effect.flip(copy(path, url))).message).toMatch(/Another Runwarden hub/);
    });
    await expect(run(copy(path, url))).rejects.toThrow(/Could not copy .* index row/);
    expect(await server.sql(url, "SELECT counter FROM runwarden.runwarden_store")).toBe("0");
  });
});
