import { type Collection, type Documents, type Store, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { type Database, failedTo, type Row, type Statement } from "./database.ts";
import type { Queries } from "./queries.ts";
import { decodeRow } from "./rows.ts";

export const makeReads = (database: Database, { tables }: Queries): Pick<Store["Service"], "get" | "scan"> => {
  const failed = failedTo(`read ${database.name}`);
  const read = <A>(statement: Statement, decode: (rows: ReadonlyArray<Row>) => A): Effect.Effect<A, StoreError> =>
    Effect.matchEffect(database.read(statement), {
      onFailure: (error) => Effect.fail(failed(error)),
      onSuccess: (rows) =>
        Effect.try({
          try: () => decode(rows),
          catch: (cause) => new StoreError({ message: `${database.name} has a damaged record: ${cause}`, cause }),
        }),
    });
  return {
    get: <C extends Collection>(collection: C, key: string) =>
      read(tables[collection].get(key), ([row]) => row && decodeRow<Documents[C]>(row)),
    scan: (collection, index, scan = {}) =>
      read(tables[collection].scan(index, scan, "records"), (rows) => rows.map((row) => decodeRow(row))),
  };
};
