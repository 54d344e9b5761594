import { copy } from "@runwarden/store/postgres";
import * as Effect from "effect/Effect";
import { defineCommand, json } from "../command.ts";
import { misuse } from "../failure.ts";
import { isPostgres, sqliteFile, sqliteFlag } from "../home/database.ts";
import { show } from "../terminal/output.ts";

export const command = defineCommand({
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
