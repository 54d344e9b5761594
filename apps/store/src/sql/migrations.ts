/**
 * The stored format. Entry n takes a database from format n to n + 1, and is never edited once released: add another.
 * A test fails when the result and the supervisor's `collections` differ.
 */
import type { Collection, Index } from "@runwarden/supervisor";
import { camelToSnake } from "effect/String";
import type { Dialect } from "./database.ts";

export interface Step {
  readonly statements: (dialect: Dialect) => ReadonlyArray<string>;
  /** A collection whose columns must then be derived again from its documents. */
  readonly refills?: Collection;
}

const time = "DOUBLE PRECISION";

const sql = (statement: string): Step => ({ statements: () => [statement] });

/** Each column is a name and a type. */
const table = (name: string, ...columns: ReadonlyArray<string>): Step => ({
  statements: ({ position }) => {
    const record = [`position ${position} PRIMARY KEY`, "key TEXT NOT NULL UNIQUE", "version BIGINT NOT NULL"];
    return [`CREATE TABLE ${name} (${[...record, ...columns, "document TEXT NOT NULL"].join(", ")})`];
  },
});

/** Adds a column, given as a name and a type, and fills it for the records that are there. */
const column = (collection: Collection, definition: string): Step => ({
  ...sql(`ALTER TABLE ${collection} ADD COLUMN ${definition}`),
  refills: collection,
});

/** Takes the name and layout that `collections` has. An index with an empty layout needs no step. */
const index = (collection: string, name: string, { where, match, order }: Index, covers?: string): Step => ({
  statements: ({ covering }) => {
    const sorted = [match, order, "position"].filter((column) => column !== undefined).join(", ");
    const required = [where, match, order].filter((column) => column !== undefined);
    const condition = required.map((column) => `${column} IS NOT NULL`).join(" AND ");
    const columns = covers === undefined ? sorted : `${sorted}${covering(covers)}`;
    return [`CREATE INDEX ${collection}_${camelToSnake(name)} ON ${collection} (${columns}) WHERE ${condition}`];
  },
});

const first: ReadonlyArray<Step> = [
  sql("CREATE TABLE runwarden_store (format INTEGER NOT NULL, counter BIGINT NOT NULL)"),
  sql("INSERT INTO runwarden_store VALUES (0, 0)"),
  table(
    "runs",
    "agent TEXT",
    "kind TEXT",
    "runner TEXT",
    "status TEXT",
    "is_open INTEGER",
    `ended_at ${time}`,
    `unpruned_since ${time}`,
    `swept_at ${time}`,
  ),
  index("runs", "open", { where: "is_open" }, "is_open, key, version, document"),
  index("runs", "ended", { order: "ended_at" }),
  index("runs", "unpruned", { order: "unpruned_since" }),
  index("runs", "swept", { order: "swept_at" }),
  index("runs", "byAgent", { match: "agent" }),
  index("runs", "openByRunner", { where: "is_open", match: "runner" }),
  table("objectives"),
  table("events", "run TEXT", "type TEXT", `at ${time}`),
  index("events", "byRun", { match: "run" }),
  table("agents", "engine TEXT", "lead TEXT"),
  index("agents", "byLead", { match: "lead" }),
  table("claims", "run TEXT"),
  table("usage"),
  table("runners", `last_seen_at ${time}`),
  table("cursors"),
  table("hubs", `renewed_at ${time}`),
  table("tokens", "kind TEXT", "name TEXT"),
  index("tokens", "byName", { match: "name" }),
  table("messages", "recipient TEXT", "state TEXT", "run TEXT", "is_unsettled INTEGER"),
  index("messages", "unsettled", { where: "is_unsettled" }),
  sql("CREATE INDEX messages_inbox ON messages (recipient, position) WHERE is_unsettled IS NOT NULL"),
  index("messages", "byRun", { match: "run" }),
  table("outbox", "lane TEXT", "kind TEXT", `due_at ${time}`),
  index("outbox", "byLane", { match: "lane" }),
  table("marks", `since ${time}`),
  table("filings", "agent TEXT", "state TEXT", "is_unfiled INTEGER"),
  index("filings", "unfiled", { where: "is_unfiled" }),
  index("filings", "byAgent", { match: "agent" }),
  table("aliases"),
  table("feedback", "agent TEXT"),
  index("feedback", "byAgent", { match: "agent" }),
];

const second: ReadonlyArray<Step> = [
  index("runs", "endedByAgent", { match: "agent", order: "ended_at" }),
  index("runs", "openByAgent", { where: "is_open", match: "agent" }),
  // No run of format 1 is unheard or has a parent, so there is nothing to fill in.
  sql(`ALTER TABLE runs ADD COLUMN unheard_at ${time}`),
  sql("ALTER TABLE runs ADD COLUMN parent TEXT"),
  index("runs", "byParent", { match: "parent" }),
  index("runs", "byStatus", { match: "status" }),
  table("results"),
  table("questions"),
  table("texts"),
  column("outbox", "ordered_agent TEXT"),
  index("outbox", "ordersByAgent", { match: "ordered_agent" }),
  index("runs", "unheard", { order: "unheard_at" }),
  index("filings", "unfiledByAgent", { where: "is_unfiled", match: "agent" }),
  index("messages", "byRecipient", { match: "recipient" }),
];

export const migrations: ReadonlyArray<ReadonlyArray<Step>> = [first, second];
