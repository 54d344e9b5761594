/** Runs of the program that embeds the hub. It has the owner's rights, and these calls are no part of the HTTP API. */
import {
  type Answer,
  type Message,
  mayHaveArrived,
  type Question,
  withProgress,
  withUsage,
} from "@runwarden/agent-work";
import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import type { Letter, ReportedEvent } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import { agentOf, findRun } from "../agents/access.ts";
import type { Usage } from "../agents/usage.ts";
import { firstThat, getDocuments } from "../kernel/records.ts";
import { heartbeatEveryMs } from "../kernel/settings.ts";
import { type Reader, reader, type Steps, type Tx, transact, type UseCase } from "../kernel/transaction.ts";
import type { Failure } from "../ports/failures.ts";
import { owner } from "../ports/principal.ts";
import { isAttempted, onMessage, onRun } from "../work/commit.ts";
import { textOf } from "../work/message-texts.ts";
import { messageText } from "../work/notices.ts";
import { recordUsage, storeEvents } from "../work/reporting.ts";
import { storeAgent } from "./roster.ts";

/** What rides on an event is stored with it, and so exactly once however often it is sent. */
export interface HostedEvent extends ReportedEvent {
  readonly progress?: string;
  readonly usage?: Usage;
  readonly question?: Question;
}

/** What has been asked of a run. */
export interface HostedOrders {
  readonly run: string;
  readonly stop: boolean;
  readonly answers: ReadonlyArray<Answer>;
}

/** Each call is safe to repeat after any failure. */
export interface Hosted {
  /** In one transaction. Gives the time between heartbeats, in milliseconds. */
  readonly store: (events: ReadonlyArray<HostedEvent>) => Effect.Effect<number, Failure>;
  readonly orders: (runs: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<HostedOrders>, Failure>;
  /** Registers the run's agent if nobody has, so that it can be sent messages. Gives its name. */
  readonly openInbox: (run: string) => Effect.Effect<string | undefined, Failure>;
  /** The names of the agents that these messages are for. */
  readonly recipientsOf: (messages: ReadonlyArray<string>) => Effect.Effect<ReadonlySet<string>, Failure>;
  /** The id of the oldest message that the run could take. */
  readonly nextMessage: (run: string) => Effect.Effect<string | undefined, Failure>;
  /** Undefined if the message has gone elsewhere meanwhile. */
  readonly takeMessage: (run: string, message: string) => Effect.Effect<Letter | undefined, Failure>;
}

const storeEvent = Effect.fnUntraced(function* (tx: Tx, hosted: HostedEvent): Steps<void> {
  const { progress, usage, question, ...reported } = hosted;
  const { stored } = yield* storeEvents(tx, owner, [reported]);
  const run = stored > 0 ? yield* tx.get("runs", reported.run) : undefined;
  if (!run) return;
  if (progress !== undefined) tx.put("runs", run.id, withProgress(run, progress));
  else if (question) yield* onRun(tx, { type: "ask", run, question });
  else if (usage) {
    tx.put("runs", run.id, withUsage(run, usage));
    const agent = yield* agentOf(tx, run.agent, run);
    if (agent) yield* recordUsage(tx, agent.name, usage);
  }
});

const store = Effect.fn("storeHosted")(function* (events: ReadonlyArray<HostedEvent>) {
  return yield* transact(
    Effect.fnUntraced(function* (tx): Steps<number> {
      for (const event of events) yield* storeEvent(tx, event);
      return heartbeatEveryMs(tx.hub.settings);
    }),
  );
});

const orders = Effect.fnUntraced(function* (runs: ReadonlyArray<string>) {
  const read = yield* reader;
  return yield* Effect.forEach(runs, (id) =>
    Effect.map(read.get("runs", id), (run) => ({
      run: id,
      stop: Boolean(run?.facts.cancelRequestedAt),
      answers: run?.answers ?? [],
    })),
  );
});

const openInbox = (id: string): UseCase<string | undefined> =>
  transact(
    Effect.fnUntraced(function* (tx): Steps<string | undefined> {
      const { agent } = yield* findRun(tx, owner, id);
      if (agent !== undefined && !(yield* tx.get("agents", agent)))
        yield* storeAgent(tx, owner, { agent, engine: "none" });
      return agent;
    }),
  );

/** Not another run's objective, not one that insists on a tier, and not one that a runner may already have. */
const isFree = (read: Reader, message: Message, run: string): boolean =>
  message.state === "queued" &&
  (message.run ?? run) === run &&
  message.strict === undefined &&
  !mayHaveArrived(message, false) &&
  !messageVerdict(message, read.now).expire;

const nextMessage = Effect.fnUntraced(function* (id: string) {
  const read = yield* reader;
  const run = yield* read.get("runs", id);
  const agent = run && (yield* agentOf(read, run.agent, run));
  if (!agent) return undefined;
  const range = { match: agent.name, limit: 1 };
  const [oldest] = yield* firstThat(read, "messages", "inbox", range, (message) => isFree(read, message, id));
  return oldest?.id;
});

const recipientsOf = Effect.fnUntraced(function* (ids: ReadonlyArray<string>) {
  const messages = yield* getDocuments(yield* reader, "messages", ids);
  return new Set([...messages.values()].map(({ to }) => to));
});

const takeMessage = (run: string, id: string): UseCase<Letter | undefined> =>
  transact(
    Effect.fnUntraced(function* (tx): Steps<Letter | undefined> {
      const message = yield* tx.get("messages", id);
      if (!message) return undefined;
      const letter = { id, from: message.from ?? null, run, text: messageText(message, yield* textOf(tx, message)) };
      if (message.state === "consumed" && message.run === run) return letter;
      if (!isFree(tx, message, run) || (yield* isAttempted(tx, message))) return undefined;
      const attempts = [...message.attempts, { tier: "inbox", result: "consumed" as const, at: tx.now }];
      yield* onMessage(tx, { ...message, run, attempts }, { type: "receipt", receipt: "consumed" });
      return letter;
    }),
  );

export const makeHosted = (run: <A>(useCase: UseCase<A>) => Effect.Effect<A, Failure>): Hosted => ({
  store: (events) => run(store(events)),
  orders: (runs) => run(orders(runs)),
  openInbox: (id) => run(openInbox(id)),
  recipientsOf: (ids) => run(recipientsOf(ids)),
  nextMessage: (id) => run(nextMessage(id)),
  takeMessage: (id, message) => run(takeMessage(id, message)),
});
