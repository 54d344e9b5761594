/**
 * The collections, as data that any Store can follow. A column is a value derived from the document, for an index or
 * for a person's query. An index holds only the records whose `where`, `match` and `order` columns are all non-null.
 */
import type { Claim, Message, Question, Run, RunResult } from "@runwarden/agent-work";
import { isOpen } from "@runwarden/run-health/plain";
import type { StoredMark } from "@runwarden/work-report/plain/overview";
import type {
  Agent,
  AgentUsage,
  Alias,
  Cursor,
  Feedback,
  Filing,
  HubLease,
  LoggedEvent,
  MessageText,
  Objective,
  OutboxRow,
  Runner,
  Token,
} from "./documents.ts";

export interface Documents {
  readonly runs: Run;
  readonly objectives: Objective;
  readonly results: RunResult;
  readonly questions: Question;
  readonly events: LoggedEvent;
  readonly agents: Agent;
  readonly claims: Claim;
  readonly usage: AgentUsage;
  readonly runners: Runner;
  readonly cursors: Cursor;
  readonly hubs: HubLease;
  readonly tokens: Token;
  readonly messages: Message;
  readonly texts: MessageText;
  readonly outbox: OutboxRow;
  readonly marks: StoredMark;
  readonly filings: Filing;
  readonly aliases: Alias;
  readonly feedback: Feedback;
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

const isSettled = (message: Message): boolean => message.state === "consumed" || message.dropped === true;

const endedAt = (run: Run): number | null => (isOpen(run.facts.status) ? null : (run.facts.endedAt ?? run.createdAt));

/** A run of format 1 has no place. */
const isUnheard = (place: Run["place"] | undefined): boolean => place?.type === "ended" && place.unheard;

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
      parent: (run) => run.parent ?? null,
      unheard_at: (run) => (isUnheard(run.place) ? endedAt(run) : null),
    },
    indexes: {
      all: {},
      byStatus: { match: "status" },
      byParent: { match: "parent" },
      open: { where: "is_open" },
      ended: { order: "ended_at" },
      unpruned: { order: "unpruned_since" },
      swept: { order: "swept_at" },
      unheard: { order: "unheard_at" },
      byAgent: { match: "agent" },
      openByAgent: { where: "is_open", match: "agent" },
      endedByAgent: { match: "agent", order: "ended_at" },
      openByRunner: { where: "is_open", match: "runner" },
    },
  },
  objectives: { columns: {}, indexes: { all: {} } },
  results: { columns: {}, indexes: { all: {} } },
  questions: { columns: {}, indexes: { all: {} } },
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
  texts: { columns: {}, indexes: { all: {} } },
  outbox: {
    columns: {
      lane: (row) => row.lane,
      kind: (row) => row.work.kind,
      due_at: (row) => row.dueAt,
      ordered_agent: ({ work }) => (work.kind === "command" ? work.command.agent : null),
    },
    indexes: { all: {}, byLane: { match: "lane" }, ordersByAgent: { match: "ordered_agent" } },
  },
  marks: { columns: { since: (mark) => mark.since }, indexes: { all: {} } },
  filings: {
    columns: {
      agent: (filing) => filing.agent,
      state: (filing) => filing.state,
      is_unfiled: (filing) => flag(filing.state !== "filed" && filing.state !== "dropped"),
    },
    indexes: {
      all: {},
      unfiled: { where: "is_unfiled" },
      unfiledByAgent: { where: "is_unfiled", match: "agent" },
      byAgent: { match: "agent" },
    },
  },
  aliases: { columns: {}, indexes: { all: {} } },
  feedback: { columns: { agent: (feedback) => feedback.agent }, indexes: { all: {}, byAgent: { match: "agent" } } },
} satisfies { readonly [C in Collection]: Layout<Documents[C]> };

export type IndexOf<C extends Collection> = keyof (typeof layouts)[C]["indexes"] & string;

/** Each collection's columns and indexes, which a Store must keep. */
export const collections: { readonly [C in Collection]: Layout<Documents[C]> } = layouts;
