/**
 * Load, decide, commit: the only place where agent-work's decisions meet the store. An effect that concerns another
 * run or message is a further command, decided in the same transaction.
 */
import {
  awaitedPeer,
  type CommandType,
  type Consequence,
  type Decision,
  decide,
  decideMessage,
  exchangeFrom,
  type Message,
  type MessageCommand,
  noResult,
  openerOf,
  Refusal,
  type Replies,
  type Run,
  type Work,
  type WorkCommand,
  waitSettledBy,
  withOutcome,
} from "@runwarden/agent-work";
import { isOpen } from "@runwarden/run-health/plain";
import { workSummary } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { agentOf, askerOf } from "../agents/access.ts";
import { capacityOf, claimOf, standingOf } from "../agents/standing.ts";
import { newRow, putRow } from "../kernel/outbox.ts";
import { policyFor } from "../kernel/settings.ts";
import type { Reader, Step, Steps, Tx } from "../kernel/transaction.ts";
import { scanDocuments } from "../kernel/transaction.ts";
import type { Agent, Objective } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import { cardOf, verdictOf } from "./cards.ts";
import { keepText } from "./message-texts.ts";
import { answerNotice, endingNotice, questionNotice } from "./notices.ts";
import { messageRow, orderRow, outcomeMessageId, questionKey } from "./rows.ts";
import { takes } from "./runner-link.ts";

const loadWork = Effect.fnUntraced(function* (read: Reader, agent: string): Steps<Work> {
  const claim = yield* claimOf(read, agent);
  const holder = claim.run === null ? undefined : yield* read.get("runs", claim.run);
  return { claim, holder, policy: policyFor(read.hub.settings, agent) };
});

const commit = Effect.fnUntraced(function* <Reply>(tx: Tx, decision: Decision<Reply> | Refusal): Steps<Reply> {
  if (decision instanceof Refusal) return yield* fail("refused", decision.why);
  const { runs, claim, messages, log } = decision.writes;
  for (const run of runs) tx.put("runs", run.id, run);
  if (claim) tx.put("claims", claim.agent, claim);
  for (const message of messages) tx.put("messages", message.id, message);
  for (const { run, event, after, number, key } of log) {
    tx.append("events", key ?? `${run}/${number}`, after ? { run, event, after } : { run, event });
  }
  for (const effect of decision.effects) yield* carryOut(tx, effect);
  return decision.reply;
});

/** Carries out a command on an agent's work. */
export const onAgent = <Type extends CommandType>(
  tx: Tx,
  agent: string,
  command: WorkCommand<Type>,
): Step<Replies[Type]> => Effect.flatMap(loadWork(tx, agent), (work) => commit(tx, decide(work, command, tx.now)));

/** Carries out a command on a run that exists. One that is unclaimed is no part of its agent's work, and stands alone. */
export const onRun = <Type extends CommandType>(
  tx: Tx,
  command: WorkCommand<Type> & { readonly run: Run },
): Step<Replies[Type]> => {
  const { agent = "", place } = command.run;
  if (place.type !== "unclaimed") return onAgent<Type>(tx, agent, command);
  const alone = {
    claim: { agent, run: null, queue: [] },
    holder: undefined,
    policy: policyFor(tx.hub.settings, agent),
  };
  return commit(tx, decide<Type>(alone, command, tx.now));
};

/** Resolves to the message as the command left it. */
export const onMessage = (tx: Tx, message: Message, command: MessageCommand): Step<Message> =>
  commit(tx, decideMessage(message, command, tx.now));

/** Whether an attempt to write the message is on record, and its result is not. */
export const isAttempted = (tx: Tx, message: Message): Step<boolean> =>
  Effect.map(tx.get("outbox", messageRow(message)), (row) => row?.attempt !== undefined);

interface NewMessage
  extends Pick<
    Message,
    "id" | "from" | "byOwner" | "strict" | "run" | "outcomeOf" | "answers" | "fromRun" | "exchange"
  > {
  readonly text: string;
}

/** An agent that needs no runner collects its own messages, so they get no outbox row. The id must be new. */
export const storeMessage = (
  tx: Tx,
  to: Agent,
  draft: NewMessage,
  expiresInMs: number = tx.hub.settings.timings.messageExpiryMs,
): Message => {
  const message: Message = {
    ...draft,
    text: keepText(tx, draft.id, draft.text),
    to: to.name,
    agentSerial: to.serial,
    state: "queued",
    queuedAt: tx.now,
    stateAt: tx.now,
    expiresAt: tx.now + expiresInMs,
    round: 0,
    attempts: [],
  };
  tx.insert("messages", message.id, message);
  const row = messageRow(message);
  const work = { kind: "message", message: message.id, agent: to.name } as const;
  if (to.runners.length > 0) tx.insert("outbox", row, newRow(row, work, tx.now));
  return message;
};

export const enqueueMessage = Effect.fnUntraced(function* (tx: Tx, message: Message): Steps<void> {
  if (!(yield* tx.get("agents", message.to))?.runners.length) return;
  putRow(tx, messageRow(message), { kind: "message", message: message.id, agent: message.to });
});

/** Starts the first queued run if the agent is free and can work. */
export const startNext = Effect.fnUntraced(function* (tx: Tx, name: string): Steps<void> {
  const [next] = (yield* claimOf(tx, name)).queue;
  if (next === undefined) return;
  const [agent, run] = [yield* tx.get("agents", name), yield* tx.get("runs", next)];
  if (agent && run)
    yield* onAgent(tx, name, { type: "start-next", run, capacity: capacityOf(yield* standingOf(tx, agent)) });
});

/** Takes the step of recovery that is due, if one is. */
export const recoverRun = Effect.fnUntraced(function* (tx: Tx, run: Run, cutOff: boolean): Steps<void> {
  const agent = yield* agentOf(tx, run.agent, run);
  if (!agent) return;
  const runner = run.runner === undefined ? undefined : yield* tx.get("runners", run.runner);
  // A runner that is stopping offers nothing, and says that a run was cut off only if its engine takes turns.
  const input = cutOff ? "turns" : runner?.offers.find((offer) => offer.agent === agent.name)?.input;
  const graceMs = tx.hub.settings.timings.stopGraceMs;
  const recover = agent.recover === true && takes(runner, "recover");
  yield* onRun(tx, { type: "recover", run, recover, input, lead: agent.lead, graceMs, cutOff });
});

type EffectOf<Type extends Consequence["type"]> = Consequence & { readonly type: Type };

/** Standing notes come before the objective, the owner's first. They are read at the start, not when it was queued. */
const standingNotes = ({ ownerDirection, leadDirection }: Agent): string =>
  (ownerDirection ? `Standing direction from the owner: ${ownerDirection}\n\n` : "") +
  (leadDirection ? `Standing direction from your lead, which never overrides the owner's: ${leadDirection}\n\n` : "");

/** What the agent is given: its standing notes, then the objective. */
export const briefingOf = (objective: Objective | undefined): string =>
  (objective?.notes ?? "") + (objective?.preface ?? "") + (objective?.text ?? "");

const handOver = Effect.fnUntraced(function* (tx: Tx, { run }: EffectOf<"hand-over">): Steps<void> {
  const agent = yield* tx.get("agents", run.agent ?? "");
  const stored = yield* tx.get("objectives", run.id);
  if (!agent || !stored) return;
  const objective = { ...stored, notes: standingNotes(agent) };
  if (objective.notes !== (stored.notes ?? "")) tx.put("objectives", run.id, objective);
  const opener = openerOf(run);
  if (opener !== undefined) storeMessage(tx, agent, { id: opener, text: briefingOf(objective), run: run.id });
  else if (run.runner !== undefined) {
    yield* putOrder(tx, {
      type: "order",
      runner: run.runner,
      order: { type: "start", agent: agent.name, run: run.id },
    });
  }
});

/** The same order, while it waits, is queued once for each who gave it, so that a refusal reaches them all. */
export const putOrder = Effect.fnUntraced(function* (tx: Tx, { runner, order, from }: EffectOf<"order">): Steps<void> {
  const id = orderRow(order.run, order.type, order.type === "answer" ? order.question : from);
  const waiting = (yield* tx.get("outbox", id))?.work;
  if (waiting?.kind === "command" && JSON.stringify(waiting.command) === JSON.stringify(order)) return;
  putRow(tx, id, { kind: "command", runner, command: order, from });
});

const keepOutcome = Effect.fnUntraced(function* (tx: Tx, { run, outcome }: EffectOf<"keep-outcome">): Steps<void> {
  const stored = yield* tx.get("results", run);
  const result = withOutcome(stored ?? noResult(run), outcome);
  if (result !== stored) tx.put("results", run, result);
});

/** The runner's evidence, with what only the hub knows. A run whose ending is inferred may yet bring more. */
const judgeWork = Effect.fnUntraced(function* (tx: Tx, run: Run): Steps<Run> {
  if (run.facts.inferred) return run;
  const { answer, evidence } = (yield* tx.get("results", run.id)) ?? noResult(run.id);
  const children = yield* scanDocuments(tx.unchecked, "runs", "byParent", { match: run.id });
  const delegationsOpen = children.filter(({ kind, facts }) => kind === "delegation" && isOpen(facts.status)).length;
  const judged = { ...run, work: workSummary({ ...evidence, answer, delegationsOpen }) };
  tx.put("runs", run.id, judged);
  return judged;
});

const announce = Effect.fnUntraced(function* (tx: Tx, effect: EffectOf<"announce">): Steps<void> {
  const run = yield* judgeWork(tx, (yield* tx.get("runs", effect.run.id)) ?? effect.run);
  const lead = (yield* agentOf(tx, run.agent, run))?.lead;
  const told = (yield* askerOf(tx, run)) ?? (lead === undefined ? undefined : yield* tx.get("agents", lead));
  if (!told) return yield* onRun(tx, { type: "ending-unannounced", run });
  const answer = (yield* tx.get("results", run.id))?.answer ?? "";
  // The block holds the answer, so the sentence before it quotes only what is not the answer.
  const brief = answer && run.facts.status === "completed" ? { ...run, facts: { ...run.facts, outcome: null } } : run;
  storeMessage(tx, told, {
    id: outcomeMessageId(tx.hub, run),
    outcomeOf: run.id,
    exchange: exchangeFrom(yield* claimOf(tx.unchecked, run.agent ?? ""), told.name, false, tx.now),
    text: endingNotice(run, cardOf(tx, brief).outcome, answer),
  });
});

/** An answer that is under way keeps its row, so that whoever gave it hears the result. */
const forgetQuestion = Effect.fnUntraced(function* (
  tx: Tx,
  { run, question }: EffectOf<"forget-question">,
): Steps<void> {
  tx.delete("questions", questionKey(run, question));
  const row = orderRow(run, "answer", question);
  if (!(yield* tx.get("outbox", row))?.attempt) tx.delete("outbox", row);
});

const passQuestion = (tx: Tx, { lead, run, question }: EffectOf<"pass-question">): Step<void> =>
  sendNotice(tx, { type: "notice", to: lead, id: `m-${question.id}`, text: questionNotice(run, question) });

const passAnswer = Effect.fnUntraced(function* (tx: Tx, { run, answer, from }: EffectOf<"pass-answer">): Steps<void> {
  const agent = yield* agentOf(tx, run.agent, run);
  const answers = { run: run.id, question: answer.question };
  if (agent) storeMessage(tx, agent, { id: `m-answer-${answer.question}`, text: answerNotice(answer, from), answers });
});

const sendNotice = Effect.fnUntraced(function* (tx: Tx, { to, id, text, run }: EffectOf<"notice">): Steps<void> {
  const agent = yield* tx.get("agents", to);
  if (agent && !(yield* tx.get("messages", id))) storeMessage(tx, agent, { id, text, run });
});

const lookAtPeer = Effect.fnUntraced(function* (tx: Tx, { waiter }: EffectOf<"look-at-peer">): Steps<void> {
  const run = yield* tx.get("runs", waiter);
  const peerId = run && awaitedPeer(run);
  const peer = peerId === undefined ? undefined : yield* tx.get("runs", peerId);
  if (run && peer) yield* onRun(tx, { type: "see-peer", run, health: verdictOf(tx, peer).health });
});

const settleWait = Effect.fnUntraced(function* (tx: Tx, { message, givenUp }: EffectOf<"wait-settled">): Steps<void> {
  const awaited = waitSettledBy(message) ?? "";
  const waiter = message.answers?.run ?? (yield* tx.get("runs", awaited))?.awaitedBy;
  const run = waiter === undefined ? undefined : yield* tx.get("runs", waiter);
  if (run) yield* onRun(tx, { type: "stop-awaiting", run, peer: awaited, givenUp });
});

const giveUpIfQueued = Effect.fnUntraced(function* (tx: Tx, { message: id, why }: EffectOf<"give-up">): Steps<void> {
  const message = yield* tx.get("messages", id);
  if (message?.state === "queued") yield* onMessage(tx, message, { type: "give-up", why, attempted: false });
});

const effects: { readonly [Type in Consequence["type"]]: (tx: Tx, effect: EffectOf<Type>) => Step<unknown> } = {
  order: putOrder,
  withdraw: (tx, { run, order }) => Effect.sync(() => tx.delete("outbox", orderRow(run, order))),
  "hand-over": handOver,
  "start-next": (tx, { agent }) => startNext(tx, agent),
  "keep-outcome": keepOutcome,
  "keep-question": (tx, { question }) =>
    Effect.sync(() => tx.put("questions", questionKey(question.run, question.id), question)),
  "forget-question": forgetQuestion,
  "pass-question": passQuestion,
  "pass-answer": passAnswer,
  announce,
  notice: sendNotice,
  "look-at-peer": lookAtPeer,
  "give-up": giveUpIfQueued,
  enqueue: (tx, { message }) => enqueueMessage(tx, message),
  dequeue: (tx, { message }) => Effect.sync(() => tx.delete("outbox", messageRow(message))),
  "objective-read": (tx, { message }) => onAgent(tx, message.to, { type: "objective-read", run: message.run ?? "" }),
  "message-lost": (tx, { message, why, inDoubt }) =>
    onAgent(tx, message.to, { type: "opener-lost", message: message.id, why, inDoubt }),
  "wait-settled": settleWait,
};

const carryOut = <Type extends Consequence["type"]>(tx: Tx, effect: EffectOf<Type>): Step<unknown> => {
  const type: Type = effect.type;
  return effects[type](tx, effect);
};
