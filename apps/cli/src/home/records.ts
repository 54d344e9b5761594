/** What `up` and `runner` leave in the home, so that other commands can find them. */
import { join } from "node:path";
import { readIfPresent, writePrivately } from "./home.ts";

interface Records {
  /** `pid` is null after a clean stop. `db` is null for PostgreSQL, whose address may hold a password. */
  readonly hub: { url: string; pid: number | null; db: string | null; runner: string | null };
  /** `token` is null when the hub is this home's own. */
  readonly runner: { hubs: Array<string>; pid: number; name: string; token: string | null };
}

export const writeRecord = <K extends keyof Records>(home: string, kind: K, record: Records[K]): void =>
  writePrivately(join(home, `${kind}.json`), JSON.stringify(record, null, 2));

const isSound: { readonly [K in keyof Records]: (record: Records[K]) => boolean } = {
  hub: ({ url }) => typeof url === "string",
  runner: ({ hubs, name }) => Array.isArray(hubs) && typeof name === "string",
};

/** A damaged record counts as none: the next start writes it again. */
export const readRecord = <K extends keyof Records>(home: string, kind: K): Records[K] | undefined => {
  const text = readIfPresent(join(home, `${kind}.json`));
  try {
    const record: Records[K] = JSON.parse(text ?? "");
    return isSound[kind](record) ? record : undefined;
  } catch {
    return undefined;
  }
};

/** Whether the process that wrote a record lives, and is this user's. */
export const isLive = (record: { readonly pid: number | null } | undefined): boolean => {
  try {
    return Boolean(record?.pid && process.kill(record.pid, 0));
  } catch {
    return false;
  }
};
