/** The outbox's kind for messages: which run a message joins, and what the runner's answer makes of it. */
import { messageVerdict, resilientDeliveryMethod } from "@runwarden/delivery-resilience/plain";
import type { Command, CommandResult } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { type Standing, standingOf } from "../agents/standing.ts";
import type { Follower, Kind, Plan, Result, Send } from "../outbox/kind.ts";
import { type Line, lineTo, noAnswer } from "../runners/reach.ts";
import { takeClaim } from "../runs/claim.ts";
import { stopAwaiting } from "../runs/peers.ts";
import { foldEvent, newRun } from "../runs/record.ts";
import type { Agent, Message, OutboxRow, OutboxWork } from "../store/documents.ts";
import type { Step, Steps, Tx } from "../store/transaction.ts";
import { abandonOpenedRun, advance, closeMessage, recordReceipt } from "./receipts.ts";

type Work = Extract<OutboxWork, { kind: "message" }>;
type Deliver = Extract<Command, { type: "deliver" }>;
type Destination = Pick<Deliver, "run" | "opensAfter">;
type Route = { readonly wait: string } | { readonly opens: true } | Destination;

interface Path {
  readonly agent: Agent;
  readonly runner: string;
  readonly line: Line;
  readonly route: Destination;
}

const routeOf = ({ driver, offer, admission }: Standing, message: Message): Route => {
  if (driver?.facts.cancelRequestedAt) return { wait: `Run ${driver.id} is stopping.` };
  if (driver?.resting || (driver?.openedBy === message.id && driver.facts.status === "queued")) {
    return { run: driver.id, opensAfter: driver.facts.instruction ?? 0 };
  }
  if (driver?.facts.status === "queued") return { wait: `Run ${driver.id} is starting.` };
  if (offer?.input === "terminal") return {};
  if (!driver) return admission.action === "start" ? { opens: true } : { wait: admission.reason };
  return offer?.input === "objective"
    ? { wait: `Run ${driver.id} takes no messages, and must end first.` }
    : { run: driver.id };
};

const attemptsKept = 20;

const settle = Effect.fnUntraced(function* (tx: Tx, sent: Message, result: CommandResult | undefined): Steps<unknown> {
  const stored = yield* tx.get("messages", sent.id);
  if (stored?.round !== sent.round) return;
  const attempts = (result?.attempts ?? []).map((attempt) => ({ ...attempt, at: tx.now }));
  const message = { ...stored, attempts: [...stored.attempts, ...attempts].slice(-attemptsKept) };
  if (result?.outcome === "refused") return yield* closeMessage(tx, message, "failed", result.why ?? "It was refused.");
  if (result?.outcome === "retry") return advance(tx, message, "dropped", { doubted: undefined });
  const last = attempts.at(-1)?.result;
  const written = advance(tx, message, "sent", { confirms: result?.confirms });
  if (result?.confirms === false && written.outcomeOf) yield* stopAwaiting(tx, written.outcomeOf);
  if (last === "accepted" || last === "consumed") yield* recordReceipt(tx, written, last);
});

/** When the runner itself does not know, only a receipt can tell: the row is done, and the message stays `sent`. */
const resultFor =
  (message: Message, lookup: boolean) =>
  (result: CommandResult | undefined): Result => ({
    outcome: result?.outcome === "unknown" ? "done" : (result?.outcome ?? "unknown"),
    why: result ? result.why : noAnswer,
    afterMs: lookup && result ? 0 : undefined,
    settle: (tx) => settle(tx, message, result),
  });

const openRunFor = (tx: Tx, agent: Agent, message: Message, runner: string): Step<Destination> => {
  const title = message.outcomeOf ? `The outcome of run ${message.outcomeOf}` : message.text.slice(0, 4_000);
  const opened = newRun(`r-${tx.hub.secrets.random(6)}`, tx.now, { agent: agent.name, kind: "message", title });
  const run = foldEvent(tx, { ...opened, openedBy: message.id }, { type: "queued", at: tx.now });
  return Effect.as(takeClaim(tx, agent.name, run, runner), { run: run.id, opensAfter: 0 });
};

const sendOver = (tx: Tx, { agent, runner, line, route }: Path, message: Message): Send => {
  const { id, text, round, strict } = message;
  const hint = resilientDeliveryMethod(agent.deliveryHint);
  const command: Deliver = {
    type: "deliver",
    id,
    agent: agent.name,
    text: message.from ? `Message from ${message.from}:\n${text}` : text,
    round,
    ...route,
    ...(hint && hint !== "auto" && { hint }),
    ...(strict && { strict }),
  };
  tx.put("messages", id, { ...message, runner, run: command.run });
  return line.send(command, resultFor(message, false));
};

const follow = (tx: Tx, path: Path, work: OutboxWork): Step<Follower | undefined> =>
  work.kind === "message"
    ? Effect.map(tx.get("messages", work.message), (message) =>
        message?.state === "queued" && !messageVerdict(message, tx.now).expire
          ? { io: sendOver(tx, path, message).io, unsent: resultFor(message, false)({ outcome: "retry" }) }
          : undefined,
      )
    : Effect.succeed(undefined);

const attempt = Effect.fnUntraced(function* (tx: Tx, work: Work, row: OutboxRow): Steps<Plan> {
  const message = yield* tx.get("messages", work.message);
  const agent = yield* tx.get("agents", work.agent);
  if (message?.state !== "queued" || agent?.runners.length === 0) return { action: "drop" };
  if (!agent || messageVerdict(message, tx.now).expire) {
    const why = agent ? (row.why ?? "Its time ran out.") : "Its recipient was removed.";
    yield* closeMessage(tx, message, agent ? "expired" : "failed", why);
    return { action: "drop" };
  }
  const standing = yield* standingOf(tx, agent);
  const runner = standing.driver?.runner ?? standing.runner?.name;
  if (runner === undefined) return { action: "wait", why: standing.connectivity.message };
  const line = yield* lineTo(tx, runner);
  if (line.action === "wait") return line;
  const found = routeOf(standing, message);
  if ("wait" in found) return { action: "wait", why: found.wait };
  const route = "opens" in found ? yield* openRunFor(tx, agent, message, runner) : found;
  const path = { agent, runner, line, route };
  const send = sendOver(tx, path, message);
  // Only a message into an open turn leaves the facts as they were for the next one.
  const joins = "run" in route && !("opensAfter" in route);
  return joins ? { ...send, follow: (next) => follow(tx, path, next.work) } : send;
});

const reconcile = Effect.fnUntraced(function* (tx: Tx, work: Work, row: OutboxRow): Steps<Plan> {
  const message = yield* tx.get("messages", work.message);
  if (message?.runner === undefined || message.state === "consumed") return { action: "drop" };
  const line = yield* lineTo(tx, message.runner);
  if (line.action === "wait") {
    if (message.state === "queued" && line.why) advance(tx, message, "sent");
    return line;
  }
  if (line.spool === row.attempt?.target) {
    return line.send({ type: "lookup", id: message.id, round: message.round }, resultFor(message, true));
  }
  yield* recordReceipt(tx, message, "doubted");
  yield* abandonOpenedRun(tx, message, `Runner ${message.runner} was replaced before it confirmed the start.`);
  return { action: "drop" };
});

export const delivery: Kind<Work> = { attempt, reconcile, fenced: true };
