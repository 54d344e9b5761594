/** Reading runs: as cards, one in detail, its log, and its verdicts over time. */
import type { Run } from "@runwarden/agent-work";
import type { Input } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { findRun, scanWithinReach } from "../agents/access.ts";
import { policyFor } from "../kernel/settings.ts";
import { type Reader, reader, type Step, type Steps, scanDocuments } from "../kernel/transaction.ts";
import type { Principal } from "../ports/principal.ts";
import { cardOf, queuePosition } from "../work/cards.ts";
import { messageView } from "../work/message-views.ts";
import { stretchesOf } from "./stretches.ts";

/** The runs that ended last, newest first. */
export const newestEnded = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  agent: string | undefined,
  limit: number,
): Steps<Array<Run>> {
  const indexes = { all: "ended", byAgent: "endedByAgent" } as const;
  const runs = yield* scanWithinReach(read, principal, agent, "runs", indexes, { descending: true, limit });
  return runs.sort((a, b) => (b.facts.endedAt ?? 0) - (a.facts.endedAt ?? 0)).slice(0, limit);
});

const runsAsked = (
  read: Reader,
  principal: Principal,
  { agent, state, limit = 1_000 }: Input<"listRuns">,
): Step<Array<Run>> => {
  if (state === "ended") return newestEnded(read, principal, agent, limit);
  if (state === undefined && agent !== undefined) {
    return scanWithinReach(
      read,
      principal,
      agent,
      "runs",
      { all: "open", byAgent: "byAgent" },
      { descending: true, limit },
    );
  }
  const open = scanWithinReach(read, principal, agent, "runs", { all: "open", byAgent: "openByAgent" }, { limit });
  return Effect.map(open, (runs) => runs.slice(0, limit));
};

export const listRuns = Effect.fn("listRuns")(function* (principal: Principal, query: Input<"listRuns">) {
  const read = yield* reader;
  const runs = yield* runsAsked(read, principal, query);
  return yield* Effect.forEach(runs, (run) =>
    Effect.map(queuePosition(read, run), (place) => cardOf(read, run, place)),
  );
});

const messagesShown = 100;

export const getRun = Effect.fn("getRun")(function* (principal: Principal, input: Input<"getRun">) {
  const read = yield* reader;
  const run = yield* findRun(read, principal, input.run);
  const position = yield* queuePosition(read, run);
  const newest = { match: run.id, descending: true, limit: messagesShown };
  const messages = yield* scanDocuments(read, "messages", "byRun", newest);
  return {
    card: cardOf(read, run, position),
    facts: run.facts,
    position: position ?? null,
    messages: yield* Effect.forEach(messages.reverse(), (message) => messageView(read, message)),
  };
});

const loggedEventsShown = 5_000;

export const getRunLog = Effect.fn("getRunLog")(function* (principal: Principal, input: Input<"getRunLog">) {
  const read = yield* reader;
  const run = yield* findRun(read, principal, input.run);
  const newest = { match: run.id, descending: true, limit: loggedEventsShown };
  const events = (yield* scanDocuments(read, "events", "byRun", newest)).map(({ event }) => event).reverse();
  return { events, omitted: Math.max(0, run.logged - events.length) };
});

/** Reads the whole log: a wait or an operation that began in a part left out would change every verdict after it. */
export const getRunTimeline = Effect.fn("getRunTimeline")(function* (
  principal: Principal,
  input: Input<"getRunTimeline">,
) {
  const read = yield* reader;
  const run = yield* findRun(read, principal, input.run);
  const log = (yield* scanDocuments(read, "events", "byRun", { match: run.id })).map(({ event }) => event);
  return { stretches: stretchesOf(log, run.facts, read.now, policyFor(read.hub.settings, run.agent)) };
});
