import type { Documents } from "@runwarden/supervisor";
import type { Dialect, Statement } from "./database.ts";

/** Leaves the lease of a hub named "backup", by which the next hub to start knows that the database was restored. */
export const markAsBackup = ({ parameter }: Dialect, at: number): ReadonlyArray<Statement> => {
  const lease: Documents["hubs"] = { id: "backup", renewedAt: at, until: 0, gaps: [] };
  const insert = `INSERT INTO hubs (position, key, version, renewed_at, document)
    SELECT counter, ${parameter(1)}, counter, ${parameter(2)}, ${parameter(3)} FROM runwarden_store`;
  return [
    ["UPDATE runwarden_store SET counter = counter + 1", []],
    [`DELETE FROM hubs WHERE key = ${parameter(1)}`, [lease.id]],
    [insert, [lease.id, at, JSON.stringify(lease)]],
  ];
};
