/** Finding runs, in pages. The filters are applied before the limit, however many other runs lie between. */
import type { Run } from "@runwarden/agent-work";
import type { Input } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { belongsTo, findRun, visibleAgents } from "../agents/access.ts";
import { ThisHub } from "../kernel/hub.ts";
import { reader } from "../kernel/transaction.ts";
import type { IndexOf } from "../ports/collections.ts";
import type { Agent } from "../ports/documents.ts";
import type { Failure } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import type { Stored, StoreError } from "../ports/store.ts";
import { readCard } from "../work/cards.ts";

type Filters = Input<"countRuns">;
type State = NonNullable<Filters["state"]>;

interface Query extends Filters {
  readonly state: State;
  readonly limit: number;
  /** The last run of the page before. */
  readonly after: Stored<Run> | undefined;
  /** Only this agent's own runs, and not those of another that had its name. */
  readonly of: Agent | undefined;
}

interface Source {
  readonly index: IndexOf<"runs">;
  readonly match: string | undefined;
  /** The state whose order it is read in. */
  readonly order: State;
}

/** One way to answer a query, part of the way through. It is complete when no source is left. */
interface Search {
  readonly sources: ReadonlyArray<Source>;
  /** The last record that was read from the first source. */
  readonly last?: Stored<Run> | undefined;
  readonly pageSize: number;
  readonly found: ReadonlyArray<Stored<Run>>;
}

const largestPage = 500;
const mostCounted = 10_000;

/** With no filter, the question is about what is going on now. */
const stateAsked = ({ agent, state, status, since, text }: Filters): State =>
  state ?? ([agent, status, since, text].every((filter) => filter === undefined) ? "open" : "all");

const indexesByAgent = { open: "openByAgent", ended: "endedByAgent", all: "byAgent" } as const;

/** Each list of sources holds every run that the query can find. */
const waysToAnswer = ({ agent, state, status, since }: Query): Array<Array<Source>> => {
  const inState = (order: State): Source => ({
    index: agent === undefined ? order : indexesByAgent[order],
    match: agent,
    order,
  });
  const ways: Array<Array<Source>> = [];
  if (status !== undefined) ways.push([{ index: "byStatus", match: status, order: "all" }]);
  if (since !== undefined && state === "all") ways.push([inState("open"), inState("ended")]);
  // The runs of one status are a part of all runs, in the same order.
  if (status === undefined || agent !== undefined || state !== "all") ways.push([inState(state)]);
  return ways;
};

const endOf = ({ facts, createdAt }: Run): number => facts.endedAt ?? createdAt;

const fits = (run: Run, { agent, of, state, status, since, text }: Query): boolean => {
  const open = isOpen(run.facts.status);
  if (state === (open ? "ended" : "open")) return false;
  if (agent !== undefined && run.agent !== agent) return false;
  if (of !== undefined && !belongsTo(run, of)) return false;
  if (status !== undefined && run.facts.status !== status) return false;
  if (since !== undefined && !open && endOf(run) < since) return false;
  const words = [run.id, run.agent, run.title, run.facts.outcome];
  return text === undefined || words.some((word) => word?.toLowerCase().includes(text.toLowerCase()));
};

/** Open runs come oldest first, ended ones by their endings, and all together by when they were created. */
const orders = {
  open: (a: Stored<Run>, b: Stored<Run>) => a.position - b.position,
  ended: (a: Stored<Run>, b: Stored<Run>) => endOf(b.document) - endOf(a.document) || b.position - a.position,
  all: (a: Stored<Run>, b: Stored<Run>) => b.position - a.position,
};

const beyond = (records: ReadonlyArray<Stored<Run>>, order: State, last: Stored<Run> | undefined): Array<Stored<Run>> =>
  records.filter((record) => !last || orders[order](last, record) < 0);

/** The page that the records make. A run that ended while it was being looked for may have been read twice. */
const pageOf = (
  records: ReadonlyArray<Stored<Run>>,
  { state, limit }: Pick<Query, "state" | "limit">,
): Array<Stored<Run>> =>
  [...new Map(records.map((record) => [record.key, record])).values()].sort(orders[state]).slice(0, limit);

/** Reads one more page. A source that is in the order asked for starts at the cursor, and ends once there is enough. */
const advance = Effect.fnUntraced(function* (
  search: Search,
  query: Query,
): Effect.fn.Return<Search, StoreError, ThisHub> {
  const [source, ...later] = search.sources;
  if (!source) return search;
  const { index, match, order } = source;
  const { pageSize } = search;
  const isInOrder = order === query.state;
  const from = search.last ?? (isInOrder ? query.after : undefined);
  const start = from && (order === "ended" ? { upTo: endOf(from.document) } : { after: from.position });
  const { store } = yield* ThisHub;
  const page = yield* store.scan("runs", index, { match, descending: order !== "open", limit: pageSize, ...start });

  const fresh = beyond(page, order, from);
  const fitting = beyond(fresh, query.state, query.after).filter(({ document }) => fits(document, query));
  const found = pageOf([...search.found, ...fitting], query);
  const last = fresh.at(-1) ?? from;
  const isPastSince = order === "ended" && last && query.since !== undefined && endOf(last.document) < query.since;
  if (page.length < pageSize || isPastSince || (isInOrder && found.length >= query.limit)) {
    return { sources: later, pageSize, found };
  }
  // More runs than the largest page holds may have ended in one millisecond.
  const grows = pageSize < largestPage || fresh.length === 0;
  return { sources: search.sources, last, pageSize: grows ? pageSize * 2 : pageSize, found };
});

/**
 * Only the data can tell which filter is the narrow one: failures may be rare, or one agent may have nearly all the
 * runs. So each way to answer reads a page in turn, and the first to be complete gives the answer.
 */
const answer = Effect.fnUntraced(function* (
  query: Query,
): Effect.fn.Return<ReadonlyArray<Stored<Run>>, StoreError, ThisHub> {
  const pageSize = Math.min(query.limit + 1, largestPage);
  const searches = waysToAnswer(query).map((sources): Search => ({ sources, pageSize, found: [] }));
  for (;;) {
    for (const [turn, search] of searches.entries()) {
      const advanced = yield* advance(search, query);
      if (advanced.sources.length === 0) return advanced.found;
      searches[turn] = advanced;
    }
  }
});

export const findRuns = Effect.fnUntraced(function* (
  principal: Principal,
  { after, limit = 1_000, ...filters }: Input<"listRuns">,
): Effect.fn.Return<Array<Run>, Failure | StoreError, ThisHub> {
  const read = yield* reader;
  const cursor = after === undefined ? undefined : yield* findRun(read, principal, after);
  const from = cursor && (yield* (yield* ThisHub).store.get("runs", cursor.id));
  const query: Query = { ...filters, state: stateAsked(filters), limit, after: from, of: undefined };
  const queries =
    principal.kind === "owner"
      ? [query]
      : (yield* visibleAgents(read, principal, filters.agent)).map((of) => ({ ...query, agent: of.name, of }));
  const found = yield* Effect.forEach(queries, answer);
  return pageOf(found.flat(), query).map(({ document }) => document);
});

export const listRuns = Effect.fn("listRuns")(function* (principal: Principal, query: Input<"listRuns">) {
  const read = yield* reader;
  return yield* Effect.forEach(yield* findRuns(principal, query), (run) => readCard(read, run));
});

export const countRuns = Effect.fn("countRuns")(function* (principal: Principal, filters: Filters) {
  const { length } = yield* findRuns(principal, { ...filters, limit: mostCounted + 1 });
  return { count: Math.min(length, mostCounted), more: length > mostCounted };
});
