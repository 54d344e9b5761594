import { resolve } from "node:path";
import { backup } from "@runwarden/store/sqlite";
import * as Effect from "effect/Effect";
import { defineCommand, json } from "../command.ts";
import { sqliteFile, sqliteFlag } from "../home/database.ts";
import { show } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["FILE"],
  flags: { db: sqliteFlag, json },
  details: "It never overwrites. To restore, start the hub with --db FILE.",
  run: async ({ flags, operands: [file = ""] }, { home }) => {
    const [from, to] = [sqliteFile(home, flags.db), resolve(file)];
    await Effect.runPromise(backup(from, to));
    return show(flags.json, { from, to }, `Backed up ${from} to ${to}.`);
  },
});
