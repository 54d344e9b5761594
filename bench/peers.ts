/** What Runwarden is measured against, each as durable as it is: one flush to disk for each commit. */
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { PgBoss } from "pg-boss";
import { defineQueue } from "plainjob";
import { inLoops, perSecond, type Side, scratchFolder } from "./row.ts";

export const text = "Please review the change on branch fix-login, and reply with your verdict.";

const openSqlite = (resources: AsyncDisposableStack): DatabaseSync =>
  new DatabaseSync(join(scratchFolder(resources), "peer.db"));

/** Its worker's polling is left out: each job is claimed and finished straight after it is added. */
export const plainjob = (resources: AsyncDisposableStack): Side => {
  const db = openSqlite(resources);
  const transaction = (body: () => unknown): { immediate: () => unknown } => ({
    immediate: () => {
      db.exec("BEGIN IMMEDIATE");
      const result = body();
      db.exec("COMMIT");
      return result;
    },
  });
  const connection = {
    pragma: (pragma: string) => db.exec(`PRAGMA ${pragma}`),
    exec: db.exec.bind(db),
    prepare: db.prepare.bind(db),
    close: db.close.bind(db),
    transaction,
  };
  const queue = resources.adopt(defineQueue({ connection, logger: { ...console, debug: () => {} } }), (open) =>
    open.close(),
  );
  db.exec("PRAGMA synchronous = FULL");
  const jobs = 500;
  return () =>
    perSecond(jobs, () => {
      for (let done = 0; done < jobs; done++) {
        queue.add("message", { text });
        const { id } = queue.getAndMarkJobAsProcessing("message");
        queue.getJobById(id);
        queue.markJobAsDone(id);
      }
    });
};

export const rawUpserts = (resources: AsyncDisposableStack): Side => {
  const db = resources.use(openSqlite(resources));
  db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE runs (id TEXT PRIMARY KEY, seen REAL)");
  const upsert = db.prepare("INSERT INTO runs VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET seen = excluded.seen");
  const writes = 2_000;
  return () =>
    perSecond(writes, () => {
      for (let done = 0; done < writes; done++) upsert.run(`run-${done % 64}`, performance.now());
    });
};

export const pgBoss = async (resources: AsyncDisposableStack, url: string, senders: number): Promise<Side> => {
  const boss = new PgBoss(url);
  await boss.start();
  resources.defer(() => boss.stop());
  await boss.createQueue("messages");
  const each = 10;
  const round = async (): Promise<void> => {
    await boss.send("messages", { text });
    let jobs = await boss.fetch("messages");
    while (!jobs[0]) jobs = await boss.fetch("messages");
    await boss.complete("messages", jobs[0].id);
  };
  return () => perSecond(senders * each, () => inLoops(senders, each, round));
};
