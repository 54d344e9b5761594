/** Gets that are asked for in one turn of the event loop share a query, since a round trip costs more than a row. */
import type { Collection, Documents, Store, Stored, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Record from "effect/Record";
import * as Request from "effect/Request";
import * as RequestResolver from "effect/RequestResolver";
import { type Database, failedTo } from "../sql/database.ts";
import { type Queries, type TableQueries, unlessDamaged } from "../sql/queries.ts";
import { decodeRow, encodeText } from "../sql/records.ts";

interface Get<Document> extends Request.Request<Stored<Document> | undefined, StoreError> {
  /** As it is stored. */
  readonly key: string;
}

type Resolver<Document> = RequestResolver.RequestResolver<Get<Document>>;

const resolverFor = <Document>(database: Database, table: TableQueries): Resolver<Document> =>
  RequestResolver.make<Get<Document>>(
    Effect.fnUntraced(function* (entries) {
      const keys = new Set(entries.map(({ request }) => request.key));
      const statements = table.records([...keys].map((key) => [key]));
      const answers = yield* Effect.forEach(statements, database.read, { concurrency: "unbounded" }).pipe(
        Effect.mapError(failedTo(`read ${database.name}`)),
      );
      // One by one, so that a damaged record fails only those who asked for it.
      const found = new Map(
        answers.flat().map((row) => [row.key, unlessDamaged(database, () => decodeRow<Document>(row))]),
      );
      for (const entry of entries) entry.completeUnsafe(found.get(entry.request.key) ?? Exit.succeed(undefined));
    }),
  );

/** No get joins a query that has been sent, so each sees every commit that came before it. */
export const gatheredGets = (database: Database, { tables }: Queries): Store["Service"]["get"] => {
  const resolvers = Record.map(tables, (table) => resolverFor(database, table));
  return <C extends Collection>(collection: C, key: string) =>
    Effect.request(
      Request.of<Get<Documents[C]>>()({ key: encodeText(key) }),
      resolvers[collection] as Resolver<Documents[C]>,
    );
};
