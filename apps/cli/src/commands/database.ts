/** Copies of the hub's database. */

import { resolve } from "node:path";
import { copy } from "@runwarden/store/postgres";
import { backup } from "@runwarden/store/sqlite";
import * as Effect from "effect/Effect";
import { defineCommand, json } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";
import { isPostgres, sqliteFile, sqliteFlag } from "../home/database.ts";
import { show } from "../terminal/output.ts";

export const backupCommand = defineCommand({
  operands: ["FILE"],
  flags: { db: sqliteFlag, json },
  details: "It never overwrites. To restore, start the hub with --db FILE.",
  run: async ({ flags, operands: [file = ""] }, { home }) => {
    const [from, to] = [sqliteFile(home, flags.db), resolve(file)];
    await Effect.runPromise(backup(from, to));
    return show(flags.json, { from, to }, `Backed up ${from} to ${to}.`);
  },
});

export const copyDbCommand = defineCommand({
  operands: ["URL"],
  flags: { db: sqliteFlag, json },
  details: "Stop the hub first. URL is postgres://…, a database that Runwarden has not written to.",
  run: async ({ flags, operands: [url = ""] }, { home, command }) => {
    if (!isPostgres(url)) throw misuse("URL must start with postgres://.");
    const from = sqliteFile(home, flags.db);
    const records = await Effect.runPromise(copy(from, url));
    return show(flags.json, { from, records }, `Copied ${records} records from ${from}. Next: ${command} up --db URL`);
  },
});
