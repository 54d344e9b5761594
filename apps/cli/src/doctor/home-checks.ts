/** Checks of the home's files. They only read. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Context } from "../command.ts";
import { loadConfig } from "../config.ts";
import { messageOf } from "../failure.ts";
import { defaultDatabase } from "../home/home.ts";
import { ownerTokenFile } from "../home/identity.ts";
import { readRecord } from "../home/records.ts";
import { type Finding, fault, fine } from "./finding.ts";

const shellWord = (text: string): string => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export const checkConfig = ({ home }: Context, file: string | undefined): Promise<Array<Finding>> =>
  loadConfig(home, file).then(
    (config) => [fine("config", Object.keys(config).length > 0 ? "The config file is valid." : "The defaults apply.")],
    (error: unknown) => [fault("config", messageOf(error), "Correct the file, then restart the hub.")],
  );

export const checkPrivacy = ({ home }: Context): Array<Finding> => {
  const runnerTokens = join(home, "runner-tokens");
  const secrets = [
    ownerTokenFile(home),
    join(home, "runner.json"),
    ...(existsSync(runnerTokens) ? readdirSync(runnerTokens) : []).map((name) => join(runnerTokens, name)),
  ];
  return [home, ...secrets]
    .filter((path) => (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077)
    .map((path) => fault("tokens", `Other users may read ${path}.`, `chmod go= ${shellWord(path)}`));
};

const damageIn = (path: string): string | undefined => {
  let database: DatabaseSync | undefined;
  try {
    database = new DatabaseSync(path, { readOnly: true, timeout: 5_000 });
    const verdict = String(database.prepare("PRAGMA quick_check(1)").get()?.quick_check);
    return verdict === "ok" ? undefined : verdict;
  } catch (error) {
    return messageOf(error);
  } finally {
    database?.close();
  }
};

export const checkDatabase = ({ home, command }: Context): Array<Finding> => {
  const last = readRecord(home, "hub")?.db;
  if (last === null) return [fine("database", "It is not a SQLite file, so only the hub can check it.")];
  const path = last ?? defaultDatabase(home);
  const restore = `Stop the hub and start it on a backup: ${command} up --db FILE`;
  if (!existsSync(path)) return last ? [fault("database", `${path} is missing.`, restore)] : [];
  const damage = damageIn(path);
  return [damage ? fault("database", `${path}: ${damage}`, restore) : fine("database", `${path} is intact.`)];
};
