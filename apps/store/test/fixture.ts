import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { afterAll, onTestFinished } from "vitest";

/** Gives a function that names a new database file, in a folder of its own that does not exist yet. */
export const scratch = () => {
  const root = mkdtempSync(join(tmpdir(), "runwarden-store-"));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => join(root, randomUUID(), "hub.db");
};

/** Opens the store, runs a generator over it, and closes it. */
export const withStore = (layer, body = function* (_store) {}) =>
  Store.use((store) => Effect.gen(() => body(store))).pipe(Effect.scoped, Effect.provide(layer), Effect.runPromise);

export const put = (key, version = 0, text = key) => ({
  op: "put",
  collection: "feedback",
  key,
  version,
  document: { id: key, agent: "ada", text, createdAt: 1 },
});

export const keys = (store) => Effect.map(store.scan("feedback", "all"), (found) => found.map(({ key }) => key));

/** Another process that commits to `db` without pause. `acknowledged` grows as it does. */
export const startWriter = (db, prefix = "w") => {
  const script = join(import.meta.dirname, "writer.ts");
  const child = spawn(process.execPath, ["--conditions=@runwarden/source", "--no-warnings", script, db, prefix], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const lines = createInterface({ input: child.stdout });
  const acknowledged = [];
  lines.on("line", (line) => acknowledged.push(line));
  const kill = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  onTestFinished(kill);
  const died = closed.then(() => Promise.reject(new Error("The writer ended")));
  died.catch(() => {});
  const more = async (count) => {
    const goal = acknowledged.length + count;
    while (acknowledged.length < goal) await Promise.race([once(lines, "line"), died]);
  };
  return { child, acknowledged, more, kill };
};
