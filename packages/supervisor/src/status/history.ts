/** Finding runs, in pages. The filters are applied before the limit, however many other runs lie between. */
import type { Run } from "@runwarden/agent-work";
import type { Input } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { belongsTo, findRun, visibleAgents } from "../agents/access.ts";
import { ThisHub } from "../kernel/hub.ts";
import { type Reader, reader, type Steps } from "../kernel/transaction.ts";
import type { IndexOf } from "../ports/collections.ts";
import type { Agent } from "../ports/documents.ts";
import type { Failure } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import type { Stored, StoreError } from "../ports/store.ts";
import { readCard } from "../work/cards.ts";

type Filters = Input<"countRuns">;

/** One index to walk, with the agent whose records alone may be taken from it. */
interface Source {
  readonly index: IndexOf<"runs">;
  readonly match?: string | undefined;
  readonly agent?: Agent | undefined;
}

const pageSize = 500;
const mostCounted = 10_000;

/** With no filter but the agent, the question is about what is going on now. */
const stateAsked = ({ agent, state, status, since, text }: Filters): NonNullable<Filters["state"]> =>
  state ?? ([agent, status, since, text].every((filter) => filter === undefined) ? "open" : "all");

const sourceFor = (filters: Filters, agent: string | undefined): Source => {
  const state = stateAsked(filters);
  if (agent !== undefined) {
    return { index: ({ open: "openByAgent", ended: "endedByAgent", all: "byAgent" } as const)[state], match: agent };
  }
  return state === "all" && filters.status !== undefined
    ? { index: "byStatus", match: filters.status }
    : { index: state };
};

const sourcesFor = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  filters: Filters,
): Steps<Array<Source>> {
  if (principal.kind === "owner") return [sourceFor(filters, filters.agent)];
  const agents = (yield* visibleAgents(read, principal)).filter(({ name }) => name === (filters.agent ?? name));
  return agents.map((agent) => ({ ...sourceFor(filters, agent.name), agent }));
});

const endOf = ({ facts, createdAt }: Run): number => facts.endedAt ?? createdAt;

const fits = (run: Run, { status, since, text }: Filters): boolean => {
  const wasActive = since === undefined || isOpen(run.facts.status) || endOf(run) >= since;
  const words = [run.id, run.agent, run.title, run.facts.outcome];
  const mentions = text === undefined || words.some((word) => word?.toLowerCase().includes(text.toLowerCase()));
  return run.facts.status === (status ?? run.facts.status) && wasActive && mentions;
};

/** Open runs come oldest first, ended ones by their endings, and all together by when they were created. */
const orders = {
  open: (a: Stored<Run>, b: Stored<Run>) => a.position - b.position,
  ended: (a: Stored<Run>, b: Stored<Run>) => endOf(b.document) - endOf(a.document) || b.position - a.position,
  all: (a: Stored<Run>, b: Stored<Run>) => b.position - a.position,
};

const walk = Effect.fnUntraced(function* (
  { index, match, agent }: Source,
  filters: Filters,
  from: Stored<Run> | undefined,
  limit: number,
): Effect.fn.Return<Array<Stored<Run>>, StoreError, ThisHub> {
  const { store } = yield* ThisHub;
  const state = stateAsked(filters);
  const found: Array<Stored<Run>> = [];
  let last = from;
  for (let size = Math.min(limit + 1, pageSize); found.length < limit; ) {
    const start = last && (state === "ended" ? { upTo: endOf(last.document) } : { after: last.position });
    const page = yield* store.scan("runs", index, { match, descending: state !== "open", limit: size, ...start });
    const fresh = page.filter((record) => !last || orders[state](last, record) < 0);
    found.push(...fresh.filter(({ document }) => fits(document, filters) && (!agent || belongsTo(document, agent))));
    last = fresh.at(-1) ?? last;
    const pastSince = state === "ended" && last && endOf(last.document) < (filters.since ?? Number.NEGATIVE_INFINITY);
    if (page.length < size || pastSince) break;
    // More runs than a page holds may have ended in one millisecond.
    size = fresh.length === 0 ? size * 2 : Math.max(size, pageSize);
  }
  return found;
});

export const findRuns = Effect.fnUntraced(function* (
  principal: Principal,
  { after, limit = 1_000, ...filters }: Input<"listRuns">,
): Effect.fn.Return<Array<Run>, Failure | StoreError, ThisHub> {
  const read = yield* reader;
  const cursor = after === undefined ? undefined : yield* findRun(read, principal, after);
  const from = cursor && (yield* (yield* ThisHub).store.get("runs", cursor.id));
  const sources = yield* sourcesFor(read, principal, filters);
  const found = yield* Effect.forEach(sources, (source) => walk(source, filters, from, limit));
  return found
    .flat()
    .sort(orders[stateAsked(filters)])
    .slice(0, limit)
    .map(({ document }) => document);
});

export const listRuns = Effect.fn("listRuns")(function* (principal: Principal, query: Input<"listRuns">) {
  const read = yield* reader;
  return yield* Effect.forEach(yield* findRuns(principal, query), (run) => readCard(read, run));
});

export const countRuns = Effect.fn("countRuns")(function* (principal: Principal, filters: Filters) {
  const { length } = yield* findRuns(principal, { ...filters, limit: mostCounted + 1 });
  return { count: Math.min(length, mostCounted), more: length > mostCounted };
});
