/** The outbox's kind for messages: it has each one routed, hands it to its runner, and records the answer. */
import { type Destination, joinsOpenTurn, type Message, waitSettledBy } from "@runwarden/agent-work";
import { messageVerdict, resilientDeliveryMethod } from "@runwarden/delivery-resilience/plain";
import type { Command } from "@runwarden/protocol";
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import { agentOf } from "../agents/access.ts";
import { capacityOf, standingOf } from "../agents/standing.ts";
import type { Follower, Kind, Plan, Result, Send } from "../kernel/outbox.ts";
import type { Steps, Tx } from "../kernel/transaction.ts";
import type { Agent, OutboxRow, OutboxWork } from "../ports/documents.ts";
import { isAttempted, onAgent, onMessage } from "./commit.ts";
import { textOf } from "./message-texts.ts";
import { messageText } from "./notices.ts";
import { linkTo, noAnswer, type RunnerLink } from "./runner-link.ts";

type Work = Extract<OutboxWork, { kind: "message" }>;

interface Path {
  readonly agent: Agent;
  readonly runner: string;
  readonly link: RunnerLink;
  readonly destination: Destination;
}

const discard: Plan = { action: "discard" };

const recordResult = Effect.fnUntraced(function* (
  tx: Tx,
  sent: Message,
  result: CommandResult | undefined,
): Steps<void> {
  const message = yield* tx.get("messages", sent.id);
  if (message?.round === sent.round) yield* onMessage(tx, message, { type: "result", result });
});

/** When the runner itself does not know, asking again would not help, so the row is done. */
const resultFor = (message: Message, result: CommandResult | undefined): Result => ({
  outcome: result?.outcome === "unknown" ? "done" : (result?.outcome ?? "unknown"),
  why: result ? result.why : noAnswer,
  settle: (tx) => recordResult(tx, message, result),
});

const sendOver = (tx: Tx, { agent, runner, link, destination }: Path, message: Message, text: string): Send => {
  const { id, round, strict } = message;
  const hint = resilientDeliveryMethod(agent.deliveryHint);
  const settles = waitSettledBy(message);
  const command: Command = {
    type: "deliver",
    id,
    agent: agent.name,
    text: messageText(message, text),
    round,
    ...destination,
    ...(settles !== undefined && { settles }),
    ...(hint && hint !== "auto" && { hint }),
    ...(strict && { strict }),
  };
  tx.put("messages", id, { ...message, runner, run: destination.run });
  return link.send(command, (result) => resultFor(message, result));
};

/** If the runner says that nothing was written, the message goes at once. */
const lookUp = (link: RunnerLink, message: Message): Send =>
  link.send({ type: "lookup", id: message.id, round: message.round }, (result) => ({
    ...resultFor(message, result),
    afterMs: result && 0,
  }));

const follow = Effect.fnUntraced(function* (tx: Tx, path: Path, work: OutboxWork): Steps<Follower | undefined> {
  const message = work.kind === "message" ? yield* tx.get("messages", work.message) : undefined;
  if (message?.state !== "queued" || message.restored || messageVerdict(message, tx.now).expire) return undefined;
  const { io } = sendOver(tx, path, message, yield* textOf(tx, message));
  return { io, unsent: resultFor(message, { outcome: "retry" }) };
});

const deliver = Effect.fnUntraced(function* (tx: Tx, agent: Agent, message: Message): Steps<Plan> {
  const standing = yield* standingOf(tx, agent);
  const newRunId = `r-${tx.hub.secrets.random(6)}`;
  const routing = { message, capacity: capacityOf(standing), input: standing.offer?.input, newRunId };
  const route = yield* onAgent(tx, agent.name, { type: "route", ...routing });
  if ("wait" in route) return { action: "wait", why: route.wait };
  const link = yield* linkTo(tx, route.runner);
  if (link.action === "wait") return link;
  const path = { agent, link, ...route };
  const send = sendOver(tx, path, message, yield* textOf(tx, message));
  return joinsOpenTurn(route.destination) ? { ...send, follow: (next) => follow(tx, path, next.work) } : send;
});

const attempt = Effect.fnUntraced(function* (tx: Tx, work: Work, row: OutboxRow): Steps<Plan> {
  const message = yield* tx.get("messages", work.message);
  if (message?.state !== "queued") return discard;
  const agent = yield* agentOf(tx, message.to, message);
  if (!agent) return yield* Effect.as(failOrphan(tx, message), discard);
  if (agent.runners.length === 0) return discard;
  if (message.restored) {
    const link = yield* linkTo(tx, message.runner ?? "");
    return link.action === "wait" ? link : lookUp(link, message);
  }
  if (!messageVerdict(message, tx.now).expire) return yield* deliver(tx, agent, message);
  yield* onMessage(tx, message, { type: "expire", why: row.why ?? "Its time ran out.", attempted: false });
  return discard;
});

const reconcile = Effect.fnUntraced(function* (tx: Tx, work: Work, row: OutboxRow): Steps<Plan> {
  const message = yield* tx.get("messages", work.message);
  if (message?.runner === undefined || message.state === "consumed") return discard;
  const link = yield* linkTo(tx, message.runner);
  if (link.action === "wait") {
    if (link.why) yield* onMessage(tx, message, { type: "receipt", receipt: "sent" });
    return link;
  }
  if (link.spool === row.attempt?.target) return lookUp(link, message);
  const why = `Runner ${message.runner} was replaced before it confirmed the message.`;
  yield* onMessage(tx, message, { type: "lose-track", why });
  return discard;
});

export const failOrphan = Effect.fnUntraced(function* (tx: Tx, message: Message): Steps<void> {
  const attempted = yield* isAttempted(tx, message);
  yield* onMessage(tx, message, { type: "fail", why: "Its recipient was removed.", attempted });
});

export const delivery: Kind<Work> = { attempt, reconcile, fenced: true };
