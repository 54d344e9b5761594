import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import { backup, layer } from "@runwarden/store/sqlite";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Logger from "effect/Logger";
import * as TestClock from "effect/testing/TestClock";
import { describe, expect, it } from "vitest";
import { open } from "../src/sqlite/open.ts";
import { keys, put, scratch, startWriter, withStore } from "./fixture.ts";

const newPath = scratch();

const query = (path, ...statements) => {
  const database = new DatabaseSync(path);
  try {
    return statements.map((sql) => database.prepare(sql).all()).at(-1);
  } finally {
    database.close();
  }
};

const storedKeys = (path) =>
  withStore(layer({ path }), function* (store) {
    return yield* keys(store);
  });

const folder = (path) =>
  readdirSync(dirname(path)).map((name) => [name, readFileSync(join(dirname(path), name), "hex")]);

describe("opening", () => {
  it("creates the folder, and files that only their owner can read", async () => {
    const path = newPath();
    await withStore(layer({ path }), function* (store) {
      yield* store.commit([put("a")]);
      const names = readdirSync(dirname(path));
      expect(names).toEqual(["hub.db", "hub.db-shm", "hub.db-wal", "hub.db.lock"]);
      for (const name of names) expect(statSync(join(dirname(path), name)).mode & 0o777).toBe(0o600);
    });
    expect(await storedKeys(path)).toEqual(["a"]);
  });

  it("writes ahead to a log, and waits for the disk on every commit", async () => {
    const settings = Effect.flatMap(open(newPath()), ({ read }) =>
      read(["SELECT * FROM pragma_journal_mode, pragma_synchronous", []]),
    );
    expect(await Effect.runPromise(Effect.scoped(settings))).toEqual([{ journal_mode: "wal", synchronous: 2 }]);
  });

  it.each([
    ["a text file", (path) => writeFileSync(path, "notes\n".repeat(99)), /is not a SQLite database/],
    ["a file of one byte", (path) => writeFileSync(path, "x"), /is not a SQLite database/],
    ["another program's database", (path) => query(path, "CREATE TABLE runs (id)"), /not a Runwarden database.*runs/],
    [
      "another program's database in WAL mode",
      (path) => query(path, "PRAGMA journal_mode = WAL", "CREATE TABLE pets (id)"),
      /not a Runwarden database.*pets/,
    ],
    [
      "a newer database",
      (path) => storedKeys(path).then(() => query(path, "UPDATE runwarden_store SET format = 99")),
      /newer Runwarden: it has format 99/,
    ],
  ])("refuses %s and leaves its folder as it was", async (_, create, message) => {
    const path = newPath();
    mkdirSync(dirname(path));
    await create(path);
    const before = folder(path);
    await expect(storedKeys(path)).rejects.toThrow(message);
    expect(folder(path)).toEqual(before);
  });

  it("names a path that cannot be a file", async () => {
    const path = newPath();
    await storedKeys(path);
    await expect(storedKeys(dirname(path))).rejects.toThrow(/it is a folder/);
    await expect(storedKeys(join(path, "inside.db"))).rejects.toThrow(/Could not open .*inside.db: E/);
  });

  it("refuses a second hub in this process, and keeps its lock against others afterwards", async () => {
    const path = newPath();
    await withStore(layer({ path }), function* (store) {
      yield* Effect.promise(() => expect(storedKeys(path)).rejects.toThrow(/Another Runwarden hub has/));
      const grab = `new (require("node:sqlite").DatabaseSync)(process.argv[1]).exec("BEGIN IMMEDIATE")`;
      const outsider = promisify(execFile)(process.execPath, ["-e", grab, `${path}.lock`]);
      yield* Effect.promise(() => expect(outsider).rejects.toThrow(/database is locked/));
      yield* store.commit([put("a")]);
    });
  });
});

describe("with a hub writing in another process", () => {
  const halves = (found) => [...found].filter((key) => !found.has(key.endsWith("+") ? key.slice(0, -1) : `${key}+`));

  it("refuses a second hub but not a reader or a backup, and loses nothing acknowledged to SIGKILL", async () => {
    const [path, copy] = [newPath(), newPath()];
    const writer = startWriter(path);
    await writer.more(20);
    symlinkSync(path, `${path}.link`);
    await expect(storedKeys(path)).rejects.toThrow(/Another Runwarden hub has/);
    await expect(storedKeys(`${path}.link`)).rejects.toThrow(/Another Runwarden hub has/);
    expect(query(path, "SELECT agent FROM feedback WHERE key = 'w0'")).toEqual([{ agent: "ada" }]);

    const beforeBackup = [...writer.acknowledged];
    await Effect.runPromise(backup(path, copy));
    expect(readdirSync(dirname(copy))).toEqual(["hub.db"]);
    expect(statSync(copy).mode & 0o777).toBe(0o600);
    await writer.more(20);
    await writer.kill();

    for (const [file, promised] of [
      [copy, beforeBackup],
      [path, writer.acknowledged],
    ]) {
      const found = new Set(await storedKeys(file));
      expect(promised.filter((key) => !found.has(key))).toEqual([]);
      expect(halves(found)).toEqual([]);
    }
  });
});

describe("backup", () => {
  it("marks the copy alone, once, with the time of the latest backup", async () => {
    const [path, copy, second] = [newPath(), newPath(), newPath()];
    const hubsIn = (path) =>
      withStore(layer({ path }), function* (store) {
        yield* store.commit([put(crypto.randomUUID())]);
        return [yield* store.scan("hubs", "all"), yield* store.scan("feedback", "all")];
      });
    const backUpAt = (time, from, to) =>
      Effect.runPromise(Effect.provide(Effect.andThen(TestClock.setTime(time), backup(from, to)), TestClock.layer()));
    await hubsIn(path);
    await backUpAt(1000, path, copy);
    await backUpAt(2000, copy, second);
    expect((await hubsIn(path))[0]).toEqual([]);
    const [hubs, notes] = await hubsIn(second);
    const document = { id: "backup", renewedAt: 2000, until: 0, gaps: [] };
    expect(hubs).toEqual([{ key: "backup", version: 3, position: 3, document }]);
    expect(notes.map(({ position }) => position)).toEqual([1, 4]);
  });

  it("overwrites nothing, and invents no database", async () => {
    const [path, other] = [newPath(), newPath()];
    await storedKeys(path);
    const before = folder(path);
    await expect(Effect.runPromise(backup(path, path))).rejects.toThrow(/already exists/);
    await expect(Effect.runPromise(backup(other, `${path}.copy`))).rejects.toThrow(/no Runwarden database at/);
    expect(folder(path)).toEqual(before);
  });
});

it("asks for the flush that reaches the disk on macOS", async () => {
  const pragmas = "SELECT * FROM pragma_fullfsync, pragma_checkpoint_fullfsync, pragma_synchronous";
  const rows = Effect.flatMap(open(newPath()), (database) => database.read([pragmas, []]));
  expect(await Effect.runPromise(Effect.scoped(rows))).toEqual([
    { fullfsync: 1, checkpoint_fullfsync: 1, synchronous: 2 },
  ]);
});

it("leaves no trace of a deleted record in its files once it has closed", async () => {
  const path = newPath();
  const isOnDisk = () =>
    readdirSync(dirname(path)).some((name) => readFileSync(join(dirname(path), name)).includes("hunter2"));
  await withStore(layer({ path }), function* (store) {
    yield* store.commit([put("kept"), put("short", 0, "hunter2"), put("long", 0, "hunter2 ".repeat(5000))]);
  });
  expect(isOnDisk()).toBe(true);
  await withStore(layer({ path }), function* (store) {
    const [, ...secrets] = yield* store.scan("feedback", "all");
    yield* store.commit(secrets.map(({ key, version }) => ({ op: "delete", collection: "feedback", key, version })));
  });
  expect(isOnDisk()).toBe(false);
});

describe("faults", () => {
  it("refuses what the disk has no room for, and stores again once there is room", async () => {
    const path = newPath();
    const script = join(import.meta.dirname, "filler.ts");
    const command = [process.execPath, "--conditions=@runwarden/source", script, path];
    const { stdout } = await promisify(execFile)("sh", ["-c", 'ulimit -f 2000; exec "$@"', "sh", ...command]);
    const { acknowledged, error, seen } = JSON.parse(stdout);
    expect(error).toMatch(/^StoreError: Could not write to .*hub.db: (disk I\/O error|database or disk is full)/);
    expect(acknowledged.slice(0, 2)).toEqual(["before", "big 0"]);
    expect(acknowledged.at(-1)).toBe("after");
    expect(seen).toEqual(acknowledged);
    expect(await storedKeys(path)).toEqual(acknowledged);
  });

  it("refuses to write while a person holds the file's write lock, and writes once they let go", async () => {
    const path = newPath();
    await withStore(layer({ path }), function* (store) {
      const person = new DatabaseSync(path);
      person.exec("BEGIN IMMEDIATE");
      expect((yield* Effect.flip(store.commit([put("a")]))).message).toMatch(/database is locked/);
      person.close();
      yield* store.commit([put("a")]);
    });
  });

  it("names a damaged record as a StoreError", async () => {
    const path = newPath();
    await storedKeys(path);
    query(path, "INSERT INTO feedback (position, key, version, document) VALUES (1, 'a', 1, '{')");
    await expect(storedKeys(path)).rejects.toThrow(/has a damaged record/);
  });

  it("logs a listener that throws, and still acknowledges and tells the others", async () => {
    const [logged, heard] = [[], []];
    const logger = Logger.layer([Logger.make(({ message }) => logged.push(...message))]);
    await withStore(Layer.provide(layer({ path: ":memory:" }), logger), function* (store) {
      yield* store.watch(() => JSON.parse("{"));
      yield* store.watch((changed) => heard.push(...changed));
      yield* store.commit([put("a")]);
    });
    expect([logged, heard]).toEqual([["A store listener threw"], [{ collection: "feedback", key: "a" }]]);
  });

  it("finishes the commits that it was handed before closing, and refuses later ones", async () => {
    const path = newPath();
    const store = await withStore(layer({ path }), function* (store) {
      yield* Effect.forkDetach(store.commit([put("a")]), { startImmediately: true });
      return store;
    });
    await expect(Effect.runPromise(store.commit([put("b")]))).rejects.toThrow(/has been closed/);
    expect(await storedKeys(path)).toEqual(["a"]);
  });
});
