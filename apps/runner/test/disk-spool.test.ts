import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as Effect from "effect/Effect";
import { expect, it, onTestFinished } from "vitest";
import { openDiskSpool } from "../src/disk-spool.ts";
import { openRunnerSpool } from "../src/runner-spool.ts";
import { scratchFolder } from "./scratch.ts";

const use = (path, work) => Effect.runSync(Effect.scoped(Effect.map(openDiskSpool(path), work)));
const failure = (effect) => Effect.runSync(Effect.scoped(Effect.flip(effect)));
const record = (key, value) => ({ collection: "c", key, value });

it("keeps records in the order in which they were first put", () => {
  const path = join(scratchFolder(), "spool");
  use(path, (spool) => spool.write([record("b", "1"), record("a", '"語"'), record("c", "3")]));
  use(path, (spool) => spool.write([record("b", "4"), record("c", undefined)]));
  expect(use(path, (spool) => spool.read())).toEqual([record("b", "4"), record("a", '"語"')]);
});

it("applies none of a write that fails, and takes the next", () => {
  use(join(scratchFolder(), "spool"), (spool) => {
    expect(() => spool.write([record("a", "1"), record("b", null)])).toThrow("NOT NULL");
    spool.write([record("c", "3")]);
    expect(spool.read()).toEqual([record("c", "3")]);
  });
});

it("is locked while its process lives, and after a kill in mid-write has every whole write", async () => {
  const path = join(scratchFolder(), "spool");
  const script = `
    import * as Effect from "effect/Effect";
    import { openDiskSpool } from "../src/disk-spool.ts";
    Effect.runFork(Effect.scoped(Effect.flatMap(openDiskSpool(process.argv[1]), (spool) => {
      for (const n of "123") spool.write(["a", "b"].map((key) => ({ collection: "c", key, value: n })));
      console.log("written");
      return Effect.sleep(60_000);
    })));`;
  const argv = ["--conditions=@runwarden/source", "--input-type=module", "-e", script, path];
  const child = spawn(process.execPath, argv, { cwd: import.meta.dirname });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  expect(failure(openDiskSpool(path))._tag).toBe("SpoolInUse");
  child.kill("SIGKILL");
  await once(child, "exit");
  truncateSync(`${path}-wal`, statSync(`${path}-wal`).size - 100);
  expect(use(path, (spool) => spool.read())).toEqual([record("a", "2"), record("b", "2")]);
});

it.each([
  [
    "of a newer format",
    /format 2 and this runner reads 1/,
    (path) => {
      const db = new DatabaseSync(path);
      db.exec("PRAGMA user_version = 2");
      db.close();
    },
  ],
  [
    "with a garbled record",
    /spool: a record in c is garbled.*Move it/,
    (path) => use(path, (spool) => spool.write([record("a", "{")])),
  ],
  ["that is no spool", /not a database.*Move it/, (path) => writeFileSync(path, "notes ".repeat(100))],
])("refuses a file %s and leaves it untouched", (_, cause, create) => {
  const path = join(scratchFolder(), "spool");
  create(path);
  const before = readFileSync(path);
  expect(failure(openDiskSpool(path)).message).toMatch(cause);
  expect(readFileSync(path).equals(before)).toBe(true);
});

it.each([
  [true, ["1.sqlite", "2.sqlite"]],
  [false, ["1.sqlite"]],
])("gives a forced runner a spool of its own, kept only if it was welcomed (%s)", (welcomed, files) => {
  const home = scratchFolder();
  const open = (force) => openRunnerSpool({ home, name: "laptop", force }, () => welcomed);
  Effect.gen(function* () {
    (yield* open(false)).write([record("a", "1")]);
    expect(failure(open(false)).message).toMatch(/laptop is already running.*--force/);
    expect((yield* open(true)).read()).toEqual([]);
  }).pipe(Effect.scoped, Effect.runSync);
  expect(readdirSync(join(home, "spools", "laptop"))).toEqual(files);
});
