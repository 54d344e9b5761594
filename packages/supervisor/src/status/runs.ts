/** Reading one run: its card and facts, its log, and its verdicts over time. */
import { canBeCancelled } from "@runwarden/agent-work";
import type { Input } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { agentOf, findRun } from "../agents/access.ts";
import { ThisHub } from "../kernel/hub.ts";
import { policyFor } from "../kernel/settings.ts";
import { reader, scanDocuments } from "../kernel/transaction.ts";
import type { Principal } from "../ports/principal.ts";
import { cardOf, queuePosition } from "../work/cards.ts";
import { retriesOf } from "../work/delegation.ts";
import { messageView } from "../work/message-views.ts";
import { questionsOf } from "../work/questions.ts";
import { stretchesOf } from "./stretches.ts";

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
    questions: yield* questionsOf(read, principal, run),
    can: {
      cancel: canBeCancelled(run),
      ...(yield* retriesOf(read, run)),
      message: (yield* agentOf(read, run.agent, run)) !== undefined,
    },
  };
});

const loggedEventsShown = 5_000;

export const getRunLog = Effect.fn("getRunLog")(function* (principal: Principal, input: Input<"getRunLog">) {
  const read = yield* reader;
  const run = yield* findRun(read, principal, input.run);
  const { after } = input;
  const scan = { match: run.id, descending: after === undefined, after: after || undefined, limit: loggedEventsShown };
  const records = (yield* (yield* ThisHub).store.scan("events", "byRun", scan)).toSorted(
    (a, b) => a.position - b.position,
  );
  return {
    events: records.map(({ document }) => document.event),
    omitted: after === undefined ? Math.max(0, run.logged - records.length) : (run.pruned?.events ?? 0),
    next: records.at(-1)?.position ?? after ?? 0,
  };
});

/** Reads the whole log: a wait or an operation that began in a part left out would change every verdict after it. */
export const getRunTimeline = Effect.fn("getRunTimeline")(function* (
  principal: Principal,
  input: Input<"getRunTimeline">,
) {
  const read = yield* reader;
  const run = yield* findRun(read, principal, input.run);
  const logged = yield* scanDocuments(read, "events", "byRun", { match: run.id });
  const log = [...logged.flatMap(({ after = [], event }) => [...after, event]), ...(run.unlogged ?? [])];
  return { stretches: stretchesOf(log, run.facts, read.now, policyFor(read.hub.settings, run.agent)) };
});
