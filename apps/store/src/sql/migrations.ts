/**
 * The stored format. Entry n takes a database from format n to n + 1, and is never edited once released: add another.
 * A test fails when the result and the supervisor's `collections` differ.
 */
import type { Dialect } from "./database.ts";

const first = ({ position, covering }: Dialect): ReadonlyArray<string> => {
  const record = `position ${position} PRIMARY KEY, key TEXT NOT NULL UNIQUE, version BIGINT NOT NULL`;
  const table = (name: string, ...columns: ReadonlyArray<string>): string =>
    `CREATE TABLE ${name} (${[record, ...columns, "document TEXT NOT NULL"].join(", ")})`;
  const time = "DOUBLE PRECISION";
  return [
    "CREATE TABLE runwarden_store (format INTEGER NOT NULL, counter BIGINT NOT NULL)",
    "INSERT INTO runwarden_store VALUES (0, 0)",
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
    `CREATE INDEX runs_open ON runs (position${covering("is_open, key, version, document")}) WHERE is_open IS NOT NULL`,
    "CREATE INDEX runs_ended ON runs (ended_at, position) WHERE ended_at IS NOT NULL",
    "CREATE INDEX runs_unpruned ON runs (unpruned_since, position) WHERE unpruned_since IS NOT NULL",
    "CREATE INDEX runs_swept ON runs (swept_at, position) WHERE swept_at IS NOT NULL",
    "CREATE INDEX runs_by_agent ON runs (agent, position) WHERE agent IS NOT NULL",
    "CREATE INDEX runs_open_by_runner ON runs (runner, position) WHERE is_open IS NOT NULL AND runner IS NOT NULL",
    table("objectives"),
    table("events", "run TEXT", "type TEXT", `at ${time}`),
    "CREATE INDEX events_by_run ON events (run, position) WHERE run IS NOT NULL",
    table("agents", "engine TEXT", "lead TEXT"),
    "CREATE INDEX agents_by_lead ON agents (lead, position) WHERE lead IS NOT NULL",
    table("claims", "run TEXT"),
    table("usage"),
    table("runners", `last_seen_at ${time}`),
    table("cursors"),
    table("hubs", `renewed_at ${time}`),
    table("tokens", "kind TEXT", "name TEXT"),
    "CREATE INDEX tokens_by_name ON tokens (name, position) WHERE name IS NOT NULL",
    table("messages", "recipient TEXT", "state TEXT", "run TEXT", "is_unsettled INTEGER"),
    "CREATE INDEX messages_unsettled ON messages (position) WHERE is_unsettled IS NOT NULL",
    "CREATE INDEX messages_inbox ON messages (recipient, position) WHERE is_unsettled IS NOT NULL",
    "CREATE INDEX messages_by_run ON messages (run, position) WHERE run IS NOT NULL",
    table("outbox", "lane TEXT", "kind TEXT", `due_at ${time}`),
    "CREATE INDEX outbox_by_lane ON outbox (lane, position) WHERE lane IS NOT NULL",
    table("marks", `since ${time}`),
    table("filings", "agent TEXT", "state TEXT", "is_unfiled INTEGER"),
    "CREATE INDEX filings_unfiled ON filings (position) WHERE is_unfiled IS NOT NULL",
    "CREATE INDEX filings_by_agent ON filings (agent, position) WHERE agent IS NOT NULL",
    table("aliases"),
    table("feedback", "agent TEXT"),
    "CREATE INDEX feedback_by_agent ON feedback (agent, position) WHERE agent IS NOT NULL",
  ];
};

export const migrations: ReadonlyArray<(dialect: Dialect) => ReadonlyArray<string>> = [first];
