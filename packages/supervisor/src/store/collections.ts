/**
 * The collections, as data that any Store can follow. A column is a value derived from the document, for an index or
 * for a person's query. An index holds only the records whose `where`, `match` and `order` columns are all non-null.
 */
import { isOpen } from "@runwarden/run-health/plain";
import type * as Document from "./documents.ts";

export interface Documents {
  readonly runs: Document.Run;
  readonly objectives: Document.Objective;
  readonly events: Document.LoggedEvent;
  readonly agents: Document.Agent;
  readonly claims: Document.Claim;
  readonly usage: Document.Usage;
  readonly runners: Document.Runner;
  readonly cursors: Document.Cursor;
  readonly hubs: Document.Hub;
  readonly tokens: Document.Token;
  readonly messages: Document.Message;
  readonly outbox: Document.OutboxRow;
  readonly marks: Document.Mark;
  readonly filings: Document.Filing;
  readonly aliases: Document.Alias;
  readonly feedback: Document.Feedback;
}

export type Collection = keyof Documents;

export interface Index {
  readonly where?: string;
  readonly match?: string;
  readonly order?: string;
}

export interface Layout<D> {
  readonly columns: Readonly<Record<string, (document: D) => string | number | null>>;
  readonly indexes: Readonly<Record<string, Index>>;
}

const flag = (holds: boolean): 1 | null => (holds ? 1 : null);

const isSettled = (message: Document.Message): boolean => message.state === "consumed" || message.dropped === true;

const endedAt = (run: Document.Run): number | null =>
  isOpen(run.facts.status) ? null : (run.facts.endedAt ?? run.createdAt);

const layouts = {
  runs: {
    columns: {
      agent: (run) => run.agent ?? null,
      kind: (run) => run.kind,
      runner: (run) => run.runner ?? null,
      status: (run) => run.facts.status,
      is_open: (run) => flag(isOpen(run.facts.status)),
      ended_at: endedAt,
      unpruned_since: (run) => (run.logged > (run.pruned?.events ?? 0) ? endedAt(run) : null),
      swept_at: (run) => (run.facts.inferred === true ? (run.facts.endedAt ?? null) : null),
    },
    indexes: {
      open: { where: "is_open" },
      ended: { order: "ended_at" },
      unpruned: { order: "unpruned_since" },
      swept: { order: "swept_at" },
      byAgent: { match: "agent" },
      endedByAgent: { match: "agent", order: "ended_at" },
      openByRunner: { where: "is_open", match: "runner" },
    },
  },
  objectives: { columns: {}, indexes: { all: {} } },
  events: {
    columns: { run: (logged) => logged.run, type: (logged) => logged.event.type, at: (logged) => logged.event.at },
    indexes: { all: {}, byRun: { match: "run" } },
  },
  agents: {
    columns: { engine: (agent) => agent.engine, lead: (agent) => agent.lead ?? null },
    indexes: { all: {}, byLead: { match: "lead" } },
  },
  claims: { columns: { run: (claim) => claim.run }, indexes: { all: {} } },
  usage: { columns: {}, indexes: { all: {} } },
  runners: { columns: { last_seen_at: (runner) => runner.lastSeenAt }, indexes: { all: {} } },
  cursors: { columns: {}, indexes: { all: {} } },
  hubs: { columns: { renewed_at: (hub) => hub.renewedAt }, indexes: { all: {} } },
  tokens: {
    columns: { kind: (token) => token.kind, name: (token) => token.name },
    indexes: { all: {}, byName: { match: "name" } },
  },
  messages: {
    columns: {
      recipient: (message) => message.to,
      state: (message) => message.state,
      run: (message) => message.run ?? null,
      is_unsettled: (message) => flag(!isSettled(message)),
    },
    indexes: {
      all: {},
      unsettled: { where: "is_unsettled" },
      inbox: { where: "is_unsettled", match: "recipient" },
      byRun: { match: "run" },
      byRecipient: { match: "recipient" },
    },
  },
  outbox: {
    columns: { lane: (row) => row.lane, kind: (row) => row.work.kind, due_at: (row) => row.dueAt },
    indexes: { all: {}, byLane: { match: "lane" } },
  },
  marks: { columns: { since: (mark) => mark.since }, indexes: { all: {} } },
  filings: {
    columns: {
      agent: (filing) => filing.agent,
      state: (filing) => filing.state,
      is_unfiled: (filing) => flag(filing.state !== "filed" && filing.state !== "dropped"),
    },
    indexes: { all: {}, unfiled: { where: "is_unfiled" }, byAgent: { match: "agent" } },
  },
  aliases: { columns: {}, indexes: { all: {} } },
  feedback: { columns: { agent: (feedback) => feedback.agent }, indexes: { all: {}, byAgent: { match: "agent" } } },
} satisfies { readonly [C in Collection]: Layout<Documents[C]> };

export type IndexOf<C extends Collection> = keyof (typeof layouts)[C]["indexes"] & string;

export const collections: { readonly [C in Collection]: Layout<Documents[C]> } = layouts;
