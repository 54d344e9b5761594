import type { Input, Output } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { canSeeAgentNamed, findRun } from "../access.ts";
import { messageView } from "../messages/reading.ts";
import type { Principal } from "../principal.ts";
import { policyFor } from "../settings.ts";
import type { Run } from "../store/documents.ts";
import { type Reader, reader, type Step, scanDocuments, type UseCase } from "../store/transaction.ts";
import { stretchesOf } from "./stretches.ts";
import { cardOf } from "./views.ts";

/** 1 is next; undefined unless the run waits for its agent's claim. */
export const queuePosition = (read: Reader, run: Run): Step<number | undefined> =>
  run.admitted && run.facts.status === "queued"
    ? Effect.map(read.get("claims", run.agent ?? ""), (claim) => (claim?.queue.indexOf(run.id) ?? -1) + 1 || undefined)
    : Effect.succeed(undefined);

export const listRuns = (principal: Principal, query: Input<"listRuns">): UseCase<Output<"listRuns">> =>
  Effect.gen(function* () {
    const read = yield* reader;
    const { agent, state, limit = 1_000 } = query;
    const runs = yield* state === "open" || (agent === undefined && state === undefined)
      ? scanDocuments(read.hub, "runs", "open")
      : scanDocuments(read.hub, "runs", agent ? "byAgent" : "ended", { match: agent, descending: true, limit });
    const cards = [];
    for (const run of runs) {
      if (cards.length === limit) break;
      if ((agent && run.agent !== agent) || (state === "ended" && isOpen(run.facts.status))) continue;
      if (yield* canSeeAgentNamed(read, principal, run.agent))
        cards.push(cardOf(read, run, yield* queuePosition(read, run)));
    }
    return cards;
  });

export const getRun = (principal: Principal, input: Input<"getRun">): UseCase<Output<"getRun">> =>
  Effect.gen(function* () {
    const read = yield* reader;
    const run = yield* findRun(read, principal, input.run);
    const position = yield* queuePosition(read, run);
    const messages = yield* scanDocuments(read.hub, "messages", "byRun", {
      match: run.id,
      descending: true,
      limit: 100,
    });
    return {
      card: cardOf(read, run, position),
      facts: run.facts,
      position: position ?? null,
      messages: yield* Effect.forEach(messages.reverse(), (message) => messageView(read, message)),
    };
  });

const loggedEventsShown = 5_000;

export const getRunLog = (principal: Principal, input: Input<"getRunLog">): UseCase<Output<"getRunLog">> =>
  Effect.gen(function* () {
    const read = yield* reader;
    const run = yield* findRun(read, principal, input.run);
    const scan = { match: run.id, descending: true, limit: loggedEventsShown };
    const events = (yield* scanDocuments(read.hub, "events", "byRun", scan)).map(({ event }) => event).reverse();
    return { events, omitted: Math.max(0, run.logged - events.length) };
  });

/** Reads the whole log: a wait or an operation that began in a part left out would change every verdict after it. */
export const getRunTimeline = (
  principal: Principal,
  input: Input<"getRunTimeline">,
): UseCase<Output<"getRunTimeline">> =>
  Effect.gen(function* () {
    const read = yield* reader;
    const run = yield* findRun(read, principal, input.run);
    const log = (yield* scanDocuments(read.hub, "events", "byRun", { match: run.id })).map(({ event }) => event);
    return { stretches: stretchesOf(log, run.facts, read.now, policyFor(read.hub.settings, run.agent)) };
  });
