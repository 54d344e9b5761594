/** Copies of the hub's database. */

import { resolve } from "node:path";
import { backup } from "@runwarden/store/sqlite";
import * as Effect from "effect/Effect";
import { defineCommand, json, option } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";
import { isPostgres, namedDatabase, sqliteFile } from "../home/database.ts";
import { show } from "../terminal/output.ts";

const sqliteFlag = option("PATH", "The SQLite file. Default: RUNWARDEN_DB, or the one that this home's hub last used.");

export const backupCommand = defineCommand({
  operands: ["FILE"],
  flags: { db: sqliteFlag, json },
  details: "It never overwrites. To restore, start the hub with --db FILE.",
  run: async ({ flags, operands: [file = ""] }, context) => {
    const from = sqliteFile(context.home, namedDatabase(flags.db, context));
    const to = resolve(file);
    await Effect.runPromise(backup(from, to));
    return show(flags.json, { from, to }, `Backed up ${from} to ${to}.`);
  },
});

export const copyDbCommand = defineCommand({
  operands: ["[URL]"],
  flags: { db: sqliteFlag, json },
  details:
    "Stop the hub first. URL is postgres://…, a database that Runwarden has not written to. Default: RUNWARDEN_DB, which keeps its password out of ps.",
  run: async ({ flags, operands: [typed] }, context) => {
    const { home, command, database } = context;
    const url = typed ?? database ?? "";
    if (!isPostgres(url)) throw misuse("Give a URL that starts with postgres://, in RUNWARDEN_DB or after copy-db.");
    // RUNWARDEN_DB names the target if it is a URL, and the source if it is a path.
    const source = namedDatabase(flags.db, isPostgres(database ?? "") ? { ...context, database: undefined } : context);
    const from = sqliteFile(home, source);
    const { copy } = await import("@runwarden/store/postgres");
    const records = await Effect.runPromise(copy(from, url.trim()));
    const words = `Copied ${records} records from ${from}. Next, with the URL in RUNWARDEN_DB: ${command} up`;
    return show(flags.json, { from, records }, words);
  },
});
